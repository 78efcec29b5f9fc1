// Places entries on the surface under the pointer.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

struct SurfaceTarget {
  Id space;
  glm::dvec3 point{0};
  glm::dvec3 normal{0, 1, 0};  ///< of the surface that the point lies on
  /// The distance from the point down to the floor.
  double floorBelow = std::numeric_limits<double>::infinity();
  double grid = 0;  ///< the snap step along the surface; 0 for none
  glm::dvec3 towardViewer{0, 0, 1};
};

/// An upright pose at the target point, snapped to the grid. It faces out of a wall, or else toward the viewer.
glm::dmat4 groundPoseAt(const Level& level, const SurfaceTarget& surface);

/// Moves entries that were created at groundPoseAt() so that they rest against a wall or a ceiling. A cut is sunk into
/// the surface and gets its targets. The spawn drops to the floor below.
void placeOnSurface(Level& level, const Selection& entries, const SurfaceTarget& surface);

/// The rigid transform that rests the contents of a fragment's space against the surface, upright, and not below the
/// floor. If they are all portals, they lie flush on a wall and snap to the floor when near it.
glm::dmat4 placementMatrix(const Level& level, const SurfaceTarget& surface, const Level& fragment, const Id& space);

}  // namespace limen::inline edits
