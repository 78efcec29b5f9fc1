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
/// The rim's offset from the outline, and its thickness, as a fraction of the portal's height.
constexpr double kRimFraction = 1e-3;

const glm::dmat4 kHalfTurn(glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1));

std::vector<glm::dvec2> offsetOutline(std::vector<glm::dvec2> outline, double margin) {
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  const std::size_t count = outline.size();
  const auto outward = [&](std::size_t edge) {
    const glm::dvec2 direction = glm::normalize(outline[(edge + 1) % count] - outline[edge]);
    return glm::dvec2(direction.y, -direction.x);
  };
  std::vector<glm::dvec2> wider(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    const glm::dvec2 before = outward((vertex + count - 1) % count);
    const glm::dvec2 after = outward(vertex);
    wider[vertex] = outline[vertex] + (before + after) * (margin / std::max(0.02, 1 + glm::dot(before, after)));
  }
  return wider;
}

Polygon widenedOpeningOf(const Portal& portal, bool isBack) {
  const glm::dmat4 pose = poseOf(portal);
  Polygon opening{Plane::through(portal.position, pose[2])};
  for (const glm::dvec2& vertex : offsetOutline(outlineOf(portal), kRimFraction * portal.size.y)) {
    opening.vertices.push_back(transformPoint(pose, {vertex, 0}));
  }
  return isBack ? flippedFace(opening) : opening;
}

/// Sets everything except the exit's space and plane. `exit` may be null.
void initSide(PortalSide& side, const Portal& portal, const Portal* exit, bool isBack, Polygon opening) {
  side.portal = &portal;
  side.isBack = isBack;
  side.pose = isBack ? poseOf(portal) * kHalfTurn : poseOf(portal);
  side.plane = opening.plane;
  side.opening = std::move(opening);
  for (const glm::dvec3& vertex : side.opening.vertices) side.bounds.include(vertex);
  if (!exit) return;
  side.exitPortal = exit;
  side.warp = warpOf(portal, *exit);
  side.inverseWarp = warpOf(*exit, portal);
  side.scale = warpScale(portal, *exit);
}

/// Whether stepping back into the exit undoes the crossing, wherever in the opening that was.
bool leadsBack(const PortalSide& side, const Portal& exit) {
  if (activeLinkOf(exit) != side.portal->id || !exit.passable || (side.isBack && !exit.twoSided)) return false;
  const Polygon opening = widenedOpeningOf(exit, side.isBack);
  return std::ranges::all_of(side.opening.vertices, [&](const glm::dvec3& vertex) {
    return projectsInside(opening, transformPoint(side.warp, vertex));
  });
}

double rimWidth(const PortalSide& side) { return std::max(kRimFraction * side.portal->size.y, 10 * kEpsilon); }

}  // namespace

bool PortalSide::isOpenFor(double travellerScale) const {
  const double after = travellerScale * scale;
  return exitSpace && after <= kMaxScale && after >= 1 / kMaxScale;
}

bool PortalSide::mayOverlap(const SweptBounds& swept) const {
  if (!bounds.grown(rimWidth(*this)).overlaps(swept.aabb())) return false;
  if (swept.support(plane.normal) < plane.offset || swept.support(-plane.normal) < -plane.offset) return false;
  for (std::size_t edge = 0; edge < opening.vertices.size(); ++edge) {
    const Plane outer = edgePlane(edge);
    if (-swept.support(-outer.normal) > outer.offset + rimWidth(*this)) return false;
  }
  return true;
}

Plane PortalSide::edgePlane(std::size_t edge) const {
  const glm::dvec3& from = opening.vertices[edge];
  const glm::dvec3& to = opening.vertices[(edge + 1) % opening.vertices.size()];
  return Plane::through(from, glm::normalize(glm::cross(to - from, plane.normal)));
}

const ConvexShape& PortalSide::rimShape(std::size_t edge) const {
  rimShapes_.resize(opening.vertices.size());
  if (rimShapes_[edge].vertices.empty()) {
    const glm::dvec3& from = opening.vertices[edge];
    const glm::dvec3& to = opening.vertices[(edge + 1) % opening.vertices.size()];
    const glm::dvec3 out = edgePlane(edge).normal * rimWidth(*this);
    rimShapes_[edge] = slabOf({to, from, from + out, to + out}, pose, rimWidth(*this));
  }
  return rimShapes_[edge];
}

const ConvexShape& PortalSide::closedShape() const {
  if (closedShape_.vertices.empty()) closedShape_ = slabOf(opening.vertices, pose, rimWidth(*this));
  return closedShape_;
}

CollisionWorld::CollisionWorld(const Geometry& geometry, bool freezesBodies)
    : geometry_(geometry), freezesBodies_(freezesBodies), initialLevel_(geometry.level()), level_(initialLevel_) {
  for (const Space* space : initialLevel_.spaces.inOrder()) {
    spaces_.emplace(space->id,
                    CollisionSpace{space->id, space->gravity, spaces_.size(), {}, geometry_.boundsOf(space->id)});
  }
  for (const Portal* portal : initialLevel_.portals.inOrder()) addSides(*portal);
}

