// Moves a kinematic object, with the travellers that stand on it or are in its way.
#pragma once

#include "editor/engine/gameplay/world.h"

namespace limen::gameplay {

/// Replaces an object of the level with `moved`, a small step away, and displaces those travellers. If that would crush
/// one, it changes nothing and returns false.
bool moveKinematic(World& world, const Object& moved);

}  // namespace limen::gameplay
