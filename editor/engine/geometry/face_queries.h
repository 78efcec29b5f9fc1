// Queries about the flat faces that portals and objects are placed on.
#pragma once

#include <optional>

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

Polygon flippedFace(Polygon polygon);

/// The plane and the label of the face that a ray has hit, in the object's local frame. It has no vertices.
Polygon localFaceOf(const Object& object, const RayHit& hit);

/// The whole face, before cuts, that a point lies on. A room's inner faces end where they meet each other.
std::optional<Polygon> faceAt(const Object& object, const glm::dvec3& point, const glm::dvec3& normal);

/// The static object that has such a face; the last added, if there are several.
const Object* hostAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, const glm::dvec3& normal);

/// Whether the object is a room, and a surface with this normal at this point faces its interior.
bool facesInward(const Object& object, const glm::dvec3& point, const glm::dvec3& normal);

/// How far a ray that starts on a surface runs inside touching static shapes. Cuts and meshes are ignored.
double thicknessAlong(const Geometry& geometry, const Id& space, const Ray& ray);

/// The distance to the first static surface, ignoring portals and rigid bodies.
std::optional<double> distanceToSurface(const Geometry& geometry, const Id& space, const Ray& ray);

}  // namespace limen::inline geometry
