// Converts between an entity's typed values and the keys of a Quake map.
#pragma once

#include "editor/engine/level/level.h"

namespace limen::io {

/// Its fields, with their defaults, and its other custom properties. Flags are 0 or 1, or bits of a key that they
/// share.
CustomProperties mapKeysOf(const Level& level, const Entity& entity);

/// The inverse. Values that equal their defaults are left out, and one that is not of its type stays as it is.
CustomProperties entityValuesOf(const EntityType& type, const CustomProperties& keys);

/// Between a rotation and a map's pitch, yaw and roll. A map's entity faces its +X, and a positive pitch is down.
glm::dvec3 mapAnglesOf(const glm::dvec3& rotation);
glm::dvec3 rotationOfMapAngles(const glm::dvec3& angles);

}  // namespace limen::io
