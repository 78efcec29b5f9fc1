// The bounds, convex hull and triangles of a mesh object's model, in the object's local coordinates.
#pragma once

#include "editor/engine/geometry/solid.h"
#include "editor/engine/level/assets/asset.h"

namespace limen::inline geometry {

struct Ray;

/// The mesh's `size` if set, or else its model's bounds, or else a 1 m cube while no model is loaded.
Aabb meshBoundsOf(const Object& mesh);

/// Scales and centres the model to fill the object's `size`; without one, it applies `modelScale`.
glm::dmat4 modelToObject(const Object& mesh);

// The functions below need the model to be loaded.

/// Looks up the object's animation clip and look-at joint in its model's skeleton.
renderer::AnimationState animationStateOf(const Object& mesh);
/// How far animation can move vertices outside the bounds, in metres. Nothing for an object that is not animated.
std::optional<double> animatedPaddingOf(const Object& object);

/// The convex hull. It is exact up to 512 vertices; beyond that, those that add the least are left out.
Solid modelHullOf(const Object& mesh);

/// The indices of the triangles that may overlap a box.
std::vector<std::uint32_t> trianglesIn(const Object& mesh, const Aabb& box);

/// Has no vertices if the triangle is degenerate.
Polygon triangleOf(const Object& mesh, std::uint32_t index);

/// The triangles that a ray may hit. A two-sided one seen from behind is flipped and marked Face::back.
std::vector<Polygon> trianglesAlong(const Object& mesh, const Ray& ray);

/// The bounding rectangle, upright if possible, of the triangles in a plane. Nothing unless one contains the point.
std::optional<Polygon> flatFaceAt(const Object& mesh, const glm::dvec3& point, const glm::dvec3& normal);

}  // namespace limen::inline geometry
