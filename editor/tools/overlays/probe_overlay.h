// The arcs of trajectory probes, as the editor draws them.
#pragma once

#include <map>

#include "editor/engine/gameplay/trajectory.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// By probe.
using Arcs = std::map<Id, gameplay::Trajectory>;

/// Of the probes that are not hidden.
Arcs traceProbes(const Geometry& geometry);

void markArcs(const ToolContext& scope, const Arcs& arcs, OverlayBuilder& book);

}  // namespace limen::tools
