#include "editor/engine/physics/rigid_body_system.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kSleepSpeed = 2e-3;  // m/s at scale 1, for any point of the body
constexpr int kTicksBeforeSleep = kTicksPerSecond / 2;

bool isAtRest(const RigidBody& body) {
  const double linearSpeed = glm::length(body.velocity) + glm::length(body.pushOffset) / kTick;
  return linearSpeed / body.transform.scale + glm::length(body.angularVelocity) * glm::length(body.halfSize) <
         kSleepSpeed;
}

}  // namespace

std::vector<const Object*> bodiesOf(const Level& level) {
  std::vector<const Object*> objects;
  level.objects.forEach([&](const Object& object) {
    if (object.body && !object.cut) objects.push_back(&object);
  });
  std::ranges::sort(objects, {}, [&](const Object* object) { return level.objects.rank(object->id); });
  return objects;
}

RigidBodySystem::RigidBodySystem(const CollisionWorld& collisionWorld, BroadPhase& broadPhase,
                                 const std::vector<const Object*>& objects)
    : collisionWorld_(collisionWorld), broadPhase_(broadPhase) {
  std::map<std::tuple<const CsgResult*, const Model*, Collision>, SharedShapes> cache;
  bodies_.reserve(objects.size());
  for (const Object* object : objects) {
    const auto csg = collisionWorld.geometry().csgOf(*object);
    auto& localShapes = cache[{csg.get(), modelOf(*object), object->collision}];
    if (!localShapes) {
      // A body that is entirely cut away still needs a shape.
      std::vector<ConvexShape> shapes = localShapesOf(*object, csg->solids.empty() ? solidsOf(*object) : csg->solids);
      if (const glm::dvec3 centre = centreOfMass(*object); centre != glm::dvec3(0)) {
        for (ConvexShape& shape : shapes) transformShape(shape, poseOf(-centre, {}));
      }
      localShapes = std::make_shared<const std::vector<ConvexShape>>(std::move(shapes));
    }
    RigidBody& body = bodies_.emplace_back(makeBody(*object, collisionWorld, localShapes));
    broadPhase_.add(body);
    indices_[object->id] = body.index;
    updateShapes(body);
  }
}

void RigidBodySystem::tick() {
  for (RigidBody& body : bodies_) {
    if (!std::exchange(body.needsWake, false) || body.absent) continue;
    body.asleep = false;
    body.ticksAtRest = 0;
    updateShapes(body);
  }

  std::vector<bool> inIsland(bodies_.size());
  std::vector<bool> searched(bodies_.size() + 1);
  std::vector<Island> islands;
  for (RigidBody& body : bodies_) {
    if (!body.asleep && !inIsland[body.index]) islands.push_back(buildIsland(body, inIsland, searched));
  }
  for (Island& island : islands) solveIsland(island);
}

const RigidBody* RigidBodySystem::find(const Id& object) const {
  const auto found = indices_.find(object);
  return found == indices_.end() ? nullptr : &bodies_[found->second];
}

void RigidBodySystem::setAbsent(const Id& object, bool absent) {
  RigidBody& body = bodies_[indices_.at(object)];
  for (const CollisionRegion& region : body.regions) wake(*region.space, region.bounds.aabb());
  body.beginTick();
  body.asleep = body.absent = absent;
  updateShapes(body);
}

void RigidBodySystem::resetToStart(const Id& object, const glm::dvec3& offset) {
  RigidBody& body = bodies_[indices_.at(object)];
  RigidBody fresh = makeBody(*body.object, collisionWorld_, body.localShapes);
  fresh.transform.centre += offset;
  fresh.transform.crossings = body.transform.crossings;
  body.transform = fresh.transform;
  body.velocity = body.angularVelocity = {};
  body.cachedContacts.clear();
  body.ticksAtRest = 0;
  setAbsent(object, body.absent);
}

void RigidBodySystem::displace(const RigidBody& body, const glm::dvec3& step) {
  RigidBody& target = bodies_[body.index];
  sweepBody(target, collisionWorld_, step);
  target.needsWake = true;
  updateShapes(target);
}

void RigidBodySystem::restore(const RigidBody& body, const Traveller& saved) {
  static_cast<Traveller&>(bodies_[body.index]) = saved;
  updateShapes(bodies_[body.index]);
}

void RigidBodySystem::wake(const CollisionSpace& space, const Aabb& box) {
  const auto overlapsBox = [&](const CollisionRegion& region) {
    return region.space == &space && region.bounds.aabb().overlaps(box);
  };
  for (RigidBody& body : bodies_) body.needsWake = body.needsWake || std::ranges::any_of(body.regions, overlapsBox);
}

RigidBodySystem::Island RigidBodySystem::buildIsland(RigidBody& first, std::vector<bool>& inIsland,
                                                     std::vector<bool>& searched) {
  Island island{{&first}, {}};
  inIsland[first.index] = true;
  for (std::size_t next = 0; next < island.bodies.size(); ++next) {
    RigidBody& body = *island.bodies[next];
    searched[body.index] = true;
    collideWithStatic(body, collisionWorld_, island.contacts);
    for (const Neighbour& neighbour : broadPhase_.findNeighbours(body, body.regions, searched)) {
      const std::size_t oldCount = island.contacts.size();
      collideWithNeighbour(body, neighbour, island.contacts);
      RigidBody* other = island.contacts.size() > oldCount ? island.contacts.back().other : nullptr;
      if (!other || inIsland[other->index]) continue;
      inIsland[other->index] = true;
      island.bodies.push_back(other);
    }
  }
  return island;
}

void RigidBodySystem::solveIsland(Island& island) {
  solver_.solve(island.bodies, island.contacts);
  bool allAtRest = true;
  for (RigidBody* body : island.bodies) {
    body->cachedContacts.clear();
    body->ticksAtRest = isAtRest(*body) && !island.contacts.empty() ? body->ticksAtRest + 1 : 0;
    allAtRest = allAtRest && body->ticksAtRest >= kTicksBeforeSleep;
  }
  for (const Contact& contact : island.contacts) cacheImpulses(contact);
  // A body resting on the player must stay awake, to fall when the player leaves.
  const bool sleeps = allAtRest && std::ranges::none_of(island.contacts, &Contact::isWithPlayer);

  for (RigidBody* body : island.bodies) {
    body->beginTick();
    body->asleep = sleeps;
    if (sleeps) {
      body->velocity = body->angularVelocity = body->pushOffset = body->pushRotation = {};
    } else {
      integrate(*body, collisionWorld_);
    }
    updateShapes(*body);
  }
}

void RigidBodySystem::updateShapes(RigidBody& body) {
  if (body.absent) {
    body.shapes.clear();
    body.regions.clear();
  } else {
    body.shapes = *body.localShapes;
    const glm::dmat4 pose = body.transform.pose();
    for (ConvexShape& shape : body.shapes) transformShape(shape, pose);
    body.regions =
        regionsOf(body.transform, body.sweptBounds(body.transform, body.predictedStep(), body.contactMargin()));
  }
  broadPhase_.update(body);
}

}  // namespace limen::physics
