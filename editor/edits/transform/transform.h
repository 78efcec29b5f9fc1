// Moves, rotates and scales entries, and rounds the results so that level files stay readable.
#pragma once

#include <map>
#include <span>

#include "editor/edits/selection.h"
#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {

/// `pose` must be rigid.
void setPose(PlacedEntry& placed, const glm::dmat4& pose);
/// If an entry is back at an earlier pose, restores the exact numbers that it had then, such as 270° for −90°.
/// `changes` are the entries to look at. `earlier` is oldest first, and may be empty.
void restoreEarlierPoses(Level& level, const Changes& changes, std::span<const Level> earlier);

/// The pose of a placed entry or of the spawn.
std::optional<glm::dmat4> findPose(const Level& level, const Ref& ref);

/// The matrix may translate, rotate, mirror and scale uniformly. Sizes scale with it.
void transform(Level& level, const Ref& ref, const glm::dmat4& matrix);

/// Transforms the offsets and angles by which rules move these entries. So a door still slides along its own wall.
void transformMotions(Level& level, const Selection& entries, const glm::dmat4& matrix);

/// What must move for an entry to keep up with `leader`: the entry, or its whole instance if that lacks the leader.
Ref carrierOf(const Level& level, const Ref& follower, const Entry& leader);

/// The entries that follow each object by `parent`. A body follows only if it is hinged to something other than a body.
using Followers = std::multimap<Id, Ref>;
Followers followersIn(const Level& level);
/// Appends the entries that follow these, directly or not.
Selection withFollowers(const Followers& followers, Selection entries);

/// Transforms the unlocked selected entries of one space, with their contents, their followers, and attached portals
/// and cuts.
void transformSelection(Level& level, const Selection& selection, const Id& space, const glm::dmat4& matrix);

glm::dmat4 rotationAbout(const glm::dvec3& pivot, const glm::dvec3& axis, double degrees);

/// The shortest-arc rotation between two directions.
glm::dmat3 rotationBetween(const glm::dvec3& from, const glm::dvec3& to);

/// The rotation whose +Z is `front` and whose +Y is nearest to `up`, or to `fallbackUp` if `up` is parallel to `front`.
glm::dmat3 lookRotation(const glm::dvec3& front, const glm::dvec3& up, const glm::dvec3& fallbackUp = {0, 0, -1});

glm::dmat4 poseFrom(const glm::dvec3& position, const glm::dmat3& rotation);

}  // namespace limen::inline edits
