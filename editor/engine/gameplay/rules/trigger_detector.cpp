#include "editor/engine/gameplay/rules/trigger_detector.h"

#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

/// Tangents of half the angle across and up. The narrow view is the player's in a window of 4:3; the wide one holds
/// that of any window up to 4:1.
constexpr glm::dvec2 kNarrowView{0.933, 0.7};
constexpr glm::dvec2 kWideView{2.9, 0.8};
/// In the traveller's scale: a gap under its feet that still counts as standing.
constexpr double kStandingGap = 0.02;

Aabb ownBoundsOf(const Volume& volume) { return {-volume.size / 2.0, volume.size / 2.0}; }

/// Whether a body is in the air straight above a plate, as between two bounces.
bool fliesAbove(const physics::RigidBody& body, const physics::ConvexShape& plate) {
  const glm::dvec3 gravity = body.where.gravity();
  const auto holdsItUp = [&](const physics::CachedContact& contact) {
    return contact.impulse > 0 && glm::dot(body.where.turn * contact.normal, gravity) <= -0.5 * glm::length(gravity);
  };
  // The contacts are those that the tick began with, so a body that has just rebounded still has the plate's.
  const bool isSupported =
      std::ranges::any_of(body.memories, holdsItUp) && glm::dot(body.velocity, gravity) > -kStandingGap;
  if (body.asleep || isSupported || gravity == glm::dvec3(0)) return false;
  const double height = glm::distance(body.where.centre, plate.bounds.centre()) + glm::length(plate.bounds.size());
  return std::ranges::any_of(body.hulls, [&](const physics::ConvexShape& hull) {
    return physics::sweep(hull, glm::normalize(gravity) * height, plate, 0, kEpsilon).has_value();
  });
}

}  // namespace

bool standsOn(const physics::Traveller& traveller, const physics::ConvexShape& plate) {
  const double margin = kStandingGap * traveller.where.scale;
  return std::ranges::any_of(traveller.hulls, [&](const physics::ConvexShape& hull) {
    if (!hull.bounds.grown(margin).overlaps(plate.bounds)) return false;
    const physics::Separation gap = physics::gapBetween(hull, {}, plate);
    return gap.width < margin &&
           glm::dot(gap.normal, traveller.where.gravity()) <= -0.5 * glm::length(traveller.where.gravity());
  });
}

VisibilityQuery wideVisionOf(const World& world, double alpha) {
  const PlayerEye eye = world.player.eye(alpha);
  return {world.geometry, eye.space, eye.pose, kWideView};
}

bool seesBody(VisibilityQuery& vision, const physics::RigidBody& body) {
  return std::ranges::any_of(body.windows, [&](const physics::CollisionRegion& window) {
    return vision.sees(window.site->space->id, {-body.halfSize, body.halfSize}, window.warp * body.where.pose());
  });
}

bool touches(const physics::Traveller& traveller, const Volume& volume) {
  const physics::TravellerTransform& where = traveller.where;
  if (traveller.hulls.empty() || where.site->space->id != volume.space) return false;
  const Aabb box = ownBoundsOf(volume);
  const glm::dmat4 pose = poseOf(volume);
  const glm::dmat4 inward = glm::inverse(pose);
  const glm::dvec3 centre = transformPoint(inward, where.centre);
  const glm::dvec3 back =
      where.passed.empty() ? transformPoint(inward, traveller.before.centre) - centre : glm::dvec3(0);
  if (box.contains(centre) || (back != glm::dvec3(0) && meets(box, centre, back, 1))) return true;
  return std::ranges::any_of(traveller.hulls, [&](const physics::ConvexShape& hull) {
    if (!hull.bounds.overlaps(transformed(box, pose))) return false;
    // What has gone through a portal is not behind it.
    const glm::dvec3 nearest = transformPoint(pose, glm::clamp(centre, box.low, box.high));
    return physics::gapBetween(hull, {}, physics::hullOf(transformed(boxSolid(box), pose))).width < 0 &&
           physics::sight(where, nearest).warp == glm::dmat4(1);
  });
}

void TriggerDetector::beginTick(bool looks) {
  looks_ = looks;
  wide_.reset();
  narrow_.reset();
}

