// Adds and removes entries. A new entry gets a unique id, based on its own id or else on its kind.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

Ref addObject(Level& level, Object object);
Ref addPortal(Level& level, Portal portal);
Ref addLight(Level& level, Light light);
Ref addProbe(Level& level, Probe probe);
Ref addVolume(Level& level, Volume volume);
/// It stands on the origin of `ground`.
Ref addEntity(Level& level, const EntityType& type, const Id& space, const glm::dmat4& ground);
Ref addMaterial(Level& level);
Ref addSpace(Level& level, const Id& wanted = "space");

/// A shape sized for the player, standing on the origin of `ground`.
Object defaultObject(const Level& level, Shape shape, const Id& space, const glm::dmat4& ground);

/// A door sized for the player, with its bottom edge at the origin of `sill`.
Portal defaultPortal(const Level& level, const Id& space, const glm::dmat4& sill);

/// The number of stair steps that gives the player a comfortable rise.
int stepsFor(const Level& level, double height);

/// Removes the entries with their contents, and clears references to them. Refuses to remove the last space.
Result<> remove(Level& level, const Selection& selection);

/// Appends the portals and doorways that lie on these objects, but for doorways that cut through others too.
Selection withOpenings(const Level& level, Selection selection);

/// One space with a floor to stand on.
Level blankLevel();

const char* nameOf(Shape shape);

}  // namespace limen::inline edits
