// Resizing things by the faces of a box around them.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A box with axes of its own.
struct SelectionBox {
  glm::dmat4 pose{1};
  Aabb box;
};

/// One thing has its own axes and `size`; several have the box along `axes` that holds them all.
SelectionBox extentOf(const Level& level, const Selection& selection, const Id& space, const glm::dmat3& axes);

/// Moves and resizes the selected things of a space, so that what filled `from` fills `to`, which has the same axes.
/// Spheres stay round, stairs climbable, and portals on their faces.
void stretch(Level& level, const Selection& selection, const Id& space, const SelectionBox& from, const Aabb& to);

/// Stretches one portal, and its partner alike, so that the link keeps its scale and the ends their proportions.
void stretchPair(Level& level, const Id& portal, const Aabb& to);

/// The same box or room, but with its back toward a level direction of its own frame. One that tapers already, or whose
/// faces differ, stays as it is.
Object withBackToward(Object object, const glm::dvec3& direction);

}  // namespace limen::inline edits
