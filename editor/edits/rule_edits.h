// Creates rules, and updates the references in rules and walks.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A starting rule for a selection: the first entry is the trigger, and the others get actions. If the trigger
/// has a rule with only the placeholder message, that rule gets them.
Ref addRule(Level& level, const Selection& entries);
/// Whether these are the actions of a rule that has not been wired to anything yet.
bool isPlaceholder(const std::vector<Action>& actions);
/// `target` is an object or a group.
ObjectAction objectActionOn(const Ref& target);

Material buttonMaterial();

/// Each adds an object standing on `ground`, and a rule that watches it.
Ref addButton(Level& level, const Id& space, const glm::dmat4& ground);
Ref addPlate(Level& level, const Id& space, const glm::dmat4& ground);

/// Called with the key of each entry that an entry or its items refer to. It may modify the key.
using ReferenceChange = std::function<void(Kind, Id&)>;
void changeReferences(Kind kind, Entry& entry, const ReferenceChange& change);
void changeParents(Level& level, const std::function<void(Id&)>& change);
void changeRuleAndWalkReferences(Level& level, const ReferenceChange& change);

}  // namespace limen::inline edits
