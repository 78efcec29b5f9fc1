// Debug lines for collision shapes and contacts.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/physics/traveller_transform.h"

namespace limen::gameplay {

/// The static shapes and portal rims within `distance`, through portals too.
void addStaticLines(const physics::CollisionWorld& collisionWorld, const physics::TravellerTransform& viewer,
                    double distance, std::vector<DebugLines>& batches);

/// `shapes` are in the traveller's local frame.
DebugLines debugLinesOf(DebugLines::Kind kind, const std::vector<physics::ConvexShape>& shapes,
                        const BodyPlacement& placement);

/// A cross on the surface and a line along its normal. A point beyond a portal is drawn in the space there.
DebugLines contactMarkerOf(const physics::TravellerTransform& transform, const glm::dvec3& point,
                           const glm::dvec3& normal);

}  // namespace limen::gameplay
