// Turns an object's shape into convex solids, in the object's own frame.
#pragma once

#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// Before any cuts. A sphere is one many-sided solid; a mesh is the box that it fills.
std::vector<Solid> solidsOf(const Object& object);

/// Whether the two have the same solids.
inline bool haveSameShape(const Object& one, const Object& other) {
  return one.shape == other.shape && one.size == other.size && one.thickness == other.thickness &&
         one.taper == other.taper && one.steps == other.steps && one.sides == other.sides;
}

/// In its own frame, a room's walls included.
Aabb localBoundsOf(const Object& object);
/// In its space.
Aabb boundsOf(const Object& object);

/// The outward axis of a face, in the object's own frame.
glm::dvec3 axisOf(Face face);
/// 0, 1 or 2, for a face across X, Y or Z.
int axisIndexOf(Face face);
/// The face whose axis lies nearest to a direction.
Face faceToward(const glm::dvec3& direction);

/// The normal to light a corner with, in the object's own frame: smooth across curved polygons.
glm::dvec3 shadingNormal(const Object& object, const Polygon& polygon, const glm::dvec3& corner);
/// Where a corner of a curved polygon lies once the curve is laid flat, in metres right and down.
glm::dvec2 unrolled(const Object& object, const Polygon& polygon, const glm::dvec3& corner);

}  // namespace limen::inline geometry
