// Flips, rolls and resizes portals, and adds spaces behind them.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/geometry.h"

namespace limen::inline edits {

/// Reverses its facing. A portal on a wall moves to the wall's other side. `geometry` must match `level`.
void flipPortal(Level& level, const Geometry& geometry, const Id& portal);

/// Rotates it 90° anticlockwise, seen from the front. Its bottom edge keeps its height.
void rollPortal(Level& level, const Geometry& geometry, const Id& portal);

/// Gives `portal` the size and outline of `source`. Its bottom edge keeps its height.
void matchSize(Level& level, const Geometry& geometry, const Id& portal, const Id& source);

/// The selected portals, and their partners after them.
Selection withPartners(const Level& level, const Selection& selection);

/// An unlinked portal with the appearance of `source` and the mirrored outline, to serve as its other end.
Portal counterpartOf(const Portal& source);

/// Adds a space with a room and a portal, and links that to `portal`. Returns the new portal.
Result<Ref> addSpaceBehind(Level& level, const Id& portal);

}  // namespace limen::inline edits
