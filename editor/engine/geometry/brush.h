// A brush as a value: a convex solid with a style on each face. Edits return a new one, or the reason why there is
// none.
#pragma once

#include "editor/engine/geometry/face_styles.h"

namespace limen::inline geometry {

/// In the coordinates of its space.
struct Brush {
  Solid solid;
  std::vector<FaceStyle> styles;  ///< by face
};

/// The object's convex pieces, before cuts. A model has none.
std::vector<Brush> brushesOf(const Object& object);
/// After cuts.
std::vector<Brush> brushesOf(const Geometry& geometry, const Object& object);
/// Makes the object this brush. Its pose stays as it is.
void setBrush(Object& object, const Brush& brush);

/// The convex hull of the points. Each face takes the style of the face of `sources` that is nearest in plane.
Result<Brush> hullOf(const std::vector<glm::dvec3>& points, const std::vector<Brush>& sources);
/// The part behind the plane.
Result<Brush> clipped(const Brush& brush, const Plane& plane);
/// The solid that lies behind all the planes, within `bounds`. It has no faces if there is none.
Solid intersectionOf(const std::vector<Plane>& planes, const Aabb& bounds);
/// Moves one face along its normal. The planes of the others stay.
Result<Brush> withFaceMoved(const Brush& brush, std::size_t face, double distance);
/// The matrix may be any affine one. Textures go with it.
Result<Brush> transformed(const Brush& brush, const glm::dmat4& matrix);

}  // namespace limen::inline geometry
