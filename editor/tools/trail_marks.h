// The trail of a play-test, as the editor draws it.
#pragma once

#include "editor/play/recording.h"
#include "editor/tools/sketchbook.h"

namespace limen {

class Trail {
 public:
  /// `kept` is the way that it should have gone, where it went astray.
  explicit Trail(std::shared_ptr<const Recording> recording, const std::vector<Waypoint>& kept = {});

  const Recording& recording() const { return *recording_; }
  /// The last footstep at or before a tick.
  const Footstep& at(std::int64_t tick) const;

  /// With the player as it was at a tick, if there is one.
  void mark(const Scope& scope, std::optional<std::int64_t> tick, Sketchbook& book) const;

 private:
  std::shared_ptr<const Recording> recording_;
  std::map<Id, Lines> lines_;
  std::map<Id, Lines> keptMarks_;
};

}  // namespace limen
