// Resizes entries by moving the faces of a box around them.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

struct SelectionBox {
  glm::dmat4 pose{1};
  Aabb box;
};

/// A single entry gives its own axes and size. Several give their bounding box along `axes`.
SelectionBox selectionBoxOf(const Level& level, const Selection& selection, const Id& space, const glm::dmat3& axes);

/// Moves and resizes the selected entries of a space so that the box `from` maps to `to`, which has the same axes.
/// Keeps spheres round, stairs climbable, and portals on their faces.
void resizeSelection(Level& level, const Selection& selection, const Id& space, const SelectionBox& from,
                     const Aabb& to);

/// The size of the bounds, along its own axes, of a brush that is selected alone.
std::optional<glm::dvec3> brushSizeOf(const Level& level, const Selection& selection);
/// Resizes that brush about its middle.
Result<> setBrushSize(Level& level, const Selection& selection, const glm::dvec3& size);

/// Resizes a portal and its partner by the same factors, so that the scale of the link is unchanged.
void resizePortalPair(Level& level, const Id& portal, const Aabb& to);

/// Reorients a box or room, without changing its shape, so that its back faces a horizontal local direction. One with a
/// taper or per-face materials is returned unchanged.
Object withBackFaceToward(Object object, const glm::dvec3& direction);

}  // namespace limen::inline edits
