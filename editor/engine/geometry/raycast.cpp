#include "editor/engine/geometry/raycast.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

constexpr double kNoHit = std::numeric_limits<double>::infinity();

struct SurfaceHit {
  double distance = kNoHit;
  const Object* object = nullptr;
  glm::dvec3 normal{0};
  Face face = Face::exposed;
  bool isCurved = false;
};

bool isIgnored(const RaycastOptions& options, const Ref& ref, const SpaceEntry& entry) {
  return options.ignores && options.ignores(ref, entry);
}

SurfaceHit nearestSurface(const Geometry& geometry, const RaySegment& segment, const RaycastOptions& options) {
  SurfaceHit nearest;
  const Ray& ray = segment.ray;
  for (const Object* object : geometry.objectsAlong(segment.path.space, ray.at(segment.from), ray.direction, kNoHit)) {
    if (object->cut || !(options.isPhysical ? object->isSolid : object->isVisible) ||
        isIgnored(options, refOf(*object), *object))
      continue;
    const glm::dmat4 pose = poseOf(*object);
    const Ray local = transformed(ray, glm::inverse(pose));
    const bool insideOnly = options.cutAway && segment.path.portals.empty() && object->isRoom() &&
                            !interiorBoundsOf(*object).contains(local.origin);
    const bool isModel = modelOf(*object) != nullptr;
    const std::vector<Polygon> triangles = isModel ? trianglesAlong(*object, local) : std::vector<Polygon>();
    for (const Polygon& polygon : isModel ? triangles : geometry.csgOf(*object)->surface) {
      const double slope = -glm::dot(polygon.plane.normal, local.direction);
      if (slope <= 0) continue;
      if (insideOnly && !isInteriorFace(polygon)) continue;
      const auto distance = distanceTo(local, polygon.plane);
      if (!distance || *distance <= segment.from + kEpsilon || !projectsInside(polygon, local.at(*distance))) continue;
      // Skip the back of a thin wall that the exit portal is sunk into.
      if (isModel && segment.from > 0 && (*distance - segment.from) * slope <= kFlushTolerance + kEpsilon) continue;
      // Of two coplanar surfaces, the one added later wins.
      const auto& objects = geometry.level().objects;
      if (*distance > nearest.distance + kEpsilon) continue;
      if (*distance > nearest.distance - kEpsilon && objects.rank(object->id) < objects.rank(nearest.object->id))
        continue;
      nearest = {*distance, object, transformVector(pose, polygon.plane.normal), polygon.face, polygon.curved};
    }
  }
  return nearest;
}

std::vector<const Portal*> portalsAlong(const Geometry& geometry, const Id& space, const Ray& ray, double maxDistance) {
  return geometry.portalsOf(
      space, [&](const Aabb& box) { return rayIntersects(box, ray.origin, ray.direction, maxDistance); });
}

/// Nothing if the ray misses the opening, or comes from behind a one-sided portal.
std::optional<double> distanceToOpening(const Ray& ray, const Portal& portal) {
  const glm::dvec3 toCentre = portal.position - ray.origin;
  if (glm::length(glm::cross(toCentre, ray.direction)) > glm::length(portal.size)) return {};
  const Plane plane = Plane::through(portal.position, frontOf(portal));
  if (glm::dot(plane.normal, ray.direction) >= 0 && !portal.twoSided) return {};
  const auto distance = distanceTo(ray, plane);
  return distance && projectsInside(openingOf(portal), ray.at(*distance), 0) ? distance : std::nullopt;
}

}  // namespace

Ray transformed(const Ray& ray, const glm::dmat4& warp) {
  return {transformPoint(warp, ray.origin), glm::normalize(transformVector(warp, ray.direction))};
}

std::optional<double> distanceTo(const Ray& ray, const Plane& plane) {
  const double slope = glm::dot(plane.normal, ray.direction);
  if (std::abs(slope) < 1e-12) return {};
  const double distance = -plane.distanceTo(ray.origin) / slope;
  return distance >= 0 ? std::optional(distance) : std::nullopt;
}

void PortalPath::enter(const Portal& entrance, const Portal& exit) {
  space = exit.space;
  warp = warpOf(entrance, exit) * warp;
  portals.push_back(entrance.id);
}

RaycastResult raycast(const Geometry& geometry, const Id& space, const Ray& ray, const RaycastOptions& options) {
  const Level& level = geometry.level();
  RaycastResult result;
  for (RaySegment segment{{space}, ray};;) {
    const SurfaceHit surface = nearestSurface(geometry, segment, options);
    const Portal* entrance = nullptr;
    segment.to = kNoHit;
    for (const Portal* portal : portalsAlong(geometry, segment.path.space, segment.ray, surface.distance)) {
      const auto distance = distanceToOpening(segment.ray, *portal);
      if (!distance || *distance >= segment.to || isIgnored(options, refOf(*portal), *portal)) continue;
      const double slope = std::abs(glm::dot(frontOf(*portal), segment.ray.direction));
      if ((*distance - segment.from) * slope <= kEpsilon || *distance - kFlushTolerance / slope > surface.distance)
        continue;
      entrance = portal;
      segment.to = *distance;
    }
    if (!entrance) segment.to = surface.distance;
    result.segments.push_back(segment);
    const glm::dvec3 end = segment.ray.at(segment.to);
    if (!entrance) {
      if (surface.object)
        result.hit = RayHit{refOf(*surface.object), segment.path, end, surface.normal, surface.face, surface.isCurved};
      return result;
    }
    const Portal* exit = geometry.effectiveExitOf(*entrance);
    const int limit = std::min(level.settings.recursion.maxDepth, entrance->maxDepth.value_or(255));
    if (!exit || !options.throughPortals || !(entrance->passable || options.throughImpassable) ||
        std::ssize(segment.path.portals) >= limit) {
      const glm::dvec3 front = frontOf(*entrance);
      result.hit = RayHit{refOf(*entrance), segment.path, end, glm::faceforward(front, segment.ray.direction, front)};
      return result;
    }
    segment.path.enter(*entrance, *exit);
    segment.ray = transformed(segment.ray, warpOf(*entrance, *exit));
    segment.from = segment.to * warpScale(*entrance, *exit);
  }
}

PortalPath tracePortals(const Geometry& geometry, const Id& space, const glm::dvec3& from, const glm::dvec3& to) {
  PortalPath path{space};
  if (from == to) return path;
  Ray ray{from, glm::normalize(to - from)};
  double remaining = glm::distance(from, to);
  for (int crossing = 0; crossing < 64; ++crossing) {
    const Portal* entrance = nullptr;
    double nearest = remaining;
    for (const Portal* portal : portalsAlong(geometry, path.space, ray, remaining)) {
      const auto distance = distanceToOpening(ray, *portal);
      if (!distance || *distance >= nearest || (crossing > 0 && *distance < kEpsilon)) continue;
      if (!geometry.effectiveExitOf(*portal)) continue;
      entrance = portal;
      nearest = *distance;
    }
    if (!entrance) break;
    const Portal& exit = *geometry.effectiveExitOf(*entrance);
    path.enter(*entrance, exit);
    ray = transformed(Ray{ray.at(nearest), ray.direction}, warpOf(*entrance, exit));
    remaining = (remaining - nearest) * warpScale(*entrance, exit);
  }
  return path;
}

}  // namespace limen::inline geometry
