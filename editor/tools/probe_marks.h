// The arcs of trajectory probes, as the editor draws them.
#pragma once

#include <map>

#include "editor/play/trajectory.h"
#include "editor/tools/sketchbook.h"

namespace limen {

/// By probe.
using Arcs = std::map<Id, Trajectory>;

/// Of the probes that are not hidden.
Arcs traceProbes(const Geometry& geometry);

void markArcs(const Scope& scope, const Arcs& arcs, Sketchbook& book);

}  // namespace limen