int TriggerDetector::timesHappened(const Rule& rule) {
  const Trigger& when = rule.when;
  if (when.isOfVolume()) return volumeEvents(rule);
  if (when.event == Event::cross) return crossings(when);
  if (!when.isOfPlate() && !(when.isOfSight() && looks_)) return 0;
  const bool was = held_.erase(&rule) > 0;
  const bool is = when.isOfPlate() ? isLoaded(rule) : isInSight(rule, was);
  if (is) held_.insert(&rule);
  return is != was && is == (when.event == Event::stepOn || when.event == Event::inSight) ? 1 : 0;
}

std::vector<const physics::Traveller*> TriggerDetector::travellersOf(const Trigger& when) const {
  std::vector<const physics::Traveller*> travellers;
  if (when.travellers() != Who::body) travellers.push_back(&world_.player.self());
  if (when.travellers() == Who::player) return travellers;
  for (const physics::RigidBody& body : world_.bodies.all()) {
    if (when.body.empty() || when.body == body.object->id) travellers.push_back(&body);
  }
  return travellers;
}

int TriggerDetector::volumeEvents(const Rule& rule) {
  const Volume* volume = world_.authored.volumes.find(rule.when.volume);
  if (!volume) return 0;
  std::set<const physics::Traveller*>& inside = inside_[&rule];
  int times = 0;
  for (const physics::Traveller* traveller : travellersOf(rule.when)) {
    const bool is = touches(*traveller, *volume);
    const bool isNews = is ? inside.insert(traveller).second : inside.erase(traveller) > 0;
    if (isNews && is == (rule.when.event == Event::enter)) ++times;
  }
  return times;
}

int TriggerDetector::crossings(const Trigger& when) const {
  int times = 0;
  for (const physics::Traveller* traveller : travellersOf(when)) {
    for (const physics::PortalSide* gate : traveller->where.passed) {
      const auto counts = [&](const Portal& portal, bool goesIn) {
        return portal.id == when.portal && when.direction != (goesIn ? Direction::out : Direction::in);
      };
      if (counts(*gate->portal, !gate->isBack) || counts(*gate->exitPortal, gate->isBack)) ++times;
    }
  }
  return times;
}

bool TriggerDetector::isLoaded(const Rule& rule) {
  const std::map<const physics::Traveller*, glm::dvec3> before = std::exchange(onPlate_[&rule], {});
  const Object* plate = world_.level().objects.find(rule.when.object);
  if (!plate || plate->body || plate->cut) return false;
  std::map<const physics::Traveller*, glm::dvec3>& now = onPlate_[&rule];
  for (const physics::Traveller* traveller : travellersOf(rule.when)) {
    if (traveller->where.site->space->id != plate->space) continue;
    // Not one that a portal or a rule has put where it is.
    const auto last = before.find(traveller);
    const bool mayRebound = last != before.end() && last->second == traveller->before.centre &&
                            traveller->where.passed.empty() && traveller != &world_.player.self() &&
                            traveller != world_.hands.held();
    const auto isOn = [&](const physics::ConvexShape& hull) {
      return standsOn(*traveller, hull) ||
             (mayRebound && fliesAbove(static_cast<const physics::RigidBody&>(*traveller), hull));
    };
    if (std::ranges::any_of(world_.stage.hullsOf(*plate), isOn)) now[traveller] = traveller->where.centre;
  }
  return !now.empty();
}

bool TriggerDetector::isInSight(const Rule& rule, bool wasInSight) {
  // It comes into sight when it is surely on the screen, and goes out when it surely is not.
  std::optional<VisibilityQuery>& vision = wasInSight ? wide_ : narrow_;
  if (!vision) {
    const PlayerEye eye = world_.player.eye(1);
    vision.emplace(world_.geometry, eye.space, eye.pose, wasInSight ? kWideView : kNarrowView);
    for (const physics::RigidBody& body : world_.bodies.all()) {
      if (wasInSight || body.absent) continue;
      vision->addScreen(body.where.site->space->id, body.object->id, body.where.pose() * poseOf(body.origin, {}));
    }
  }
  const Level& level = world_.level();
  const Trigger& when = rule.when;
  const physics::RigidBody* body = world_.bodies.find(when.object);
  const Object* object = level.objects.find(when.object);
  const Portal* portal = level.portals.find(when.portal);
  const Volume* volume = level.volumes.find(when.volume);
  return (body ? seesBody(*vision, *body) : object && vision->sees(*object)) || (portal && vision->sees(*portal)) ||
         (volume && vision->sees(volume->space, ownBoundsOf(*volume), poseOf(*volume)));
}

}  // namespace limen::gameplay
