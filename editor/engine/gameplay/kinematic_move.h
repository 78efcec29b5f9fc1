// What a gliding object does to the travellers that stand on it or in its way.
#pragma once

#include "editor/engine/gameplay/world.h"

namespace limen::gameplay {

/// Puts one of the level's static objects a small step further, and takes those travellers along. Where that would
/// crush one, it changes nothing and returns false.
bool moveKinematic(World& world, const Object& moved);

}  // namespace limen::gameplay
