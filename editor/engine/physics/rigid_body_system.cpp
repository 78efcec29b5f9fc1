#include "editor/engine/physics/rigid_body_system.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

/// Metres a second at scale 1, for any point of the body.
constexpr double kAtRest = 2e-3;
constexpr int kTicksBeforeSleep = kTicksPerSecond / 2;

bool isAtRest(const RigidBody& body) {
  const double sliding = glm::length(body.velocity) + glm::length(body.shove) / kTick;
  return sliding / body.where.scale + glm::length(body.spin) * glm::length(body.halfSize) < kAtRest;
}

}  // namespace

std::vector<const Object*> bodiesOf(const Level& level) {
  const Table<Object>& table = level.objects;
  std::vector<const Object*> objects;
  table.forEach([&](const Object& object) {
    if (object.body && !object.cut) objects.push_back(&object);
  });
  std::ranges::sort(objects, {}, [&](const Object* object) { return table.rank(object->id); });
  return objects;
}

RigidBodySystem::RigidBodySystem(const CollisionWorld& stage, BroadPhase& crowd,
                                 const std::vector<const Object*>& objects)
    : stage_(stage), crowd_(crowd) {
  std::map<std::tuple<const CsgResult*, const Model*, Collision>, std::shared_ptr<const std::vector<ConvexShape>>>
      shapes;
  bodies_.reserve(objects.size());
  for (const Object* object : objects) {
    const auto form = stage.geometry().csgOf(*object);
    auto& shape = shapes[{form.get(), modelOf(*object), object->collision}];
    if (!shape) {
      // A body that cuts leave nothing of still needs a shape.
      std::vector<ConvexShape> hulls = hullsOf(*object, form->solids.empty() ? solidsOf(*object) : form->solids);
      if (const glm::dvec3 centre = centreOfMass(*object); centre != glm::dvec3(0)) {
        for (ConvexShape& hull : hulls) carry(hull, poseOf(-centre, {}));
      }
      shape = std::make_shared<const std::vector<ConvexShape>>(std::move(hulls));
    }
    RigidBody& body = bodies_.emplace_back(makeBody(*object, stage, shape));
    crowd_.add(body);
    numbers_[object->id] = body.number;
    place(body);
  }
}

void RigidBodySystem::tick() {
  for (RigidBody& body : bodies_) {
    if (!std::exchange(body.pushed, false) || body.absent) continue;
    body.asleep = false;
    body.ticksAtRest = 0;
    place(body);
  }

  std::vector<bool> gathered(bodies_.size());
  std::vector<bool> searched(bodies_.size() + 1);
  std::vector<Island> islands;
  for (RigidBody& body : bodies_) {
    if (!body.asleep && !gathered[body.number]) islands.push_back(islandOf(body, gathered, searched));
  }
  for (Island& island : islands) solve(island);
}

const RigidBody* RigidBodySystem::find(const Id& object) const {
  const auto number = numbers_.find(object);
  return number == numbers_.end() ? nullptr : &bodies_[number->second];
}

void RigidBodySystem::setAbsent(const Id& object, bool absent) {
  RigidBody& body = bodies_[numbers_.at(object)];
  for (const CollisionRegion& window : body.windows) wake(*window.site, window.reach.bounds());
  body.beginTick();
  body.asleep = body.absent = absent;
  place(body);
}

void RigidBodySystem::putBack(const Id& object, const glm::dvec3& offset) {
  RigidBody& body = bodies_[numbers_.at(object)];
  RigidBody fresh = makeBody(*body.object, stage_, body.shape);
  fresh.where.centre += offset;
  fresh.where.crossings = body.where.crossings;
  body.where = fresh.where;
  body.velocity = body.spin = {};
  body.memories.clear();
  body.ticksAtRest = 0;
  setAbsent(object, body.absent);
}

void RigidBodySystem::shove(const RigidBody& body, const glm::dvec3& step) {
  RigidBody& own = bodies_[body.number];
  slide(own, stage_, step);
  own.pushed = true;
  place(own);
}

void RigidBodySystem::restore(const RigidBody& body, const Traveller& was) {
  static_cast<Traveller&>(bodies_[body.number]) = was;
  place(bodies_[body.number]);
}

void RigidBodySystem::wake(const CollisionSpace& site, const Aabb& box) {
  const auto reaches = [&](const CollisionRegion& window) {
    return window.site == &site && window.reach.bounds().overlaps(box);
  };
  for (RigidBody& body : bodies_) body.pushed = body.pushed || std::ranges::any_of(body.windows, reaches);
}

RigidBodySystem::Island RigidBodySystem::islandOf(RigidBody& first, std::vector<bool>& gathered,
                                                  std::vector<bool>& searched) {
  Island island{{&first}, {}};
  gathered[first.number] = true;
  for (std::size_t next = 0; next < island.bodies.size(); ++next) {
    RigidBody& body = *island.bodies[next];
    searched[body.number] = true;
    touchScenery(body, stage_, island.contacts);
    for (const Neighbour& neighbour : crowd_.near(body, body.windows, searched)) {
      const std::size_t known = island.contacts.size();
      touchNeighbour(body, neighbour, island.contacts);
      RigidBody* other = island.contacts.size() > known ? island.contacts.back().other : nullptr;
      if (!other || gathered[other->number]) continue;
      gathered[other->number] = true;
      island.bodies.push_back(other);
    }
  }
  return island;
}

void RigidBodySystem::solve(Island& island) {
  solver_.solve(island.bodies, island.contacts);
  bool restsAll = true;
  for (RigidBody* body : island.bodies) {
    body->memories.clear();
    body->ticksAtRest = isAtRest(*body) && !island.contacts.empty() ? body->ticksAtRest + 1 : 0;
    restsAll = restsAll && body->ticksAtRest >= kTicksBeforeSleep;
  }
  for (const Contact& contact : island.contacts) remember(contact);
  // What the player holds up must fall when the player leaves.
  const bool sleeps = restsAll && std::ranges::none_of(island.contacts, &Contact::isWithPlayer);

  for (RigidBody* body : island.bodies) {
    body->beginTick();
    body->asleep = sleeps;
    if (sleeps) {
      body->velocity = body->spin = body->shove = body->twist = {};
    } else {
      move(*body, stage_);
    }
    place(*body);
  }
}

void RigidBodySystem::place(RigidBody& body) {
  refresh(body);
  crowd_.update(body);
}

}  // namespace limen::physics
