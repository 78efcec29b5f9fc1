// Moves, scales and mirrors single entries.
#pragma once

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// Rounds off floating-point noise, to 1e-7: fine enough to keep rotated walls flush.
double roundNoise(double value);
glm::dvec3 roundNoise(const glm::dvec3& vector);

/// Each parametric shape is symmetric about its YZ plane, so a mirrored one is the same shape at another pose.
inline const glm::dmat3 kFlipX(-1, 0, 0, 0, 1, 0, 0, 0, 1);
/// Angles about an entry's own axes, after it is mirrored.
inline glm::dvec3 mirroredAngles(const glm::dvec3& angles) { return angles * glm::dvec3(1, -1, -1) + 0.0; }

/// Numbers that stand for the new position or rotation already are kept as they are.
void storePosition(glm::dvec3& position, const glm::dvec3& value);
void storeRotation(glm::dvec3& degrees, const glm::dmat3& value);

/// Applies a linear map of the object's local frame to its points and to its faces' styles.
void transformLocally(Object& object, const glm::dmat3& matrix);

/// For an action whose target is transformed by the matrix.
void transformAction(Action& action, const glm::dmat4& matrix);

/// Applies a similarity to all that an entry of a space, or a rule, says of positions, directions and lengths. If the
/// matrix mirrors, a model only takes the mirrored pose.
void transformEntry(Kind kind, Entry& entry, const glm::dmat4& matrix);

}  // namespace limen::inline level
