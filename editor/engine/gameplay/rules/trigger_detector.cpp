#include "editor/engine/gameplay/rules/trigger_detector.h"

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/collision/narrow_phase.h"

namespace limen::gameplay {
namespace {

/// Tangents of the horizontal and vertical half angles. The narrow frustum is the player's in a 4:3 window; the wide
/// one contains that of any window up to 4:1.
constexpr glm::dvec2 kNarrowFrustum{0.933, 0.7};
constexpr glm::dvec2 kWideFrustum{2.9, 0.8};
/// The largest gap under a traveller that still counts as standing, in its own scale.
constexpr double kStandingGap = 0.02;

glm::dvec2 narrowFrustumOf(const World& world) {
  return glm::min(kNarrowFrustum, world.viewExtent.value_or(kNarrowFrustum));
}

/// Widens the actual view by the same factor as the default.
glm::dvec2 wideFrustumOf(const World& world) {
  return glm::max(kWideFrustum, world.viewExtent.value_or(glm::dvec2(0)) * (kWideFrustum.y / kNarrowFrustum.y));
}

Aabb volumeBoxOf(const Volume& volume) { return {-volume.size / 2.0, volume.size / 2.0}; }

bool touchesBox(const physics::Traveller& traveller, const Aabb& box, const glm::dmat4& pose) {
  const physics::TravellerTransform& transform = traveller.transform;
  const glm::dmat4 toBox = glm::inverse(pose);
  const glm::dvec3 centre = transformPoint(toBox, transform.centre);
  const glm::dvec3 toPrevious = transform.crossedSides.empty()
                                    ? transformPoint(toBox * transform.tickWarp, traveller.previous.centre) - centre
                                    : glm::dvec3(0);
  if (box.contains(centre) || (toPrevious != glm::dvec3(0) && rayIntersects(box, centre, toPrevious, 1))) return true;
  return std::ranges::any_of(traveller.shapes, [&](const physics::ConvexShape& shape) {
    if (!shape.bounds.overlaps(transformed(box, pose))) return false;
    // The part of a traveller that has crossed a portal does not touch a volume behind that portal.
    const glm::dvec3 nearest = transformPoint(pose, glm::clamp(centre, box.min, box.max));
    return physics::separationOf(shape, {}, physics::polyhedronOf(transformed(boxSolid(box), pose))).distance < 0 &&
           physics::traceToPoint(transform, nearest).warp == glm::dmat4(1);
  });
}

bool isAirborneAbove(const physics::RigidBody& body, const physics::ConvexShape& plate) {
  const glm::dvec3 gravity = body.transform.gravity();
  const auto supports = [&](const physics::CachedContact& contact) {
    return contact.impulse > 0 &&
           glm::dot(body.transform.rotation * contact.normal, gravity) <= -0.5 * glm::length(gravity);
  };
  // The cached contacts are from the start of the tick, so a body that has just bounced still has the plate's.
  const bool isSupported =
      std::ranges::any_of(body.cachedContacts, supports) && glm::dot(body.velocity, gravity) > -kStandingGap;
  if (body.asleep || isSupported || gravity == glm::dvec3(0)) return false;
  const double height = glm::distance(body.transform.centre, plate.bounds.centre()) + glm::length(plate.bounds.size());
  return std::ranges::any_of(body.shapes, [&](const physics::ConvexShape& shape) {
    return physics::castShape(shape, glm::normalize(gravity) * height, plate, 0, kEpsilon).has_value();
  });
}

bool standsOn(const physics::Traveller& traveller, const physics::ConvexShape& plate) {
  const double margin = kStandingGap * traveller.transform.scale;
  return std::ranges::any_of(traveller.shapes, [&](const physics::ConvexShape& shape) {
    if (!shape.bounds.grown(margin).overlaps(plate.bounds)) return false;
    const physics::Separation gap = physics::separationOf(shape, {}, plate);
    return gap.distance < margin &&
           glm::dot(gap.normal, traveller.transform.gravity()) <= -0.5 * glm::length(traveller.transform.gravity());
  });
}

bool watchesPlayer(const Trigger& trigger) { return trigger.effectiveActivator() != Activator::body; }

bool watches(const Trigger& trigger, const physics::RigidBody& body) {
  return trigger.effectiveActivator() != Activator::player && (trigger.body.empty() || trigger.body == body.object->id);
}

Aabb sweptBoundsOf(const physics::Traveller& traveller) {
  const physics::TravellerTransform& transform = traveller.transform;
  Aabb bounds{transform.centre, transform.centre};
  bounds.include(transformPoint(transform.tickWarp, traveller.previous.centre));
  for (const physics::ConvexShape& shape : traveller.shapes) bounds.include(shape.bounds);
  return bounds.grown(kStandingGap * transform.scale);
}

}  // namespace

VisibilityQuery wideVisibilityOf(const World& world, double alpha) {
  const PlayerEye eye = world.player.eye(alpha);
  return {world.geometry, eye.space, eye.pose, wideFrustumOf(world)};
}

bool isBodyVisible(VisibilityQuery& query, const physics::RigidBody& body) {
  return std::ranges::any_of(body.regions, [&](const physics::CollisionRegion& region) {
    return query.isVisible(region.space->id, {-body.shape->halfSize, body.shape->halfSize},
                           region.warp * body.transform.pose());
  });
}

bool touchesVolume(const physics::Traveller& traveller, const Volume& volume) {
  const physics::TravellerTransform& transform = traveller.transform;
  if (traveller.shapes.empty() || transform.space->id != volume.space) return false;
  const Aabb box = volumeBoxOf(volume);
  Aabb near = Aabb{transform.centre, transform.centre}.grown(glm::length(traveller.velocity) * kTick);
  for (const physics::ConvexShape& shape : traveller.shapes) near.include(shape.bounds);
  bool touches = false;
  transform.space->lattice.forEachOverlap(transformed(box, poseOf(volume)), near, [&](const glm::dvec3& offset) {
    touches = touches || touchesBox(traveller, box, translation(offset) * poseOf(volume));
  });
  return touches;
}

void TriggerDetector::beginTick(bool checksVisibility) {
  checksVisibility_ = checksVisibility;
  wideQuery_.reset();
  narrowQuery_.reset();
  bodyBvhs_.reset();
  crossingBodies_.clear();
  for (const physics::RigidBody& body : world_.bodies.all()) {
    if (!body.transform.crossedSides.empty()) crossingBodies_.push_back(&body);
  }
}

int TriggerDetector::countEvents(const Rule& rule) {
  const Trigger& trigger = rule.when;
  if (trigger.isVolumeEvent()) return countVolumeEvents(rule);
  if (trigger.event == Event::cross) return countCrossings(trigger);
  if (!trigger.isPlateEvent() && !(trigger.isVisibilityEvent() && checksVisibility_)) return 0;
  const bool wasActive = active_.erase(&rule) > 0;
  const bool isActive = trigger.isPlateEvent() ? isPlatePressed(rule) : isTargetVisible(rule, wasActive);
  if (isActive) active_.insert(&rule);
  const bool firesWhenActive = trigger.event == Event::stepOn || trigger.event == Event::inSight;
  return isActive != wasActive && isActive == firesWhenActive ? 1 : 0;
}

const TriggerDetector::BodyBvh& TriggerDetector::bodyBvhOf(const Id& space) {
  if (!bodyBvhs_) {
    std::map<Id, BodyBvh>& bvhs = bodyBvhs_.emplace();
    const std::vector<physics::RigidBody>& bodies = world_.bodies.all();
    for (int index = 0; index < std::ssize(bodies); ++index)
      bvhs[bodies[index].transform.space->id].items.push_back({index, sweptBoundsOf(bodies[index])});
    for (auto& [id, bvh] : bvhs) bvh.tree = renderer::Bvh(bvh.items);
  }
  return (*bodyBvhs_)[space];
}

TriggerDetector::Travellers TriggerDetector::travellersNear(const Trigger& trigger, const Id& space, const Aabb& box) {
  Travellers travellers;
  if (watchesPlayer(trigger)) travellers.insert(&world_.player.traveller());
  if (trigger.effectiveActivator() == Activator::player) return travellers;
  const BodyBvh& bvh = bodyBvhOf(space);
  if (bvh.items.empty() || box.empty()) return travellers;
  world_.geometry.latticeOf(space).forEachOverlap(box, bvh.tree.bounds(), [&](const glm::dvec3& offset) {
    const auto overlaps = [copy = box.moved(offset)](const Aabb& bounds) { return bounds.overlaps(copy); };
    bvh.tree.query(overlaps, [&](std::size_t item) {
      const physics::RigidBody& body = world_.bodies.all()[bvh.items[item].key];
      if (overlaps(bvh.items[item].box) && watches(trigger, body)) travellers.insert(&body);
    });
  });
  return travellers;
}

int TriggerDetector::countVolumeEvents(const Rule& rule) {
  const Volume* present = world_.level().volumes.find(rule.when.volume);
  const std::optional<Volume> volume = present ? std::optional(world_.current(*present)) : std::nullopt;
  Travellers& inside = inside_[&rule];
  Travellers candidates = inside;
  if (volume)
    candidates.merge(travellersNear(rule.when, volume->space, transformed(volumeBoxOf(*volume), poseOf(*volume))));
  int times = 0;
  for (const physics::Traveller* traveller : candidates) {
    const bool isInside = volume && touchesVolume(*traveller, *volume);
    const bool changed = isInside ? inside.insert(traveller).second : inside.erase(traveller) > 0;
    if (changed && isInside == (rule.when.event == Event::enter)) ++times;
  }
  return times;
}

int TriggerDetector::countCrossings(const Trigger& trigger) const {
  std::vector<const physics::Traveller*> travellers;
  if (watchesPlayer(trigger)) travellers.push_back(&world_.player.traveller());
  std::ranges::copy_if(crossingBodies_, std::back_inserter(travellers),
                       [&](const physics::RigidBody* body) { return watches(trigger, *body); });
  int times = 0;
  for (const physics::Traveller* traveller : travellers) {
    for (const physics::PortalSide* side : traveller->transform.crossedSides) {
      const auto counts = [&](const Portal& portal, bool goesIn) {
        return portal.id == trigger.portal && trigger.direction != (goesIn ? Direction::out : Direction::in);
      };
      if (counts(*side->portal, !side->isBack) || counts(*side->exitPortal, side->isBack)) ++times;
    }
  }
  return times;
}

bool TriggerDetector::isPlatePressed(const Rule& rule) {
  const std::map<const physics::Traveller*, glm::dvec3> before = std::exchange(onPlate_[&rule], {});
  const Object* plate = world_.geometry.findObject(rule.when.object);
  if (!plate || plate->body() || plate->cut()) return false;
  std::map<const physics::Traveller*, glm::dvec3>& now = onPlate_[&rule];
  const auto& shapes = world_.collisionWorld.shapesOf(*plate);
  Aabb bounds;
  for (const physics::ConvexShape& shape : shapes) bounds.include(shape.bounds);
  Travellers candidates = travellersNear(rule.when, plate->space, bounds);
  for (const auto& [traveller, centre] : before) candidates.insert(traveller);
  for (const physics::Traveller* traveller : candidates) {
    if (traveller->transform.space->id != plate->space) continue;
    // A body does not count as bouncing if a portal or a rule has just moved it.
    const auto last = before.find(traveller);
    const bool mayRebound = last != before.end() && last->second == traveller->previous.centre &&
                            traveller->transform.crossedSides.empty() && traveller != &world_.player.traveller() &&
                            traveller != world_.grabber.held();
    const auto isOnCopy = [&](const physics::ConvexShape& shape) {
      return standsOn(*traveller, shape) ||
             (mayRebound && isAirborneAbove(static_cast<const physics::RigidBody&>(*traveller), shape));
    };
    const auto isOn = [&](const physics::ConvexShape& shape) {
      const glm::dvec3 offset =
          traveller->transform.space->lattice.offsetAt(traveller->transform.centre - shape.bounds.centre());
      if (offset == glm::dvec3(0)) return isOnCopy(shape);
      physics::ConvexShape copy = shape;
      physics::transformShape(copy, translation(offset));
      return isOnCopy(copy);
    };
    if (std::ranges::any_of(shapes, isOn)) now[traveller] = traveller->transform.centre;
  }
  return !now.empty();
}

bool TriggerDetector::isTargetVisible(const Rule& rule, bool wasVisible) {
  // Hysteresis: a target becomes visible when it is certainly on screen, and invisible when it certainly is not.
  std::optional<VisibilityQuery>& query = wasVisible ? wideQuery_ : narrowQuery_;
  if (!query) {
    const PlayerEye eye = world_.player.eye(1);
    query.emplace(world_.geometry, eye.space, eye.pose, wasVisible ? wideFrustumOf(world_) : narrowFrustumOf(world_));
    for (const physics::RigidBody& body : world_.bodies.all()) {
      if (wasVisible || body.absent) continue;
      query->addOccluder(body.transform.space->id, body.object->id, body.objectPose());
    }
  }
  const Trigger& trigger = rule.when;
  const physics::RigidBody* body = world_.bodies.find(trigger.object);
  const Object* object = world_.geometry.findObject(trigger.object);
  const Portal* portal = world_.geometry.findPortal(trigger.portal);
  const Volume* volume = world_.level().volumes.find(trigger.volume);
  const auto isVolumeVisible = [&](const Volume& now) {
    return query->isVisible(now.space, volumeBoxOf(now), poseOf(now));
  };
  return (body ? isBodyVisible(*query, *body) : object && query->isVisible(*object)) ||
         (portal && query->isVisible(*portal)) || (volume && isVolumeVisible(world_.current(*volume)));
}

}  // namespace limen::gameplay
