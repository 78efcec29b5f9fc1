// Draws the route that the player took in a play-test.
#pragma once

#include "editor/engine/gameplay/recording.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

class Trail {
 public:
  /// `expected` holds a saved walk's waypoints, to show where its replay diverged.
  explicit Trail(std::shared_ptr<const gameplay::Recording> recording, const std::vector<Waypoint>& expected = {});

  const gameplay::Recording& recording() const { return *recording_; }
  /// The last sample at or before a tick.
  const gameplay::TrailSample& sampleAt(std::int64_t tick) const;

  /// Also draws the player at `tick`, if given.
  void drawOverlay(const ToolContext& context, std::optional<std::int64_t> tick, OverlayBuilder& overlay) const;

 private:
  std::shared_ptr<const gameplay::Recording> recording_;
  std::map<Id, Lines> lines_;
  std::map<Id, Lines> expectedMarkers_;
};

}  // namespace limen::tools
