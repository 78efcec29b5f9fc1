// What edits work on: a level, and the things chosen in it.
#pragma once

#include <functional>
#include <vector>

#include "editor/engine/geometry/solid.h"
#include "editor/engine/level/level.h"

namespace limen::inline edits {

/// In the order in which they were chosen.
using Selection = std::vector<Ref>;

/// The spawn is part of the settings, but is picked and moved like a thing.
inline Ref spawnRef() { return {Kind::settings, "spawn"}; }

struct Draft {
  Level level;
  Selection selection;
};

/// A failed edit may leave its draft half changed; the caller throws it away.
using Edit = std::function<Result<>(Draft&)>;

bool exists(const Level& level, const Ref& ref);

/// The selection with everything inside its groups and spaces, each thing once, in the level's order.
Selection withContents(const Level& level, const Selection& selection);

Selection ofKind(const Selection& selection, Kind kind);

/// Never for what has no lock, such as the spawn.
bool isLocked(const Level& level, const Ref& ref);

/// The space that is or holds the thing; empty for one that has no place.
Id spaceOf(const Level& level, const Ref& ref);

/// Of a thing that exists, without its contents. Empty for one that has no place.
Aabb boundsOf(const Level& level, const Ref& ref);
/// Of those selected things, with their contents, that stand in one space.
Aabb boundsOf(const Level& level, const Selection& selection, const Id& space);

/// The direction against a space's gravity; +Y where it has none.
glm::dvec3 upOf(const Level& level, const Id& space);

}  // namespace limen::inline edits
