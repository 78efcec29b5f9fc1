#include "editor/engine/physics/collision/collision_world.h"

#include <set>
#include <span>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {

CollisionWorld::CollisionWorld(const Geometry& geometry, bool freezesBodies)
    : geometry_(geometry), freezesBodies_(freezesBodies), initialLevel_(geometry.level()), level_(initialLevel_) {
  for (const Space* space : initialLevel_.spaces.inOrder()) {
    spaces_.emplace(
        space->id,
        CollisionSpace{
            space->id, space->gravity, spaces_.size(), {}, geometry_.boundsOf(space->id), 0, latticeOf(*space)});
  }
  for (const Volume* volume : initialLevel_.volumes.inOrder()) {
    if (volume->gravity) spaces_.at(volume->space).gravityVolumes.emplace_back(*volume);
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
      objects_.erase(before.objects.find(ref.key));
      onObjectChanged(ref.key);
      if (const Object* now = geometry_.findObject(ref.key)) spaces_.at(now->space).bounds.include(boundsOf(*now));
    }
  }
  if (portals.empty()) return;
  level_.portals.forEach([&](const Portal& portal) {
    if (portals.contains(portal.link)) spaces.insert(portal.space);
  });
  for (const Id& space : spaces) {
    spaces_.at(space).sides.clear();
    for (const Portal* portal : geometry_.portalsOf(space)) addSides(*level_.portals.find(portal->id));
  }
  movingSides_.reset();
  if (hasKinematicBodies()) followKinematicBodies();
}

void CollisionWorld::onObjectChanged(const Id& object) {
  objects_.erase(geometry_.findObject(object));
  // A moving cut makes a new CSG result in each tick, so drop the unused ones.
  if (localShapes_.size() > 2 * level_.objects.size())
    std::erase_if(localShapes_, [](const auto& pair) { return std::get<0>(pair.first).use_count() == 1; });
}

KinematicBody& CollisionWorld::addKinematicBody(const Id& space) {
  return kinematicBodies_.emplace_back(KinematicBody{kinematicBodies_.size(), &spaces_.at(space)});
}

const KinematicBody* CollisionWorld::kinematicBodyOf(const Ref& entry) const {
  const auto found = attachments_.find(entry);
  return found == attachments_.end() ? nullptr : found->second;
}

void CollisionWorld::followKinematicBodies() {
  for (auto& [id, space] : spaces_) space.maxStep = 0;
  for (const KinematicBody& body : kinematicBodies_) {
    if (!body.motion) continue;
    CollisionSpace& space = spaces_.at(body.space->id);
    space.maxStep = std::max(space.maxStep, body.maxStepIn(transformed(body.restBounds, body.pose)));
    space.bounds.include(body.sweptBounds());
  }
  if (!movingSides_) findMovingSides();
  for (PortalSide* side : *movingSides_) side->followBodies();
}

void CollisionWorld::interpolateSides(double alpha) {
  for (PortalSide* side : movingSides_.value_or(std::vector<PortalSide*>())) {
    if (side->motion || side->nextWarp) side->followBodies(alpha);
  }
}

