// Raycasts and straight moves through portals.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "editor/engine/geometry/geometry.h"

namespace limen::inline geometry {

struct Ray {
  glm::dvec3 origin{0};
  glm::dvec3 direction{0, 0, -1};  ///< unit length

  glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

Ray transformed(const Ray& ray, const glm::dmat4& warp);

/// Nothing if the plane is behind the ray or parallel to it.
std::optional<double> distanceTo(const Ray& ray, const Plane& plane);

/// A chain of portals from the viewer's space, with the space that it ends in and the combined warp. In a space
/// that wraps, the warp also tells which copy is meant: it takes that copy to the entries themselves.
struct PortalPath {
  Id space;
  glm::dmat4 warp{1};
  std::vector<Id> portals;  ///< the entrance portals, nearest first

  void enter(const Portal& entrance, const Portal& exit);
  /// The path to the copy of its space at this offset.
  PortalPath toCopy(const glm::dvec3& offset) const;
};

/// The part of a ray that runs in one space.
struct RaySegment {
  PortalPath path;
  Ray ray;          ///< warped into that space, so its origin is behind the exit portal
  double from = 0;  ///< distances along `ray`
  double to = std::numeric_limits<double>::infinity();

  /// The same segment, as it passes the copy of its space at this offset.
  RaySegment inCopy(const glm::dvec3& offset) const {
    return {path.toCopy(offset), {ray.origin - offset, ray.direction}, from, to};
  }
};

struct RayHit {
  Ref entry;  ///< an object, or a portal that the ray does not pass
  PortalPath path;
  glm::dvec3 point{0};  ///< in the path's space
  glm::dvec3 normal{0};
  Face face = Face::exposed;
  bool isCurved = false;
};

struct RaycastResult {
  std::vector<RaySegment> segments;  ///< never empty
  std::optional<RayHit> hit;
};

struct RaycastOptions {
  std::function<bool(const Ref&, const SpaceEntry&)> ignores;
  bool throughPortals = true;
  /// In the starting space, hit only the inner faces of a room that the origin is outside of.
  bool cutAway = false;
  bool throughImpassable = true;  ///< whether the ray enters portals that travellers cannot
  bool isPhysical = false;        ///< hits the objects that are solid, instead of those that are visible
  bool isOrthographic = false;    ///< hits the copies of a wrapping space that an orthographic view shows
};

/// Hits what the renderer would show: front faces, through portals up to the level's depth limit.
RaycastResult raycast(const Geometry& geometry, const Id& space, const Ray& ray, const RaycastOptions& options = {});

/// The offsets of the copies that are seen from the start of a segment, and whose `contents` it passes. Roughly nearest
/// first. For a space that does not wrap it is always the one offset zero.
std::vector<glm::dvec3> copiesAlong(const Geometry& geometry, const RaySegment& segment, const Aabb& contents,
                                    const RaycastOptions& options = {});

/// The portals that a point crosses on a straight move, ignoring walls and mirrors. The path's warp takes the end of
/// the move into the home cell.
PortalPath tracePortals(const Geometry& geometry, const Id& space, const glm::dvec3& from, const glm::dvec3& to);

}  // namespace limen::inline geometry
