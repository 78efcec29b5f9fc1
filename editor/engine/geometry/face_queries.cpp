#include "editor/engine/geometry/face_queries.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

std::vector<const Object*> staticShapesAt(const Geometry& geometry, const Id& space, const glm::dvec3& point) {
  std::vector<const Object*> objects = geometry.objectsIn(space, Aabb{point, point}.grown(kFlushTolerance));
  std::erase_if(objects, [](const Object* object) { return object->cut() || object->body(); });
  return objects;
}

/// As convex pieces.
std::vector<Solid> interiorOf(Object room) {
  room.edit().shape = room.shape() == Shape::plan ? Shape::prism : Shape::box;
  std::vector<Solid> pieces = solidsOf(room);
  for (Solid& piece : pieces) piece = transformed(piece, poseOf(room));
  return pieces;
}

double exitDistance(const Solid& solid, const Ray& ray) {
  double distance = std::numeric_limits<double>::infinity();
  for (const Polygon& side : solid.faces) {
    const double slope = glm::dot(side.plane.normal, ray.direction);
    if (slope > 1e-9) distance = std::min(distance, -side.plane.distanceTo(ray.origin) / slope);
  }
  return distance;
}

}  // namespace

Polygon flippedFace(Polygon polygon) {
  polygon.plane = polygon.plane.flipped();
  std::ranges::reverse(polygon.vertices);
  return polygon;
}

Polygon localFaceOf(const Object& object, const RayHit& hit) {
  return {transformed(Plane::through(hit.point, hit.normal), glm::inverse(poseOf(object))), {}, hit.face, hit.isCurved};
}

bool facesInward(const Object& object, const glm::dvec3& point, const glm::dvec3& normal) {
  return object.isRoom() && std::ranges::any_of(interiorOf(object), [&](const Solid& piece) {
           return contains(piece, point + normal * (2 * kFlushTolerance), kFlushTolerance / 2);
         });
}

std::optional<Polygon> faceAt(const Object& object, const glm::dvec3& point, const glm::dvec3& normal) {
  const glm::dmat4 pose = poseOf(object);
  if (modelOf(object)) {
    const Ray local = transformed(Ray{point, normal}, glm::inverse(pose));
    const auto face = flatFaceAt(object, local.origin, local.direction);
    return face ? std::optional(transformed(*face, pose)) : std::nullopt;
  }
  const bool inward = object.shape() == Shape::room && facesInward(object, point, normal);
  for (const Solid& solid : inward ? interiorOf(object) : solidsOf(object)) {
    for (const Polygon& side : solid.faces) {
      Polygon polygon = inward ? flippedFace(side) : transformed(side, pose);
      const bool isFlush = glm::dot(polygon.plane.normal, normal) > 1 - 1e-6 &&
                           std::abs(polygon.plane.distanceTo(point)) <= kFlushTolerance;
      if (isFlush && projectsInside(polygon, point)) return polygon;
    }
  }
  return {};
}

const Object* hostAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, const glm::dvec3& normal) {
  const Object* host = nullptr;
  for (const Object* object : staticShapesAt(geometry, space, point)) {
    if (faceAt(*object, point, normal)) host = object;
  }
  return host;
}

double thicknessAlong(const Geometry& geometry, const Id& space, const Ray& ray) {
  double thickness = 0;
  for (double previous = -1; thickness > previous;) {
    previous = thickness;
    const glm::dvec3 sample = ray.at(thickness + kFlushTolerance);
    for (const Object* object : staticShapesAt(geometry, space, sample)) {
      if (object->shape() == Shape::mesh) continue;
      const glm::dmat4 toLocal = glm::inverse(poseOf(*object));
      for (const Solid& solid : solidsOf(*object)) {
        if (!contains(solid, transformPoint(toLocal, sample), kEpsilon)) continue;
        thickness = std::max(thickness, exitDistance(solid, transformed(ray, toLocal)));
      }
    }
  }
  return thickness;
}

std::optional<double> distanceToSurface(const Geometry& geometry, const Id& space, const Ray& ray) {
  const auto isNotStatic = [](const Ref& ref, const SpaceEntry& entry) {
    return ref.kind != Kind::object || static_cast<const Object&>(entry).body().has_value();
  };
  const RaycastResult result =
      raycast(geometry, space, ray, {.ignores = isNotStatic, .throughPortals = false, .isPhysical = true});
  return result.hit ? std::optional(result.segments.front().to) : std::nullopt;
}

}  // namespace limen::inline geometry
