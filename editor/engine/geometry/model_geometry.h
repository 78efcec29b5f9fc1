// A mesh object's model, in the object's own frame: its box, its hull and its triangles.
#pragma once

#include "editor/engine/geometry/solid.h"
#include "editor/engine/level/assets/asset.h"

namespace limen::inline geometry {

struct Ray;

/// The box that a mesh fills: its `size`, or else its model's, or else a metre's while there is no model.
Aabb meshBoundsOf(const Object& mesh);

/// From the model's frame to the object's. It stretches where the object has a `size`.
glm::dmat4 fitOf(const Object& mesh);

// The rest need the model to have loaded.

/// The clip and the joint that it names, as far as its model has them.
renderer::AnimationState actingOf(const Object& mesh);
/// How far that can take it out of its bounds, in metres. Nothing for an object that does not act.
std::optional<double> strayOfModel(const Object& object);

/// With at most 24 corners, so that it is quick to collide with. It is exact where the true hull has no more.
Solid modelHullOf(const Object& mesh);

/// The numbers of the triangles that may reach into a box.
std::vector<std::uint32_t> trianglesIn(const Object& mesh, const Aabb& box);

/// Without corners where it is a sliver.
Polygon triangleOf(const Object& mesh, std::uint32_t number);

/// Those that a ray may meet. A two-sided one comes turned toward the ray, and as Face::back if that is its back.
std::vector<Polygon> trianglesAlong(const Object& mesh, const Ray& ray);

/// The rectangle around the triangles in a plane, upright where it can be, if one of them holds the point.
std::optional<Polygon> flatFaceAt(const Object& mesh, const glm::dvec3& point, const glm::dvec3& normal);

}  // namespace limen::inline geometry
