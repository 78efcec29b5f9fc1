// Line drawings of what collides, and of where it touches.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/physics/traveller_transform.h"

namespace limen::gameplay {

/// The scenery and the portals' rims within `distance`, through portals too.
void addSceneryWires(const physics::CollisionWorld& stage, const physics::TravellerTransform& around, double distance,
                     std::vector<DebugLines>& wires);

/// `shape` is in the traveller's own frame.
DebugLines wireOf(DebugLines::Kind kind, const std::vector<physics::ConvexShape>& shape,
                  const BodyPlacement& placement);

/// A cross on the surface with a pin along its normal, in the space where the point really is.
DebugLines contactWire(const physics::TravellerTransform& where, const glm::dvec3& point, const glm::dvec3& normal);

}  // namespace limen::gameplay
