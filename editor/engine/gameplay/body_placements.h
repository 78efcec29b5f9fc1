// Where a traveller is drawn: once in its space, and again beyond each portal that it is part way through.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/physics/dynamics/rigid_body.h"

namespace limen::gameplay {

/// `shapes` are in the traveller's local frame; `bounds` encloses them in space coordinates.
std::vector<BodyPlacement> placementsOf(const Id& id, const std::vector<physics::ConvexShape>& shapes,
                                        const physics::TravellerTransform& transform,
                                        const physics::SweptBounds& bounds);
std::vector<BodyPlacement> placementsAt(const physics::RigidBody& body, double alpha);

std::vector<physics::ConvexShape> capsuleOf(const PlayerBody& body);

}  // namespace limen::gameplay
