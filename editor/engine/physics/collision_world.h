// The scenery of a level that is played: its spaces, their solids, and the portals as travellers meet them.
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
  /// The opening, a hair wider than the portal's outline, so that a sill does not trip what slides over it.
  Polygon opening;
  Aabb bounds;

  const CollisionSpace* beyond = nullptr;  ///< null where it leads nowhere
  const Portal* exitPortal = nullptr;
  glm::dmat4 warp{1};
  glm::dmat4 unwarp{1};
  double scale = 1;
  Plane exit;  ///< beyond, facing the way that travellers leave
  /// The same doorway seen from beyond, where the exit does not itself lead back here: for what is half way out.
  const PortalSide* wayBack = nullptr;

  /// A point in the plane counts as in front of the portal.
  bool faces(const glm::dvec3& point) const {
    return isBack ? plane.distanceTo(point) > 0 : plane.distanceTo(point) >= 0;
  }
  /// Whether it is linked, and would keep a traveller of this scale within the limits.
  bool opensFor(double travellerScale) const;
  /// Whether some of the reach may lie in the opening, or in its rim.
  bool isWithin(const SweptBounds& reach) const;
  /// The plane through one edge of the opening, square to the opening and facing out of it.
  Plane side(std::size_t edge) const;

  /// A thin wire along one edge of the opening.
  const ConvexShape& rim(std::size_t edge) const;
  /// What fills the opening while it is closed.
  const ConvexShape& panel() const;

 private:
  mutable std::vector<ConvexShape> rim_;
  mutable ConvexShape panel_;
};

/// A space.
struct CollisionSpace {
  const Space* space = nullptr;
  std::size_t index = 0;
  std::vector<const PortalSide*> gates;
  Aabb bounds;  ///< of its objects and portals
};

class CollisionWorld {
 public:
  /// The geometry must outlive it. With `freezesBodies`, the level's bodies are scenery where they start.
  explicit CollisionWorld(const Geometry& geometry, bool freezesBodies = false);
  CollisionWorld(const CollisionWorld&) = delete;
  CollisionWorld& operator=(const CollisionWorld&) = delete;

  /// After the geometry has taken these changes to its objects and portals. Gates that are replaced stay valid.
  void follow(const Changes& changes);

  const Geometry& geometry() const { return geometry_; }
  const CollisionSpace& site(const Id& space) const { return sites_.at(space); }
  std::size_t siteCount() const { return sites_.size(); }

  /// The static hulls whose bounds reach into a box. Each is made when something first comes near it.
  std::vector<const ConvexShape*> hullsIn(const CollisionSpace& site, const Aabb& box) const;
  /// Those of one of the level's static objects; a mesh has its convex hull.
  const std::vector<ConvexShape>& hullsOf(const Object& object) const;

 private:
  const Portal* lasting(const Portal* portal);
  void addGates(const Portal& portal);
  const PortalSide& makeGate(const Portal& portal, const Portal* exit, bool isBack);
  void addSheets(const Object& mesh, const Aabb& box, std::vector<const ConvexShape*>& found) const;

  const Geometry& geometry_;
  bool freezesBodies_;
  Level first_;  // keeps what sites and gates point to
  Level last_;   // and what the hulls are found by
  std::map<Id, CollisionSpace> sites_;
  std::deque<PortalSide> gates_;
  std::map<Id, std::deque<Portal>> laterPortals_;
  /// By entry and exit, so that a rule that switches to and fro makes no more of them.
  std::map<std::pair<const Portal*, const Portal*>, std::vector<const PortalSide*>> gatesMade_;
  mutable std::unordered_map<const Object*, std::vector<ConvexShape>> hulls_;
  mutable std::map<std::pair<const Object*, std::uint32_t>, ConvexShape> sheets_;  // by triangle
};

}  // namespace limen::physics
