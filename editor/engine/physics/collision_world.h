// The static collision data of a level in play: its spaces, their shapes and the sides of their portals.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "editor/engine/geometry/geometry.h"
#include "editor/engine/physics/convex_shape.h"

namespace limen::physics {

struct CollisionSpace;

/// One side of a portal. A two-sided portal has two.
struct PortalSide {
  const Portal* portal = nullptr;
  bool isBack = false;
  glm::dmat4 pose{1};  ///< +Z points to the side that it is entered from
  Plane plane;
  /// Slightly wider than the portal's outline, so that a shape sliding over the sill does not catch on it.
  Polygon opening;
  Aabb bounds;

  const CollisionSpace* exitSpace = nullptr;  ///< null if unlinked, closed or not passable
  const Portal* exitPortal = nullptr;
  glm::dmat4 warp{1};
  glm::dmat4 inverseWarp{1};
  double scale = 1;
  Plane exitPlane;  ///< in the exit space, facing the way travellers leave
  /// The same opening seen from the exit space, for travellers half way out. Null if the exit itself leads back here.
  const PortalSide* returnSide = nullptr;

  /// A point in the plane counts as in front of the portal.
  bool faces(const glm::dvec3& point) const {
    return isBack ? plane.distanceTo(point) > 0 : plane.distanceTo(point) >= 0;
  }
  /// Whether it is linked, and would keep a traveller of this scale within the limits.
  bool isOpenFor(double travellerScale) const;
  /// Conservative test against the opening and its rim.
  bool mayOverlap(const SweptBounds& swept) const;
  /// The plane through one edge of the opening, perpendicular to the opening and facing outward.
  Plane edgePlane(std::size_t edge) const;

  /// A thin bar along one edge of the opening.
  const ConvexShape& rimShape(std::size_t edge) const;
  /// The slab that fills the opening while the portal is closed.
  const ConvexShape& closedShape() const;

 private:
  mutable std::vector<ConvexShape> rimShapes_;
  mutable ConvexShape closedShape_;
};

struct CollisionSpace {
  Id id;
  glm::dvec3 gravity{0};
  std::size_t index = 0;
  std::vector<const PortalSide*> sides;
  Aabb bounds;  ///< of its objects and portals
};

class CollisionWorld {
 public:
  /// The geometry must outlive it. With `freezesBodies`, the level's bodies are static at their starting poses.
  explicit CollisionWorld(const Geometry& geometry, bool freezesBodies = false);
  CollisionWorld(const CollisionWorld&) = delete;
  CollisionWorld& operator=(const CollisionWorld&) = delete;

  /// Call after the geometry has applied these changes to objects and portals. Replaced sides stay valid.
  void onLevelChanged(const Changes& changes);

  const Geometry& geometry() const { return geometry_; }
  const CollisionSpace& space(const Id& id) const { return spaces_.at(id); }
  std::size_t spaceCount() const { return spaces_.size(); }

  /// The static shapes whose bounds overlap a box. They are built on first use.
  std::vector<const ConvexShape*> staticShapesIn(const CollisionSpace& space, const Aabb& box) const;
  /// In space coordinates. A mesh gives its convex hull.
  const std::vector<ConvexShape>& staticShapesOf(const Object& object) const;

 private:
  const Portal* internPortal(const Portal* portal);
  void addSides(const Portal& portal);
  const PortalSide& makeSide(const Portal& portal, const Portal* exit, bool isBack);
  void addTriangles(const Object& mesh, const Aabb& box, std::vector<const ConvexShape*>& found) const;

  const Geometry& geometry_;
  bool freezesBodies_;
  Level initialLevel_;  // keeps alive the portals that sides point to
  Level level_;         // keeps alive the objects that key the caches
  std::map<Id, CollisionSpace> spaces_;
  std::deque<PortalSide> sides_;
  std::map<Id, std::deque<Portal>> portalStates_;  // other than the initial ones
  /// By entrance and exit portal, so that a rule that toggles a link reuses its sides.
  std::map<std::pair<const Portal*, const Portal*>, std::vector<const PortalSide*>> sideCache_;
  mutable std::unordered_map<const Object*, std::vector<ConvexShape>> shapeCache_;
  mutable std::map<std::pair<const Object*, std::uint32_t>, ConvexShape> triangleCache_;  // by triangle
};

}  // namespace limen::physics
