// Turns an object's shape into convex solids, in the object's local coordinates.
#pragma once

#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// Before cuts. A sphere is one faceted solid; a mesh is its bounding box.
std::vector<Solid> solidsOf(const Object& object);

inline bool haveSameShape(const Object& one, const Object& other) {
  return one.shape() == other.shape() && one.size() == other.size() && one.thickness() == other.thickness() &&
         one.taper() == other.taper() && one.steps() == other.steps() && one.sides() == other.sides() &&
         one.vertices() == other.vertices() && one.corners() == other.corners() && one.height() == other.height() &&
         one.modelScale() == other.modelScale();
}

/// Includes a room's walls.
Aabb localBoundsOf(const Object& object);
/// Of the hollow of a room or a plan, in its local frame. It leaves out a room's taper.
Aabb interiorBoundsOf(const Object& room);
/// Whether a face of a room or a plan looks into it. Each is labelled with the side of the room that it lies on.
bool isInteriorFace(const Polygon& face);
/// In the coordinates of its space.
Aabb boundsOf(const Object& object);

/// The outward axis of a face, in local coordinates.
glm::dvec3 axisOf(Face face);
/// 0, 1 or 2, for a face perpendicular to X, Y or Z.
int axisIndexOf(Face face);
/// The face whose axis lies nearest to a direction.
Face faceToward(const glm::dvec3& direction);

/// In local coordinates; smooth across curved polygons.
glm::dvec3 shadingNormal(const Object& object, const Polygon& polygon, const glm::dvec3& vertex);
/// The texture coordinates of a vertex on a curved polygon, in metres right and down along the unrolled surface.
glm::dvec2 unwrappedUv(const Object& object, const Polygon& polygon, const glm::dvec3& vertex);

}  // namespace limen::inline geometry
