// Traces and draws the trajectories of probes.
#pragma once

#include <map>

#include "editor/engine/gameplay/trajectory.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// Keyed by probe id.
using ProbeTrajectories = std::map<Id, gameplay::Trajectory>;

/// Skips hidden probes.
ProbeTrajectories traceProbes(const Geometry& geometry);

void drawTrajectories(const ToolContext& context, const ProbeTrajectories& trajectories, OverlayBuilder& overlay);

}  // namespace limen::tools
