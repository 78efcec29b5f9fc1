// What is wrong with a level that opens, or worth knowing about it.
#pragma once

#include <vector>

#include "editor/level/level.h"

namespace limen {

enum class Severity { error, warning, note };

struct Problem {
  Severity severity = Severity::error;
  std::string code;  ///< such as "broken-link"; scripts rely on it, so it never changes
  Ref ref;
  Id id;  ///< of the thing at fault; "spawn" for the spawn
  std::string message;
  Place place;  ///< in the file as it was read
};

const char* nameOf(Severity severity);

/// Errors first, then warnings, then notes, each in the order of the file.
std::vector<Problem> checkLevel(const Level& level);

/// Only those of the assets that have been loaded, in the order of the file.
std::vector<Problem> checkAssetsAlone(const Level& level);

/// Only the errors of names that lead nowhere, for a level whose file has other faults.
std::vector<Problem> checkNamesAlone(const Level& level);

}  // namespace limen
