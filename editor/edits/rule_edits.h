// Creates rules, and updates the references in rules and walks.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A starting rule for a selection: the first entry is the trigger, and the others get actions.
Ref addRule(Level& level, const Selection& entries);

/// Each adds an object standing on `ground`, and a rule that watches it.
Ref addButton(Level& level, const Id& space, const glm::dmat4& ground);
Ref addPlate(Level& level, const Id& space, const glm::dmat4& ground);

/// Called with each id that an entry or its items refer to. It may modify the id.
using ReferenceChange = std::function<void(Kind, Id&)>;
void changeReferences(Kind kind, Entry& entry, const ReferenceChange& change);
void changeRuleAndWalkReferences(Level& level, const ReferenceChange& change);

}  // namespace limen::inline edits
