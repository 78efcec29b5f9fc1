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
  glm::dvec3 offset{0};  ///< of the copy that was hit
};

bool isIgnored(const RaycastOptions& options, const Ref& ref, const SpaceEntry& entry) {
  return options.ignores && options.ignores(ref, entry);
}

/// Replaces `nearest` if a surface of the copy at this offset is nearer.
void findNearerSurface(const Geometry& geometry, const RaySegment& segment, const glm::dvec3& offset,
                       const RaycastOptions& options, SurfaceHit& nearest) {
  const Ray ray{segment.ray.origin - offset, segment.ray.direction};
  const double length = nearest.distance - segment.from + kFlushTolerance;
  for (const Object* object : geometry.objectsAlong(segment.path.space, ray.at(segment.from), ray.direction, length)) {
    if (object->cut() || !(options.isPhysical ? object->isSolid() : object->isVisible()) ||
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
      nearest = {*distance, object, transformVector(pose, polygon.plane.normal), polygon.face, polygon.curved, offset};
    }
  }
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

struct PortalHit {
  double distance = kNoHit;
  const Portal* portal = nullptr;
  glm::dvec3 offset{0};  ///< of its copy
};

/// The nearest portal in these copies that lies before the surface at `surfaceDistance`, or on it.
PortalHit nearestPortal(const Geometry& geometry, const RaySegment& segment, const std::vector<glm::dvec3>& offsets,
                        const RaycastOptions& options, double surfaceDistance) {
  PortalHit nearest;
  for (const glm::dvec3& offset : offsets) {
    const Ray ray{segment.ray.origin - offset, segment.ray.direction};
    for (const Portal* portal : portalsAlong(geometry, segment.path.space, ray, surfaceDistance)) {
      const auto distance = distanceToOpening(ray, *portal);
      if (!distance || *distance >= nearest.distance || isIgnored(options, refOf(*portal), *portal)) continue;
      const double slope = std::abs(glm::dot(frontOf(*portal), ray.direction));
      if ((*distance - segment.from) * slope <= kEpsilon || *distance - kFlushTolerance / slope > surfaceDistance)
        continue;
      nearest = {*distance, portal, offset};
    }
  }
  return nearest;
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

PortalPath PortalPath::toCopy(const glm::dvec3& offset) const {
  PortalPath copy = *this;
  copy.warp[3] -= glm::dvec4(offset, 0);
  return copy;
}

std::vector<glm::dvec3> copiesAlong(const Geometry& geometry, const RaySegment& segment, const Aabb& contents,
                                    const RaycastOptions& options) {
  const Lattice& lattice = geometry.latticeOf(segment.path.space);
  if (!lattice.isPeriodic()) return {glm::dvec3(0)};
  const glm::dvec3 start = segment.ray.at(segment.from);
  std::vector<glm::dvec3> offsets = options.isOrthographic && segment.path.portals.empty()
                                        ? lattice.offsetsAcross(segment.ray.direction)
                                        : lattice.offsetsAround(segment.ray.at(std::max(segment.from, 0.0)),
                                                                options.isPhysical ? lattice.reach() : lattice.repeats);
  std::erase_if(offsets, [&](const glm::dvec3& offset) {
    return contents.empty() ||
           !rayIntersects(contents.moved(offset), start, segment.ray.direction, segment.to - segment.from);
  });
  return offsets;
}

RaycastResult raycast(const Geometry& geometry, const Id& space, const Ray& ray, const RaycastOptions& options) {
  const Level& level = geometry.level();
  RaycastResult result;
  for (RaySegment segment{{space}, ray};;) {
    const std::vector<glm::dvec3> offsets =
        copiesAlong(geometry, segment, geometry.contentBoundsOf(segment.path.space), options);
    SurfaceHit surface;
    for (const glm::dvec3& offset : offsets) findNearerSurface(geometry, segment, offset, options, surface);
    const auto [distance, entrance, offset] = nearestPortal(geometry, segment, offsets, options, surface.distance);
    segment.to = entrance ? distance : surface.distance;
    result.segments.push_back(segment);
    segment = segment.inCopy(entrance ? offset : surface.offset);
    const glm::dvec3 end = segment.ray.at(segment.to);
    if (!entrance) {
      if (surface.object)
        result.hit = RayHit{refOf(*surface.object), segment.path, end, surface.normal, surface.face, surface.isCurved};
      return result;
    }
    const Portal* exit = geometry.visibleExitOf(*entrance);
    const int limit = std::min(level.settings.recursion.maxDepth, entrance->maxDepth.value_or(255));
    const bool isPassable = entrance->passable && !entrance->isMirror;
    if (!exit || !options.throughPortals || !(isPassable || options.throughImpassable) ||
        std::ssize(segment.path.portals) >= limit) {
      const glm::dvec3 front = frontOf(*entrance);
      result.hit = RayHit{refOf(*entrance), segment.path, end, glm::faceforward(front, segment.ray.direction, front)};
      return result;
    }
    segment.path.enter(*entrance, *exit);
    segment = {std::move(segment.path), transformed(segment.ray, warpOf(*entrance, *exit)),
               segment.to * warpScale(*entrance, *exit)};
  }
}

PortalPath tracePortals(const Geometry& geometry, const Id& space, const glm::dvec3& from, const glm::dvec3& to) {
  PortalPath path{space};
  if (from == to) return path;
  Ray ray{from, glm::normalize(to - from)};
  double remaining = glm::distance(from, to);
  for (int crossing = 0; crossing < 64; ++crossing) {
    PortalHit nearest{remaining};
    for (const glm::dvec3& offset :
         copiesAlong(geometry, {path, ray, 0, remaining}, geometry.contentBoundsOf(path.space))) {
      const Ray inCopy{ray.origin - offset, ray.direction};
      for (const Portal* portal : portalsAlong(geometry, path.space, inCopy, remaining)) {
        const auto distance = distanceToOpening(inCopy, *portal);
        if (!distance || *distance >= nearest.distance || (crossing > 0 && *distance < kEpsilon)) continue;
        if (geometry.effectiveExitOf(*portal)) nearest = {*distance, portal, offset};
      }
    }
    if (!nearest.portal) break;
    const Portal& exit = *geometry.effectiveExitOf(*nearest.portal);
    path = path.toCopy(nearest.offset);
    path.enter(*nearest.portal, exit);
    ray = transformed(Ray{ray.at(nearest.distance) - nearest.offset, ray.direction}, warpOf(*nearest.portal, exit));
    remaining = (remaining - nearest.distance) * warpScale(*nearest.portal, exit);
  }
  return path.toCopy(geometry.latticeOf(path.space).offsetAt(ray.at(remaining)));
}

}  // namespace limen::inline geometry
