#include "editor/engine/physics/collision_world.h"

#include <set>

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kMaxScale = 64 * (1 + 1e-9);
/// How far the rim lies outside the outline, and how thick it is, as a share of the portal's height.
constexpr double kRimShare = 1e-3;

const glm::dmat4 kHalfTurn(glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1));

std::vector<glm::dvec2> widened(std::vector<glm::dvec2> outline, double margin) {
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  const std::size_t count = outline.size();
  const auto outward = [&](std::size_t edge) {
    const glm::dvec2 along = glm::normalize(outline[(edge + 1) % count] - outline[edge]);
    return glm::dvec2(along.y, -along.x);
  };
  std::vector<glm::dvec2> wider(count);
  for (std::size_t corner = 0; corner < count; ++corner) {
    const glm::dvec2 before = outward((corner + count - 1) % count);
    const glm::dvec2 after = outward(corner);
    wider[corner] = outline[corner] + (before + after) * (margin / std::max(0.02, 1 + glm::dot(before, after)));
  }
  return wider;
}

Polygon openingFor(const Portal& portal, bool isBack) {
  const glm::dmat4 pose = poseOf(portal);
  Polygon opening{Plane::through(portal.position, pose[2])};
  for (const glm::dvec2& corner : widened(outlineOf(portal), kRimShare * portal.size.y)) {
    opening.corners.push_back(transformPoint(pose, {corner, 0}));
  }
  if (!isBack) return opening;
  return turnedOver(std::move(opening));
}

void setOpening(PortalSide& gate, Polygon opening) {
  gate.plane = opening.plane;
  gate.opening = std::move(opening);
  for (const glm::dvec3& corner : gate.opening.corners) gate.bounds.include(corner);
}

/// Whether stepping back into the exit undoes the crossing, wherever in the opening that was.
bool leadsBack(const PortalSide& gate, const Portal& exit) {
  if (presentLinkOf(exit) != gate.portal->id || !exit.passable || (gate.isBack && !exit.twoSided)) return false;
  const Polygon opening = openingFor(exit, gate.isBack);
  return std::ranges::all_of(gate.opening.corners, [&](const glm::dvec3& corner) {
    return covers(opening, transformPoint(gate.warp, corner));
  });
}

double rimWidth(const PortalSide& gate) { return std::max(kRimShare * gate.portal->size.y, 10 * kEpsilon); }

glm::dvec2 inPlaneOf(const PortalSide& gate, const glm::dvec3& point) {
  return (point - glm::dvec3(gate.pose[3])) * glm::dmat3(gate.pose);
}

ConvexShape sheetBehind(const PortalSide& gate, const std::vector<glm::dvec2>& outline) {
  return hullOf(transformed(prism(outline, -rimWidth(gate), 0), gate.pose));
}

}  // namespace

bool PortalSide::opensFor(double travellerScale) const {
  const double after = travellerScale * scale;
  return beyond && after <= kMaxScale && after >= 1 / kMaxScale;
}

bool PortalSide::isWithin(const SweptBounds& reach) const {
  if (!bounds.grown(rimWidth(*this)).overlaps(reach.bounds())) return false;
  if (reach.extent(plane.normal) < plane.offset || reach.extent(-plane.normal) < -plane.offset) return false;
  for (std::size_t edge = 0; edge < opening.corners.size(); ++edge) {
    const Plane outer = side(edge);
    if (-reach.extent(-outer.normal) > outer.offset + rimWidth(*this)) return false;
  }
  return true;
}

Plane PortalSide::side(std::size_t edge) const {
  const glm::dvec3& from = opening.corners[edge];
  const glm::dvec3& to = opening.corners[(edge + 1) % opening.corners.size()];
  return Plane::through(from, glm::normalize(glm::cross(to - from, plane.normal)));
}

const ConvexShape& PortalSide::rim(std::size_t edge) const {
  rim_.resize(opening.corners.size());
  if (rim_[edge].corners.empty()) {
    const glm::dvec3& from = opening.corners[edge];
    const glm::dvec3& to = opening.corners[(edge + 1) % opening.corners.size()];
    const glm::dvec3 out = side(edge).normal * rimWidth(*this);
    rim_[edge] = sheetBehind(*this, {inPlaneOf(*this, to), inPlaneOf(*this, from), inPlaneOf(*this, from + out),
                                     inPlaneOf(*this, to + out)});
  }
  return rim_[edge];
}

const ConvexShape& PortalSide::panel() const {
  if (panel_.corners.empty()) {
    std::vector<glm::dvec2> outline;
    outline.reserve(opening.corners.size());
    for (const glm::dvec3& corner : opening.corners) outline.push_back(inPlaneOf(*this, corner));
    panel_ = sheetBehind(*this, outline);
  }
  return panel_;
}

CollisionWorld::CollisionWorld(const Geometry& geometry, bool freezesBodies)
    : geometry_(geometry), freezesBodies_(freezesBodies), first_(geometry.level()), last_(first_) {
  for (const Space* space : first_.spaces.inOrder()) {
    sites_.emplace(space->id, CollisionSpace{space, sites_.size(), {}, geometry_.boundsOf(space->id)});
  }
  for (const Portal* portal : first_.portals.inOrder()) addGates(*portal);
}

