// Which objects a cut is subtracted from.
#pragma once

#include "editor/engine/level/entries.h"

namespace limen::inline geometry {

inline bool canBeCut(const Object& object) {
  return !object.cut() && !object.isEffectVolume() && object.shape() != Shape::sphere && object.shape() != Shape::mesh;
}

/// Whether subtracting the cut would leave nothing of the object.
bool liesInside(const Object& object, const Object& cut);

/// A cut applies to the objects in its `only` list. Without a list, it applies to the static shapes of its space,
/// except those that move in play and those wholly inside it. Overlap is not tested.
bool cutApplies(const Object& cut, const Object& object, bool objectMovesInPlay);

}  // namespace limen::inline geometry
