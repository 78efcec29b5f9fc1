// Changing properties, and making sure that whatever an edit leaves can be saved and opened again.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline edits {

/// Gives each entry the value that `change` makes of its present one. What depends on the property follows: a
/// sphere stays round, stairs stay climbable, and portals stay on their faces. Entries of other kinds have their own
/// property of that key changed.
Result<> changeProperty(Level& level, const Selection& entries, const Property& property,
                        const std::function<Value(const Value&)>& change);

Result<> setProperty(Level& level, const Selection& entries, const Property& property, const Value& value);

/// Of all kinds together, as they count toward kMostThings.
std::size_t thingsIn(const Level& level);

/// Refuses, naming the entry, a change that a file could not hold.
Result<> checkChanges(const Level& before, const Level& after);

/// Gives stairs whose height changed enough steps to be climbed, and keeps their rise if it was the usual one.
void keepClimbable(const Level& level, const Object& before, Object& stairs);

}  // namespace limen::inline edits
