// Creates rules, buttons and plates.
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

}  // namespace limen::inline edits
