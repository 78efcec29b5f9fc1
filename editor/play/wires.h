// Line drawings of what collides, and of where it touches.
#pragma once

#include "editor/play/simulation.h"
#include "editor/play/whereabouts.h"

namespace limen::play {

/// The scenery and the portals' rims within `distance`, through portals too.
void addSceneryWires(const Stage& stage, const Whereabouts& around, double distance, std::vector<Wire>& wires);

/// `shape` is in the traveller's own frame.
Wire wireOf(Wire::Kind kind, const std::vector<Hull>& shape, const BodyPlacement& placement);

/// A cross on the surface with a pin along its normal, in the space where the point really is.
Wire contactWire(const Whereabouts& where, const glm::dvec3& point, const glm::dvec3& normal);

}  // namespace limen::play
