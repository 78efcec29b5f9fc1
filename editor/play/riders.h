// What a gliding object does to the travellers that stand on it or in its way.
#pragma once

#include "editor/play/world.h"

namespace limen::play {

/// Puts one of the level's static objects a small step further, and takes those travellers along. Where that would
/// crush one, it changes nothing and returns false.
bool glide(World& world, const Object& moved);

}  // namespace limen::play
