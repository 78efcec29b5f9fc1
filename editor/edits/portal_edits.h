// Turning and fitting portals, and giving them somewhere to lead.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/geometry.h"

namespace limen::inline edits {

/// Makes it face the other way. One that lies on a wall goes to that wall's other side. `geometry` is the level's.
void flip(Level& level, const Geometry& geometry, const Id& portal);

/// A quarter turn anticlockwise, seen from its front. Its lowest edge stays at its height.
void roll(Level& level, const Geometry& geometry, const Id& portal);

/// Gives `portal` the size and outline of `model`. Its sill stays.
void matchSize(Level& level, const Geometry& geometry, const Id& portal, const Id& model);

/// The selected portals, and their partners after them.
Selection withPartners(const Level& level, const Selection& selection);

/// A portal that looks like `model`, and is linked to nothing.
Portal twinOf(const Portal& model);

/// Makes a room in a new space, and pairs the portal with a new one there. Returns that one.
Result<Ref> addSpaceBehind(Level& level, const Id& portal);

}  // namespace limen::inline edits
