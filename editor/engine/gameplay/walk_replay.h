// Saves a recording as a walk of the level, and tests whether a walk still reaches its goal.
#pragma once

#include "editor/engine/gameplay/recording.h"

namespace limen::gameplay {

/// The walk's goal is to finish the level if the recording did, and otherwise to end where it ended. It has no id yet.
Result<Walk> walkOf(const Recording& recording);

Recording inputOf(const Walk& walk);  ///< start and input only, without a trail

struct WalkReport {
  bool passes = false;
  /// Follows the walk's name: "finishes the level after 9.5 s", or the goal it misses and where it left its trail.
  std::string message;
  std::optional<std::int64_t> divergedAt;  ///< for a failed walk, the first tick found off its trail
  Recording replay;
};

/// `shouldContinue` gets the fraction done after each second of play. The call fails only if it returns false.
Result<WalkReport> testWalk(const Geometry& geometry, const Walk& walk,
                            const std::function<bool(double)>& shouldContinue = {});

}  // namespace limen::gameplay
