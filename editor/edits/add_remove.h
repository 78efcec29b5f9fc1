// Adding things to a level, and taking them out. Each addition gets a fresh id, from its own or from its kind.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

Ref addObject(Level& level, Object object);
Ref addPortal(Level& level, Portal portal);
Ref addLight(Level& level, Light light);
Ref addProbe(Level& level, Probe probe);
Ref addVolume(Level& level, Volume volume);
Ref addMaterial(Level& level);
/// An empty one.
Ref addSpace(Level& level, const Id& wanted = "space");

/// A shape of a size that suits the player, standing on the origin of `ground`.
Object standardObject(const Level& level, Shape shape, const Id& space, const glm::dmat4& ground);

/// A door for the player, its sill at the origin of `sill`.
Portal standardPortal(const Level& level, const Id& space, const glm::dmat4& sill);

/// Enough steps for the player to climb, at a comfortable rise.
int stepsFor(const Level& level, double height);

/// With their contents. What linked to or used them no longer does. A level keeps its last space.
Result<> remove(Level& level, const Selection& selection);

/// One space with a floor to stand on.
Level blankLevel();

const char* nameOf(Shape shape);

}  // namespace limen::inline edits
