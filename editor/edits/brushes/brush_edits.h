// Edits that reshape the selected objects. A parametric shape becomes brushes in the same edit.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/brush.h"

namespace limen::inline edits {

/// The unlocked objects of the selection, with its groups' contents, that can become brushes.
std::vector<const Object*> reshapableIn(const Level& level, const Selection& selection);

/// Returns what a brush becomes.
using Reshape = std::function<Result<std::vector<Brush>>(const Brush&)>;
/// Applies it to every piece of the selected objects for which `affects` is true. Portals and doorways follow their
/// faces, and the results are selected.
Result<> reshapeSelection(
    Draft& draft, const Reshape& reshape,
    const std::function<bool(const Object&)>& affects = [](const Object&) { return true; });

Result<> convertToBrushes(Draft& draft);

enum class ClipSide { behind, inFront, both };
Result<> clipSelection(Draft& draft, const Id& space, const Plane& plane, ClipSide keeps);

/// Moves the faces of the selection that lie in a plane along its normal.
Result<> pushFaces(Draft& draft, const Plane& plane, double distance);
/// Adds a brush on a face of an object, which is given in the coordinates of its space.
Result<> extrudeFace(Draft& draft, const Id& object, const Polygon& face, double distance);
/// Applies an affine transform, such as a shear.
Result<> deformSelection(Draft& draft, const Id& space, const glm::dmat4& matrix);
/// Scales the top of each selected shape about the centroid of its footprint. Up is the shape's own y axis.
/// At 0 it becomes a point.
Result<> scaleTops(Draft& draft, double factor);

/// Replaces the selection with its convex hull.
Result<> mergeSelection(Draft& draft);
/// Replaces the selection with the volume that all its objects share.
Result<> intersectSelection(Draft& draft);
/// Leaves a wall inside each face.
Result<> hollowSelection(Draft& draft, double thickness);
/// Subtracts the selected cuts from the objects that they cut, for good, and removes them.
Result<> applyCuts(Draft& draft);

}  // namespace limen::inline edits
