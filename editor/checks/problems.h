// What is wrong with a level that opens, or worth knowing about it.
#pragma once

#include <vector>

#include "editor/edits/selection.h"
#include "editor/engine/geometry/geometry.h"

namespace limen::checks {

enum class Severity { error, warning, note };

struct Fix {
  std::string name;  ///< as on a button: "Turn Round"
  /// For the very level that was checked. Not set where there is no fix.
  std::function<void(Level&)> apply;
};

struct Problem {
  Severity severity = Severity::error;
  std::string code;  ///< such as "broken-link"; scripts rely on it, so it never changes
  Ref ref;
  Id id;  ///< of the thing at fault; "spawn" for the spawn
  std::string message;
  Fix fix;
  bool isIntended = false;
};

const char* nameOf(Severity severity);

/// Errors first, then warnings, then notes, each in the level's order. Those that are intended come last of all.
std::vector<Problem> allProblemsIn(const Geometry& geometry);

/// The same, without those that are intended.
std::vector<Problem> checkLevel(const Level& level);

/// Only those of the assets that have been loaded, in the level's order.
std::vector<Problem> checkAssetsAlone(const Level& level);

/// Only the errors of names that lead nowhere, for a level whose file has other faults.
std::vector<Problem> checkNamesAlone(const Level& level);

/// Each as it is once those before it are fixed, and only if it is then still there. `goesOn` is told
/// how many are left, and stops the work by returning false.
void fixProblems(
    Level& level, const std::vector<Problem>& problems,
    const std::function<bool(std::size_t left)>& goesOn = [](std::size_t) { return true; });

/// The mark stands on the thing at fault, and covers all its problems of that code.
bool isMarkedIntended(const Level& level, const Problem& problem);
void markIntended(Level& level, const Problem& problem, bool isIntended);

}  // namespace limen::checks
