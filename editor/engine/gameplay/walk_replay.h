// Keeps a recording as a walk of the level, and tells whether a walk still gets where it should.
#pragma once

#include "editor/engine/gameplay/recording.h"

namespace limen::gameplay {

/// It must finish the level if the recording did, and otherwise end where that ended. It has no id yet.
Result<Walk> walkOf(const Recording& recording);

/// Its start and its input, without a trail.
Recording inputOf(const Walk& walk);

struct WalkReport {
  bool passes = false;
  /// Goes on from the walk's name: "finishes the level after 9.5 s", or what it misses and where it went astray.
  std::string words;
  std::optional<std::int64_t> astrayAt;  ///< the tick at which it is first off its trail, where it does not pass
  Recording replay;
};

/// `goesOn` is asked every second of play, with the share that is done. Fails only if it says no.
Result<WalkReport> testWalk(const Geometry& geometry, const Walk& walk, const std::function<bool(double)>& goesOn = {});

}  // namespace limen::gameplay