void CollisionWorld::findMovingSides() {
  movingSides_.emplace();
  std::set<const PortalSide*> inUse;
  for (const auto& [id, space] : spaces_) inUse.insert(space.sides.begin(), space.sides.end());
  for (const auto& [ends, sides] : sideCache_) {
    if (!inUse.contains(sides.front())) continue;
    for (PortalSide* side : sides) {
      side->body = kinematicBodyOf(refOf(*side->portal));
      side->exitBody = side->exitPortal ? kinematicBodyOf(refOf(*side->exitPortal)) : nullptr;
      if (side->body || side->exitBody) movingSides_->push_back(side);
    }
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
  std::vector<PortalSide*>& sides = sideCache_[{entrance, exit}];
  if (sides.empty()) {
    addSide(*entrance, exit, false, sides);
    if (portal.twoSided || portal.isMirror) addSide(*entrance, exit, true, sides);
  }
  for (std::size_t index = 0; index < sides.size(); index += sides[index]->returnSide ? 2 : 1)
    spaces_.at(portal.space).sides.push_back(sides[index]);
}

/// Appends the side, and then its return side if it needs one.
void CollisionWorld::addSide(const Portal& portal, const Portal* exit, bool isBack, std::vector<PortalSide*>& sides) {
  CollisionSpace& space = spaces_.at(portal.space);
  PortalSide& side = *sides.emplace_back(&sides_.emplace_back(makeSide(portal, exit, isBack)));
  space.bounds.include(side.bounds);
  if (!exit) return;
  side.exitSpace = &spaces_.at(exit->space);
  if (leadsBack(side)) return;
  side.returnSide = sides.emplace_back(&sides_.emplace_back(makeReturnSide(side)));
  sides.back()->exitSpace = &space;
}

SharedShapes CollisionWorld::localShapesOf(const Object& object) const {
  const std::shared_ptr<const CsgResult> csg = geometry_.csgOf(object);
  SharedShapes& shapes = localShapes_[{csg, modelOf(object), object.collision(), object.body().has_value()}];
  if (shapes) return shapes;
  // A body that is entirely cut away still needs a shape.
  const bool isCutAway = object.body() && csg->solids.empty();
  return shapes = std::make_shared<const std::vector<ConvexShape>>(
             convexShapesOf(object, isCutAway ? solidsOf(object) : csg->solids));
}

CollisionWorld::CachedObject& CollisionWorld::cacheOf(const Object& object, bool needsShapes) const {
  const auto [found, isNew] = objects_.try_emplace(&object);
  CachedObject& cached = found->second;
  if (isNew) cached.body = kinematicBodyOf(refOf(object));
  if (needsShapes && !cached.localShapes) {
    cached.localShapes = localShapesOf(object);
    cached.shapes = *cached.localShapes;
    for (ConvexShape& shape : cached.shapes) transformShape(shape, poseOf(object));
  }
  return cached;
}

std::vector<WorldShape> CollisionWorld::shapesIn(const CollisionSpace& space, const Aabb& box) const {
  std::vector<WorldShape> found;
  space.lattice.forEachOverlap(space.bounds, box.grown(space.maxStep), [&](const glm::dvec3& offset) {
    const std::size_t first = found.size();
    addShapesIn(space, box.moved(-offset), found);
    for (WorldShape& shape : std::span(found).subspan(first)) shape.cellOffset = offset;
  });
  return found;
}

void CollisionWorld::addShapesIn(const CollisionSpace& space, const Aabb& box, std::vector<WorldShape>& found) const {
  const Aabb reach = box.grown(space.maxStep);
  for (const Object* object : geometry_.objectsIn(space.id, reach)) {
    if (object->cut() || !object->isSolid() || (object->body() && !freezesBodies_)) continue;
    const bool hasTriangles = modelOf(*object) && object->collision() == Collision::mesh && !object->body();
    const CachedObject& cached = cacheOf(*object, !hasTriangles);
    const Aabb nearby = cached.body ? box.grown(cached.body->maxStepIn(reach)) : box;
    if (hasTriangles) {
      addTriangles(*object, nearby, found);
      continue;
    }
    for (const ConvexShape& shape : cached.shapes) {
      if (shape.bounds.overlaps(nearby)) found.push_back({&shape, cached.body});
    }
  }
}

void CollisionWorld::addTriangles(const Object& mesh, const Aabb& box, std::vector<WorldShape>& found) const {
  const glm::dmat4 pose = poseOf(mesh);
  CachedObject& cached = cacheOf(mesh, false);
  for (const std::uint32_t index : trianglesIn(mesh, transformed(box.grown(kFlushTolerance), glm::inverse(pose)))) {
    const auto [shape, isNew] = cached.triangles.try_emplace(index);
    if (isNew) {
      const Polygon triangle = triangleOf(mesh, index);
      if (!triangle.vertices.empty()) shape->second = triangleShapeOf(transformed(triangle, pose));
    }
    if (shape->second.bounds.overlaps(box)) found.push_back({&shape->second, cached.body});
  }
}

}  // namespace limen::physics
