// Changes properties, and validates that an edited level can be saved and reopened.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/level_diff.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline edits {

/// What the editor gives a new ball, so that it comes to rest: from 3 m/s, in about 13 m.
inline constexpr double kBallRollingResistance = 0.05;

/// Sets each entry's value to `change(old value)`, matching the property by key across kinds. Keeps spheres round,
/// stairs climbable, and portals on their faces.
Result<> changeProperty(Level& level, const Selection& entries, const Property& property,
                        const std::function<Value(const Value&)>& change);

Result<> setProperty(Level& level, const Selection& entries, const Property& property, const Value& value);

/// Fails if a changed entry could not be stored in a level file. The message names the entry.
Result<> checkChanges(const LevelDiff& diff);

/// Recomputes the step count after a height change, if the steps are too high or the count was the default.
void keepClimbable(const Level& level, const Object& before, Object& stairs);

}  // namespace limen::inline edits
