// Moving, turning and scaling things, with numbers that stay short.
#pragma once

#include <span>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Rounds away the noise of arithmetic, to a tenth of a micrometre: fine enough to keep turned walls flush.
double tidy(double value);
glm::dvec3 tidy(const glm::dvec3& vector);

/// `pose` must be rigid.
void setPose(PlacedEntry& thing, const glm::dmat4& pose);
/// Gives what has come back to an earlier pose the very numbers that it had then, such as 270° in place of −90°.
/// `earlier` is oldest first, and ends with the level before the edit.
void restoreEarlierPoses(Level& level, std::span<const Level> earlier);

/// A thing's pose; the spawn has one too.
std::optional<glm::dmat4> findPose(const Level& level, const Ref& ref);

/// The matrix may move, turn and scale uniformly. Sizes scale with it.
void transform(Level& level, const Ref& ref, const glm::dmat4& matrix);

/// Transforms the selected things of one space, with their contents, and what lies on their faces.
/// Locked things stay where they are.
void transformSelection(Level& level, const Selection& selection, const Id& space, const glm::dmat4& matrix);

glm::dmat4 translation(const glm::dvec3& offset);
glm::dmat4 turnAbout(const glm::dvec3& pivot, const glm::dvec3& axis, double degrees);

/// The shortest turn from one direction to another.
glm::dmat3 turnBetween(const glm::dvec3& from, const glm::dvec3& to);

/// The rotation whose +Z is `front` and whose +Y lies nearest to `up`, or to `spare` where `up` is along the front.
glm::dmat3 facing(const glm::dvec3& front, const glm::dvec3& up, const glm::dvec3& spare = {0, 0, -1});

glm::dmat4 poseFrom(const glm::dvec3& position, const glm::dmat3& rotation);

}  // namespace limen::inline edits
