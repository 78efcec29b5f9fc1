// How the members of a prefab and their copies in an instance correspond.
//
// A holder is the level or a prefab's contents. It has a copy of every member of each of its instances, with the id
// INSTANCE/MEMBER. Each copy's `owner` is its innermost instance.
#pragma once

#include "editor/engine/level/references.h"

namespace limen::inline level {

/// From the prefab's coordinates to the holder's.
glm::dmat4 matrixOf(const Group& instance);

/// The instances that a copy lies in, innermost first. Empty for any other entry.
std::vector<const Group*> instancesAround(const Level& holder, const Entry& entry);
/// The innermost instance whose group holds the entry; empty if there is none.
Id enclosingInstanceOf(const Level& level, const SpaceEntry& entry);
bool isMemberOf(const Level& holder, const Entry& entry, const Id& instance);

/// The copy of a member. If the holder has another entry with its id, that keeps the id, and the copy's ends in `~`.
Ref copyRefOf(const Level& holder, const Group& instance, const Level& contents, const Ref& member);
/// The inverse: the member of the instance's prefab that a copy stands for.
Ref memberRefOf(const Level& level, const Group& instance, const Ref& copy);

/// The copy that an instance makes of a member. `level` has the entity types.
std::shared_ptr<Entry> copyOfMember(const Level& level, const Level& holder, const Group& instance,
                                    const Level& contents, Kind kind, const Entry& member);

/// The members of a prefab, or of its nested instances, that have this name. It works before they are expanded.
std::vector<std::pair<Kind, const Entry*>> findMembers(const Level& level, const Id& prefab, const Id& name);

}  // namespace limen::inline level
