#include "editor/engine/geometry/raycast.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

struct Meeting {
  double distance = kFar;
  const Object* object = nullptr;
  glm::dvec3 normal{0};
  Face face = Face::bare;
};

bool ignored(const RaycastOptions& options, const Ref& ref, const SpaceEntry& member) {
  return options.ignores && options.ignores(ref, member);
}

Meeting firstSurface(const Geometry& geometry, const RaySegment& stretch, const RaycastOptions& options) {
  Meeting first;
  const Ray& ray = stretch.ray;
  for (const Object* object : geometry.objectsAlong(stretch.passage.space, ray.at(stretch.from), ray.direction, kFar)) {
    if (object->cut || ignored(options, refOf(*object), *object)) continue;
    const glm::dmat4 pose = poseOf(*object);
    const Ray local = transformed(ray, glm::inverse(pose));
    const bool insideOnly = options.cutAway && stretch.passage.portals.empty() && object->shape == Shape::room &&
                            !Aabb{-object->size / 2.0, object->size / 2.0}.contains(local.origin);
    const bool isModel = modelOf(*object) != nullptr;
    const std::vector<Polygon> triangles = isModel ? trianglesAlong(*object, local) : std::vector<Polygon>();
    for (const Polygon& polygon : isModel ? triangles : geometry.csgOf(*object)->surface) {
      const double slope = -glm::dot(polygon.plane.normal, local.direction);
      if (slope <= 0) continue;
      if (insideOnly && (polygon.face == Face::bare || glm::dot(polygon.plane.normal, axisOf(polygon.face)) > -0.1))
        continue;
      const auto distance = distanceTo(local, polygon.plane);
      if (!distance || *distance <= stretch.from + kEpsilon || !covers(polygon, local.at(*distance))) continue;
      // The back of a thin wall that the exit is sunk into.
      if (isModel && stretch.from > 0 && (*distance - stretch.from) * slope <= kFlushTolerance + kEpsilon) continue;
      // Of two surfaces in one plane, the one that was added later.
      const auto& objects = geometry.level().objects;
      if (*distance > first.distance + kEpsilon) continue;
      if (*distance > first.distance - kEpsilon && objects.rank(object->id) < objects.rank(first.object->id)) continue;
      first = {*distance, object, transformVector(pose, polygon.plane.normal), polygon.face};
    }
  }
  return first;
}

std::vector<const Portal*> portalsAlong(const Geometry& geometry, const Id& space, const Ray& ray, double reach) {
  return geometry.portalsOf(space, [&](const Aabb& box) { return meets(box, ray.origin, ray.direction, reach); });
}

/// How far along the ray it goes into the opening, from a side that is there.
std::optional<double> distanceInto(const Ray& ray, const Portal& portal) {
  const glm::dvec3 toCentre = portal.position - ray.origin;
  if (glm::length(glm::cross(toCentre, ray.direction)) > glm::length(portal.size)) return {};
  const Plane plane = Plane::through(portal.position, frontOf(portal));
  if (glm::dot(plane.normal, ray.direction) >= 0 && !portal.twoSided) return {};
  const auto distance = distanceTo(ray, plane);
  return distance && covers(openingOf(portal), ray.at(*distance), 0) ? distance : std::nullopt;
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

void PortalPath::enter(const Portal& entry, const Portal& exit) {
  space = exit.space;
  warp = warpOf(entry, exit) * warp;
  portals.push_back(entry.id);
}

RaycastResult raycast(const Geometry& geometry, const Id& space, const Ray& ray, const RaycastOptions& options) {
  const Level& level = geometry.level();
  RaycastResult sight;
  for (RaySegment stretch{{space}, ray};;) {
    const Meeting surface = firstSurface(geometry, stretch, options);
    const Portal* entry = nullptr;
    stretch.to = kFar;
    for (const Portal* portal : portalsAlong(geometry, stretch.passage.space, stretch.ray, surface.distance)) {
      const auto distance = distanceInto(stretch.ray, *portal);
      if (!distance || *distance >= stretch.to || ignored(options, refOf(*portal), *portal)) continue;
      const double slope = std::abs(glm::dot(frontOf(*portal), stretch.ray.direction));
      if ((*distance - stretch.from) * slope <= kEpsilon || *distance - kFlushTolerance / slope > surface.distance)
        continue;
      entry = portal;
      stretch.to = *distance;
    }
    if (!entry) stretch.to = surface.distance;
    sight.segments.push_back(stretch);
    const glm::dvec3 end = stretch.ray.at(stretch.to);
    if (!entry) {
      if (surface.object)
        sight.hit = RayHit{refOf(*surface.object), stretch.passage, end, surface.normal, surface.face};
      return sight;
    }
    const Portal* exit = geometry.visibleExitOf(*entry);
    const int limit = std::min(level.settings.recursion.maxDepth, entry->maxDepth.value_or(255));
    if (!exit || !options.throughPortals || !(entry->passable || options.throughWindows) ||
        std::ssize(stretch.passage.portals) >= limit) {
      const glm::dvec3 front = frontOf(*entry);
      sight.hit =
          RayHit{refOf(*entry), stretch.passage, end, glm::dot(front, stretch.ray.direction) < 0 ? front : -front};
      return sight;
    }
    stretch.passage.enter(*entry, *exit);
    stretch.ray = transformed(stretch.ray, warpOf(*entry, *exit));
    stretch.from = stretch.to * warpScale(*entry, *exit);
  }
}

PortalPath travel(const Geometry& geometry, const Id& space, const glm::dvec3& from, const glm::dvec3& to) {
  PortalPath passage{space};
  if (from == to) return passage;
  Ray ray{from, glm::normalize(to - from)};
  double remaining = glm::distance(from, to);
  for (int crossing = 0; crossing < 64; ++crossing) {
    const Portal* entry = nullptr;
    double nearest = remaining;
    for (const Portal* portal : portalsAlong(geometry, passage.space, ray, remaining)) {
      const auto distance = distanceInto(ray, *portal);
      if (!distance || *distance >= nearest || (crossing > 0 && *distance < kEpsilon)) continue;
      if (!geometry.visibleExitOf(*portal)) continue;
      entry = portal;
      nearest = *distance;
    }
    if (!entry) break;
    const Portal& exit = *geometry.visibleExitOf(*entry);
    passage.enter(*entry, exit);
    ray = transformed(Ray{ray.at(nearest), ray.direction}, warpOf(*entry, exit));
    remaining = (remaining - nearest) * warpScale(*entry, exit);
  }
  return passage;
}

}  // namespace limen::inline geometry
