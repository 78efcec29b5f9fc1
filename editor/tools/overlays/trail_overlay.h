// The trail of a play-test, as the editor draws it.
#pragma once

#include "editor/engine/gameplay/recording.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

class Trail {
 public:
  /// `kept` is the way that it should have gone, where it went astray.
  explicit Trail(std::shared_ptr<const gameplay::Recording> recording, const std::vector<Waypoint>& kept = {});

  const gameplay::Recording& recording() const { return *recording_; }
  /// The last footstep at or before a tick.
  const gameplay::TrailSample& at(std::int64_t tick) const;

  /// With the player as it was at a tick, if there is one.
  void mark(const ToolContext& scope, std::optional<std::int64_t> tick, OverlayBuilder& book) const;

 private:
  std::shared_ptr<const gameplay::Recording> recording_;
  std::map<Id, Lines> lines_;
  std::map<Id, Lines> keptMarks_;
};

}  // namespace limen::tools
