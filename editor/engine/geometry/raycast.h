// Sight lines and paths, carried through the portals that they meet.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "editor/engine/geometry/geometry.h"

namespace limen::inline geometry {

struct Ray {
  glm::dvec3 origin{0};
  glm::dvec3 direction{0, 0, -1};  ///< of length 1

  glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

Ray transformed(const Ray& ray, const glm::dmat4& warp);

/// How far along the ray the plane lies, if it lies ahead.
std::optional<double> distanceTo(const Ray& ray, const Plane& plane);

/// Where something is seen from the viewer's space: through which portals, and so under which warp.
struct PortalPath {
  Id space;
  glm::dmat4 warp{1};
  std::vector<Id> portals;  ///< those entered, nearest first

  void enter(const Portal& entry, const Portal& exit);
};

/// The part of a sight line that runs in one space.
struct RaySegment {
  PortalPath passage;
  Ray ray;          ///< from the eye as it stands in that space, behind the exit
  double from = 0;  ///< distances along `ray`
  double to = std::numeric_limits<double>::infinity();
};

struct RayHit {
  Ref thing;  ///< an object, or a portal that does not open
  PortalPath passage;
  glm::dvec3 point{0};  ///< in the passage's space
  glm::dvec3 normal{0};
  Face face = Face::bare;
};

struct RaycastResult {
  std::vector<RaySegment> segments;  ///< never empty
  std::optional<RayHit> hit;
};

struct RaycastOptions {
  std::function<bool(const Ref&, const SpaceEntry&)> ignores;
  bool throughPortals = true;
  /// In the viewer's own space, see a room that the eye is outside of by its inner faces alone.
  bool cutAway = false;
  bool throughWindows = true;  ///< portals that are not passable
};

/// What the renderer shows along a ray: the fronts of surfaces, through portals to the level's depth limit.
RaycastResult raycast(const Geometry& geometry, const Id& space, const Ray& ray, const RaycastOptions& options = {});

/// The portals that a point passes on a straight move, walls or no walls.
PortalPath travel(const Geometry& geometry, const Id& space, const glm::dvec3& from, const glm::dvec3& to);

}  // namespace limen::inline geometry
