// Which objects a cut holes.
#pragma once

#include "editor/engine/level/entries.h"

namespace limen::inline geometry {

/// Whether its shape can have holes at all.
inline bool canBeCut(const Object& object) {
  return !object.cut && !object.isEffectVolume() && object.shape != Shape::sphere && object.shape != Shape::mesh;
}

/// Whether the cut would leave nothing of the object.
bool liesInside(const Object& object, const Object& cut);

/// A cut holes the objects that its `only` names. Without that list it holes the static shapes of its space, except one
/// that moves in play and one that lies wholly inside it. Whether the two overlap is not tested.
bool cutApplies(const Object& cut, const Object& object, bool objectMovesInPlay);

}  // namespace limen::inline geometry
