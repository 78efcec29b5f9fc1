// Setting things down where the designer points.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

struct SurfaceTarget {
  Id space;
  glm::dvec3 point{0};
  glm::dvec3 normal{0, 1, 0};  ///< of the surface that the point lies on
  /// How far under the point the floor is.
  double floorBelow = std::numeric_limits<double>::infinity();
  double grid = 0;  ///< things move by whole multiples of it along the surface; 0 for none
  glm::dvec3 towardViewer{0, 0, 1};
};

/// An upright pose on the grid at the landing's point. Its front is that of a wall, and elsewhere toward the viewer.
glm::dmat4 groundAt(const Level& level, const SurfaceTarget& landing);

/// Moves things that were made standing on groundAt() so that they rest against a wall or a ceiling. A cut goes into
/// the surface, and holes it. The spawn goes to the floor below.
void settleOnSurface(Level& level, const Selection& things, const SurfaceTarget& landing);

/// The rigid matrix that rests what a space of `part` holds against the landing's surface, upright, and no lower than
/// the floor. Portals alone are turned to lie flush on a wall, with their sills on the floor where that is near.
glm::dmat4 landingMatrix(const Level& level, const SurfaceTarget& landing, const Level& part, const Id& space);

}  // namespace limen::inline edits
