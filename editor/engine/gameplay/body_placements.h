// Where a traveller is drawn: once, and again beyond each portal that it lies in.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/physics/collision_regions.h"

namespace limen::gameplay {

/// `shape` is in the traveller's own frame, and `reach` holds it in the space.
std::vector<BodyPlacement> placementsOf(const Id& id, const std::vector<physics::ConvexShape>& shape,
                                        const physics::TravellerTransform& where, const physics::SweptBounds& reach);

}  // namespace limen::gameplay
