// Definitions are the entries that others name but that are in no space: materials, prefabs and entity types.
#pragma once

#include "editor/engine/level/level.h"

namespace limen::inline level {

inline constexpr std::array kDefinitionKinds{Kind::material, Kind::prefab, Kind::entityType};

/// Copies from `level` the definitions that `fragment` uses, directly or through its prefabs, with all those that come
/// from the same files. One whose file is not copied becomes the fragment's own.
void copyUsedDefinitions(const Level& level, Level& fragment);

/// Gives every definition but the entity types the id that `idFor` returns, and updates the references to them.
Level withRenamedDefinitions(const Level& level, const std::function<Id(const Ref&)>& idFor);

/// Copies the entries of a holder that are not copies of members, into one space of `target`.
void copyOwnEntries(const Level& holder, Level& target, const Id& space);

}  // namespace limen::inline level
