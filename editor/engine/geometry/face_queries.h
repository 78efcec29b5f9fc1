// The flat faces that things are laid on, and what lies around them.
#pragma once

#include <optional>

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

/// The same polygon, facing the other way.
Polygon turnedOver(Polygon polygon);

/// The whole face, before any cuts, that a point lies on. A room's inner faces end where they meet.
std::optional<Polygon> faceAt(const Object& object, const glm::dvec3& point, const glm::dvec3& normal);

/// The static shape that has such a face; the last added of several.
const Object* hostAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, const glm::dvec3& normal);

/// Whether it is a room, and a surface that faces this way at this point looks into its hollow.
bool facesInward(const Object& object, const glm::dvec3& point, const glm::dvec3& normal);

/// How far a ray that starts on a surface runs inside static shapes, through any that touch. Cuts and meshes do not
/// count.
double thicknessAlong(const Geometry& geometry, const Id& space, const Ray& ray);

/// How far a ray runs to a static surface, taking no notice of portals or bodies.
std::optional<double> distanceToSurface(const Geometry& geometry, const Id& space, const Ray& ray);

}  // namespace limen::inline geometry
