#include "editor/engine/physics/dynamics/rigid_body_system.h"

#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/rules/walks.h"
#include "editor/engine/physics/dynamics/crush_detection.h"

namespace limen::physics {
namespace {

constexpr double kSleepSpeed = 2e-3;  // m/s at scale 1, for any point of the body
constexpr int kTicksBeforeSleep = kTicksPerSecond / 2;
constexpr std::size_t kNoIsland = SIZE_MAX;

bool isAtRest(const RigidBody& body) {
  const SolvedMotion& solved = body.solved;
  const double linearSpeed = glm::length(solved.velocity) + glm::length(solved.pushOffset) / kTick;
  return linearSpeed / body.transform.scale + glm::length(solved.angularVelocity) * glm::length(body.shape->halfSize) <
         kSleepSpeed;
}

void updateShapesAndRegions(RigidBody& body) {
  if (body.absent) {
    body.shapes.clear();
    body.regions.clear();
    return;
  }
  body.shapes = body.shape->shapes;
  const glm::dmat4 pose = body.transform.pose();
  for (ConvexShape& shape : body.shapes) transformShape(shape, pose);
  body.regions = regionsOf(body.transform,
                           body.sweptBounds(body.transform, body.predictedVelocity() * kTick, body.contactMargin()));
}

/// Its object keeps its pose and its velocity, and so its centre of mass moves.
void setShape(RigidBody& body, BodyShape shape) {
  const glm::dvec3 shift = body.shape->origin - shape.origin;
  const glm::dvec3 offset = transformVector(body.transform.pose(), shift);
  body.transform.centre += offset;
  body.velocity += glm::cross(body.angularVelocity, offset);
  if (body.hinge) body.hinge->localFrame = translation(-shift) * body.hinge->localFrame;
  body.shape = std::make_shared<const BodyShape>(std::move(shape));
  body.cachedContacts.clear();
}

void changeBody(RigidBody& body, const CollisionWorld& collisionWorld, const BodyChange& change) {
  if (change.presentParts) setShape(body, bodyShapeOf(collisionWorld, *body.object, *change.presentParts));
  if (change.displacement) placeBody(body, collisionWorld, *change.displacement);
  if (!change.anchorMotion) return;
  // One that has swung through a portal goes back to an angle of 0 first.
  if (!body.hinge->sides.empty()) {
    placeBody(body, collisionWorld,
              body.hinge->restFrame * glm::inverse(poseOf(*body.object) * hingeFrameOf(*body.object)));
  }
  const glm::dmat3 rotation = rotationOf(*change.anchorMotion);
  body.transform.centre = transformPoint(*change.anchorMotion, body.transform.centre);
  body.transform.rotation = glm::normalize(glm::quat_cast(rotation) * body.transform.rotation);
  body.velocity = rotation * body.velocity;
  body.angularVelocity = rotation * body.angularVelocity;
}

}  // namespace

RigidBodySystem::RigidBodySystem(const CollisionWorld& collisionWorld, BroadPhase& broadPhase,
                                 const std::vector<BodySource>& sources)
    : collisionWorld_(collisionWorld), broadPhase_(broadPhase), bodies_(sources.size()) {
  std::map<SharedShapes, std::shared_ptr<const BodyShape>> cache;
  for (const BodySource& source : sources) {
    const Object& object = *source.object;
    RigidBody& body = bodies_[indices_.size()];
    broadPhase_.add(body);
    indices_[object.id] = body.index;
    body.object = &object;
    body.parts = source.parts;
    std::shared_ptr<const BodyShape>& shape =
        source.parts.empty() ? cache[collisionWorld.localShapesOf(object)] : body.shape;
    if (!shape) shape = std::make_shared<const BodyShape>(bodyShapeOf(collisionWorld, object, source.presentParts));
    body.shape = shape;
    body.material = *object.body();
    body.mass = object.body()->mass;
    body.transform.ownPortals = source.ownPortals;
    placeBody(body, collisionWorld, glm::dmat4(1));
    body.velocity = object.body()->velocity;
    body.asleep = body.absent = source.isAbsent;
    updateShapes(body);
  }
}

std::vector<Crush> RigidBodySystem::solve(CharacterProxy* character) {
  for (RigidBody& body : bodies_) {
    if (!std::exchange(body.needsWake, false) || body.absent) continue;
    body.asleep = false;
    body.ticksAtRest = 0;
    updateShapes(body);
  }

  character_ = character;
  islands_.clear();
  memberIndices_.assign(bodies_.size() + 1, kNoIsland);
  std::vector<bool> searched(bodies_.size() + 1);
  if (character) {
    Island island = buildIsland(*character, searched);
    character->isSolved = island.members.size() > 1;
    if (character->isSolved) islands_.push_back(std::move(island));
  }
  for (RigidBody& body : bodies_) {
    if (!body.asleep && memberIndices_[body.index] == kNoIsland) islands_.push_back(buildIsland(body, searched));
  }
  std::vector<Crush> crushes;
  for (Island& island : islands_) {
    solver_.solve(island);
    if (!collisionWorld_.hasKinematicBodies()) continue;
    if (std::optional<Crush> crush = findCrush(island)) crushes.push_back(std::move(*crush));
  }
  return crushes;
}

Island RigidBodySystem::buildIsland(RigidBody& first, std::vector<bool>& searched) {
  Island island{{{&first}}, {}};
  memberIndices_[first.index] = 0;
  for (std::size_t next = 0; next < island.members.size(); ++next) {
    RigidBody& body = *island.members[next].body;
    searched[body.index] = true;
    if (&body != character_) collideWithWorld(body, collisionWorld_, island.contacts);
    for (const Neighbour& neighbour : broadPhase_.findNeighbours(body, body.regions, searched)) {
      const std::size_t oldCount = island.contacts.size();
      auto& other = static_cast<RigidBody&>(*neighbour.traveller);
      body.transform.ownPortals ? collideWithCarrier(other, body, island.contacts)
                                : collideWithNeighbour(body, neighbour, island.contacts);
      if (island.contacts.size() == oldCount || memberIndices_[other.index] != kNoIsland) continue;
      std::optional<MovingTransform> warp = island.members[next].warp;
      if (neighbour.isWarped) warp = warp.value_or(MovingTransform()) * neighbour.warp;
      memberIndices_[other.index] = island.members.size();
      island.members.push_back({&other, warp});
    }
    if (&body != character_ || island.contacts.empty()) continue;
    collideWithWorld(body, collisionWorld_, island.contacts);
    adaptToCharacter(*character_, island.contacts);
  }
  return island;
}

/// A portal's hole in the body that it is on exists only in the other body's regions, so collide from that side.
void RigidBodySystem::collideWithCarrier(RigidBody& body, const RigidBody& carrier,
                                         std::vector<Contact>& contacts) const {
  for (const Neighbour& neighbour : broadPhase_.findNeighbours(body, body.regions)) {
    if (neighbour.traveller == &carrier) collideWithNeighbour(body, neighbour, contacts);
  }
}

void RigidBodySystem::planSteps() {
  for (const Island& island : islands_) {
    // A body that touches the player stays awake, to fall when the player leaves.
    bool sleeps = island.members[0].body != character_;
    for (const auto& [body, warp] : island.members) {
      body->cachedContacts.clear();
      body->ticksAtRest = isAtRest(*body) && (!island.contacts.empty() || body->hinge) ? body->ticksAtRest + 1 : 0;
      sleeps = sleeps && body->ticksAtRest >= kTicksBeforeSleep;
    }
    for (const Contact& contact : island.contacts) cacheImpulses(contact);
    for (const auto& [body, warp] : island.members) {
      if (body == character_) continue;
      body->beginTick();
      body->asleep = sleeps;
      if (sleeps) body->solved = {};
      planStep(*body, collisionWorld_);
    }
  }
}

void RigidBodySystem::integrate() {
  for (const Island& island : islands_) {
    for (const auto& [body, warp] : island.members) {
      if (body == character_) continue;
      if (!body->asleep) physics::integrate(*body);
      body->kinematicMargin = 0;
      updateShapes(*body);
    }
  }
}

const RigidBody* RigidBodySystem::find(const Id& object) const {
  const auto found = indices_.find(object);
  return found == indices_.end() ? nullptr : &bodies_[found->second];
}

void RigidBodySystem::apply(const Id& object, const BodyChange& change) {
  RigidBody& body = bodies_[indices_.at(object)];
  for (const CollisionRegion& region : body.regions) wake(*region.space, region.bounds.aabb());
  changeBody(body, collisionWorld_, change);
  body.beginTick();
  body.asleep = body.absent = change.isAbsent;
  updateShapes(body);
}

RigidBody RigidBodySystem::preview(const Id& object, const BodyChange& change) const {
  RigidBody body = *find(object);
  changeBody(body, collisionWorld_, change);
  body.absent = false;
  updateShapesAndRegions(body);
  return body;
}

void RigidBodySystem::wake(const CollisionSpace& space, const Aabb& box) {
  broadPhase_.forEachIn(space, box, [](Traveller& traveller, const auto&... /*where*/) { traveller.needsWake = true; });
}

void RigidBodySystem::wakeAllIn(const CollisionSpace& space) {
  for (RigidBody& body : bodies_) body.needsWake = body.needsWake || body.transform.space == &space;
}

void RigidBodySystem::wakeNear(const KinematicBody& kinematic) {
  broadPhase_.forEachIn(*kinematic.space, kinematic.sweptBounds(),
                        [&](Traveller& traveller, const CollisionRegion& region, const glm::dvec3& offset) {
                          if (traveller.index >= bodies_.size()) return;
                          RigidBody& body = bodies_[traveller.index];
                          body.needsWake = true;
                          body.kinematicMargin =
                              std::max(body.kinematicMargin,
                                       kinematic.maxStepIn(region.bounds.aabb().moved(-offset)) / scaleOf(region.warp));
                        });
}

void RigidBodySystem::updateShapes(RigidBody& body) {
  updateShapesAndRegions(body);
  broadPhase_.update(body);
}

}  // namespace limen::physics
