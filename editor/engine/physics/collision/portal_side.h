// A portal as travellers meet it: an opening with a rim and a warp, which may move.
#pragma once

#include <map>

#include "editor/engine/level/level.h"
#include "editor/engine/physics/collision/convex_shape.h"
#include "editor/engine/physics/kinematic_body.h"

namespace limen::physics {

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

  const KinematicBody* body = nullptr;  ///< that carries it, if any
  const KinematicBody* exitBody = nullptr;
  std::optional<glm::dmat4> motion;    ///< its own, in one tick; see KinematicBody::motion
  std::optional<glm::dmat4> nextWarp;  ///< one tick later, if either end moves

  /// In a space that wraps, a traveller meets the nearest copy of each side. A copy's address stays the same.
  const PortalSide* copyNear(const Lattice& lattice, const glm::dvec3& point) const;
  /// The side that it is a copy of, or else itself.
  const PortalSide* original() const { return original_ ? original_ : this; }
  const glm::dvec3& cellOffset() const { return cellOffset_; }

  /// Moves it and its exit to where their bodies are, at `alpha` between the last two ticks.
  void followBodies(double alpha = 1);
  /// The furthest that the two ends move a point of the opening relative to what is beyond it, in one tick.
  double maxStep() const { return maxStep_; }

  /// A point in the plane counts as in front of the portal.
  bool faces(const glm::dvec3& point) const {
    return isBack ? plane.distanceTo(point) > 0 : plane.distanceTo(point) >= 0;
  }
  /// Whether it is linked, and would keep a traveller of this scale within the limits.
  bool isOpenFor(double travellerScale) const;
  /// Conservative tests against the opening and its rim. The first is coarser and quicker.
  bool isNear(const Aabb& box) const;
  bool mayOverlap(const SweptBounds& swept) const;
  /// The plane through one edge of the opening, perpendicular to the opening and facing outward.
  Plane edgePlane(std::size_t edge) const;

  /// A thin bar along one edge of the opening.
  const ConvexShape& rimShape(std::size_t edge) const;
  /// The slab that fills the opening while the portal is closed.
  const ConvexShape& closedShape() const;

 private:
  PortalSide copyAt(const glm::dvec3& offset) const;
  void moveWithBodies(double alpha);

  const PortalSide* original_ = nullptr;
  glm::dvec3 cellOffset_{0};
  mutable std::map<std::array<double, 3>, std::shared_ptr<PortalSide>> copies_;  // by offset
  std::shared_ptr<const PortalSide> atRest_;                                     // made when it first moves
  double maxStep_ = 0;
  mutable std::vector<ConvexShape> rimShapes_;
  mutable ConvexShape closedShape_;
};

/// `exit` may be null. The side's `exitSpace` and `returnSide` are left to the caller.
PortalSide makeSide(const Portal& portal, const Portal* exit, bool isBack);
/// Whether stepping back into the exit undoes the crossing, wherever in the opening that was.
bool leadsBack(const PortalSide& side);
/// The same, for the side's `returnSide`.
PortalSide makeReturnSide(const PortalSide& side);

}  // namespace limen::physics
