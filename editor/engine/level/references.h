// Finds and changes the ids by which entries name each other.
#pragma once

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// Called with the key of an entry that is named. It may change the key; one that it clears leaves its list.
/// An entity's reference has no kind, so it is offered as each of kEntityTargetKinds until it changes.
using ReferenceChange = std::function<void(Kind, Id&)>;

/// For the entry, its items and its overrides. `level` has the entity types.
void changeReferences(const Level& level, Kind kind, Entry& entry, const ReferenceChange& change);
std::vector<Ref> referencesOf(const Level& level, Kind kind, const Entry& entry);

/// For every entry. Within a prefab, the names of its own members are left alone.
void changeAllReferences(Level& level, const ReferenceChange& change);

/// A prefab that does not exist, or has no members, has empty contents.
const Level& contentsOf(const Level& level, const Id& prefab);
/// Meanwhile the contents have the level's entity types, so that references in their entities can be found.
void editContents(Level& level, const Id& prefab, const std::function<void(Level&)>& change);

}  // namespace limen::inline level