void CollisionWorld::follow(const Changes& changes) {
  const Level before = std::exchange(last_, geometry_.level());
  std::set<Id> spaces;
  std::set<Id> portals;
  for (const Ref& ref : changes) {
    if (ref.kind == Kind::portal) {
      portals.insert(ref.key);
      for (const Portal* portal : {before.portals.find(ref.key), last_.portals.find(ref.key)}) {
        if (portal) spaces.insert(portal->space);
      }
    } else if (ref.kind == Kind::object) {
      const Object* old = before.objects.find(ref.key);
      hulls_.erase(old);
      sheets_.erase(sheets_.lower_bound({old, 0}), sheets_.upper_bound({old, UINT32_MAX}));
      if (const Object* now = last_.objects.find(ref.key)) sites_.at(now->space).bounds.include(boundsOf(*now));
    }
  }
  if (portals.empty()) return;
  last_.portals.forEach([&](const Portal& portal) {
    if (portals.contains(portal.link)) spaces.insert(portal.space);
  });
  for (const Id& space : spaces) {
    sites_.at(space).gates.clear();
    for (const Portal* portal : geometry_.portalsOf(space)) addGates(*portal);
  }
}

/// One address for each state of a portal, for as long as the stage lasts.
const Portal* CollisionWorld::lasting(const Portal* portal) {
  if (!portal) return nullptr;
  if (const Portal* first = first_.portals.find(portal->id); first == portal || (first && *first == *portal))
    return first;
  std::deque<Portal>& states = laterPortals_[portal->id];
  const auto known = std::ranges::find(states, *portal);
  return known == states.end() ? &states.emplace_back(*portal) : &*known;
}

void CollisionWorld::addGates(const Portal& portal) {
  const Portal* entry = lasting(&portal);
  const Portal* exit = portal.passable ? lasting(presentExitOf(last_, portal)) : nullptr;
  std::vector<const PortalSide*>& gates = gatesMade_[{entry, exit}];
  if (gates.empty()) {
    gates.push_back(&makeGate(*entry, exit, false));
    if (portal.twoSided) gates.push_back(&makeGate(*entry, exit, true));
  }
  std::ranges::copy(gates, std::back_inserter(sites_.at(portal.space).gates));
}

const PortalSide& CollisionWorld::makeGate(const Portal& portal, const Portal* exit, bool isBack) {
  CollisionSpace& site = sites_.at(portal.space);
  PortalSide& gate = gates_.emplace_back();
  gate.portal = &portal;
  gate.isBack = isBack;
  gate.pose = isBack ? poseOf(portal) * kHalfTurn : poseOf(portal);
  setOpening(gate, openingFor(portal, isBack));
  site.bounds.include(gate.bounds);

  if (!exit) return gate;
  gate.beyond = &sites_.at(exit->space);
  gate.exitPortal = exit;
  gate.warp = warpOf(portal, *exit);
  gate.unwarp = warpOf(*exit, portal);
  gate.scale = warpScale(portal, *exit);
  gate.exit = Plane::through(exit->position, frontOf(*exit));
  if (isBack) gate.exit = gate.exit.flipped();
  if (leadsBack(gate, *exit)) return gate;

  PortalSide& wayBack = gates_.emplace_back();
  gate.wayBack = &wayBack;
  wayBack.portal = exit;
  wayBack.isBack = isBack;
  wayBack.pose = isBack ? poseOf(*exit) * kHalfTurn : poseOf(*exit);
  Polygon opening = transformed(gate.opening, gate.warp);
  opening.plane = gate.exit;
  std::ranges::reverse(opening.corners);
  setOpening(wayBack, std::move(opening));
  wayBack.beyond = &site;
  wayBack.exitPortal = &portal;
  wayBack.warp = gate.unwarp;
  wayBack.unwarp = gate.warp;
  wayBack.scale = warpScale(*exit, portal);
  wayBack.exit = gate.plane;
  return gate;
}

const std::vector<ConvexShape>& CollisionWorld::hullsOf(const Object& object) const {
  const auto [entry, isNew] = hulls_.try_emplace(&object);
  if (isNew) {
    entry->second = physics::hullsOf(object, geometry_.csgOf(object)->solids);
    for (ConvexShape& hull : entry->second) carry(hull, poseOf(object));
  }
  return entry->second;
}

std::vector<const ConvexShape*> CollisionWorld::hullsIn(const CollisionSpace& site, const Aabb& box) const {
  std::vector<const ConvexShape*> found;
  for (const Object* object : geometry_.objectsIn(site.space->id, box)) {
    if (object->cut || (object->body && !freezesBodies_)) continue;
    if (modelOf(*object) && object->collision == Collision::mesh && !object->body) {
      addSheets(*object, box, found);
      continue;
    }
    for (const ConvexShape& hull : hullsOf(*object)) {
      if (hull.bounds.overlaps(box)) found.push_back(&hull);
    }
  }
  return found;
}

void CollisionWorld::addSheets(const Object& mesh, const Aabb& box, std::vector<const ConvexShape*>& found) const {
  const glm::dmat4 pose = poseOf(mesh);
  for (const std::uint32_t number : trianglesIn(mesh, transformed(box.grown(kFlushTolerance), glm::inverse(pose)))) {
    const auto [entry, isNew] = sheets_.try_emplace({&mesh, number});
    if (isNew) {
      const Polygon triangle = triangleOf(mesh, number);
      if (!triangle.corners.empty()) entry->second = sheetOf(transformed(triangle, pose));
    }
    if (entry->second.bounds.overlaps(box)) found.push_back(&entry->second);
  }
}

}  // namespace limen::physics
