// Making rules, and keeping the names in rules and walks true.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A first draft from what is selected: the first thing sets it off, and the others are acted on.
Ref addRule(Level& level, const Selection& things);

/// Each stands on `ground`, and comes with a rule that watches it.
Ref addButton(Level& level, const Id& space, const glm::dmat4& ground);
Ref addPlate(Level& level, const Id& space, const glm::dmat4& ground);

/// Calls `change` with every id that an entry or its items name, and stores what it leaves there.
using NameChange = std::function<void(Kind, Id&)>;
void changeNames(Kind kind, Entry& entry, const NameChange& change);
void changeNamesInRulesAndWalks(Level& level, const NameChange& change);

}  // namespace limen::inline edits