void CollisionWorld::onLevelChanged(const Changes& changes) {
  const Level before = std::exchange(level_, geometry_.level());
  std::set<Id> spaces;
  std::set<Id> portals;
  for (const Ref& ref : changes) {
    if (ref.kind == Kind::portal) {
      portals.insert(ref.key);
      for (const Portal* portal : {before.portals.find(ref.key), level_.portals.find(ref.key)}) {
        if (portal) spaces.insert(portal->space);
      }
    } else if (ref.kind == Kind::object) {
      const Object* old = before.objects.find(ref.key);
      shapeCache_.erase(old);
      triangleCache_.erase(triangleCache_.lower_bound({old, 0}), triangleCache_.upper_bound({old, UINT32_MAX}));
      if (const Object* now = level_.objects.find(ref.key)) spaces_.at(now->space).bounds.include(boundsOf(*now));
    }
  }
  if (portals.empty()) return;
  level_.portals.forEach([&](const Portal& portal) {
    if (portals.contains(portal.link)) spaces.insert(portal.space);
  });
  for (const Id& space : spaces) {
    spaces_.at(space).sides.clear();
    for (const Portal* portal : geometry_.portalsOf(space)) addSides(*portal);
  }
}

/// Gives each distinct state of a portal one address, valid for the collision world's lifetime.
const Portal* CollisionWorld::internPortal(const Portal* portal) {
  if (!portal) return nullptr;
  if (const Portal* first = initialLevel_.portals.find(portal->id); first == portal || (first && *first == *portal))
    return first;
  std::deque<Portal>& states = portalStates_[portal->id];
  const auto known = std::ranges::find(states, *portal);
  return known == states.end() ? &states.emplace_back(*portal) : &*known;
}

void CollisionWorld::addSides(const Portal& portal) {
  const Portal* entrance = internPortal(&portal);
  const Portal* exit = portal.passable ? internPortal(activeExitOf(level_, portal)) : nullptr;
  std::vector<const PortalSide*>& sides = sideCache_[{entrance, exit}];
  if (sides.empty()) {
    sides.push_back(&makeSide(*entrance, exit, false));
    if (portal.twoSided) sides.push_back(&makeSide(*entrance, exit, true));
  }
  std::ranges::copy(sides, std::back_inserter(spaces_.at(portal.space).sides));
}

const PortalSide& CollisionWorld::makeSide(const Portal& portal, const Portal* exit, bool isBack) {
  CollisionSpace& space = spaces_.at(portal.space);
  PortalSide& side = sides_.emplace_back();
  initSide(side, portal, exit, isBack, widenedOpeningOf(portal, isBack));
  space.bounds.include(side.bounds);

  if (!exit) return side;
  side.exitSpace = &spaces_.at(exit->space);
  side.exitPlane = Plane::through(exit->position, frontOf(*exit));
  if (isBack) side.exitPlane = side.exitPlane.flipped();
  if (leadsBack(side, *exit)) return side;

  PortalSide& returnSide = sides_.emplace_back();
  side.returnSide = &returnSide;
  Polygon opening = transformed(side.opening, side.warp);
  opening.plane = side.exitPlane;
  std::ranges::reverse(opening.vertices);
  initSide(returnSide, *exit, &portal, isBack, std::move(opening));
  returnSide.exitSpace = &space;
  returnSide.exitPlane = side.plane;
  return side;
}

const std::vector<ConvexShape>& CollisionWorld::staticShapesOf(const Object& object) const {
  const auto [cached, isNew] = shapeCache_.try_emplace(&object);
  if (isNew) {
    cached->second = physics::localShapesOf(object, geometry_.csgOf(object)->solids);
    for (ConvexShape& shape : cached->second) transformShape(shape, poseOf(object));
  }
  return cached->second;
}

std::vector<const ConvexShape*> CollisionWorld::staticShapesIn(const CollisionSpace& space, const Aabb& box) const {
  std::vector<const ConvexShape*> found;
  for (const Object* object : geometry_.objectsIn(space.id, box)) {
    if (object->cut || (object->body && !freezesBodies_)) continue;
    if (modelOf(*object) && object->collision == Collision::mesh && !object->body) {
      addTriangles(*object, box, found);
      continue;
    }
    for (const ConvexShape& shape : staticShapesOf(*object)) {
      if (shape.bounds.overlaps(box)) found.push_back(&shape);
    }
  }
  return found;
}

void CollisionWorld::addTriangles(const Object& mesh, const Aabb& box, std::vector<const ConvexShape*>& found) const {
  const glm::dmat4 pose = poseOf(mesh);
  for (const std::uint32_t index : trianglesIn(mesh, transformed(box.grown(kFlushTolerance), glm::inverse(pose)))) {
    const auto [cached, isNew] = triangleCache_.try_emplace({&mesh, index});
    if (isNew) {
      const Polygon triangle = triangleOf(mesh, index);
      if (!triangle.vertices.empty()) cached->second = triangleShapeOf(transformed(triangle, pose));
    }
    if (cached->second.bounds.overlaps(box)) found.push_back(&cached->second);
  }
}

}  // namespace limen::physics
