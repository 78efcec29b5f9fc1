// Finds and fixes the problems of a level that loads: errors, warnings and notes.
#pragma once

#include <vector>

#include "editor/edits/selection.h"
#include "editor/engine/geometry/geometry.h"

namespace limen::checks {

enum class Severity { error, warning, note };

struct Fix {
  std::string name;  ///< the button label, such as "Turn Round"
  /// Valid only for the exact level that was checked. Empty if there is no fix.
  std::function<void(Level&)> apply;
};

struct Problem {
  Severity severity = Severity::error;
  std::string code;  ///< such as "broken-link"; scripts rely on it, so it never changes
  Ref ref;
  Id id;  ///< of the entry with the problem; "spawn" for the spawn
  std::string message;
  Fix fix;
  bool isIntended = false;
};

const char* nameOf(Severity severity);

/// Errors first, then warnings, then notes, each in the level's order. Problems marked as intended come last.
std::vector<Problem> allProblemsIn(const Geometry& geometry);

/// Like allProblemsIn(), without the problems marked as intended.
std::vector<Problem> checkLevel(const Level& level);

/// Only the problems of assets that have been loaded, and of prefab and entity files, in the level's order.
std::vector<Problem> checkAssetsOnly(const Level& level);

/// Only the dangling reference errors. It needs no geometry, so it also suits a file with other errors.
std::vector<Problem> checkReferencesOnly(const Level& level);

/// Fixes the problems in turn, rechecking in between and skipping those that have gone. `shouldContinue` receives the
/// number left, and stops the work by returning false.
void fixProblems(
    Level& level, const std::vector<Problem>& problems,
    const std::function<bool(std::size_t left)>& shouldContinue = [](std::size_t) { return true; });

/// The mark is stored on the entry, and covers all its problems with that code.
bool isMarkedIntended(const Level& level, const Problem& problem);
void markIntended(Level& level, const Problem& problem, bool isIntended);

}  // namespace limen::checks
