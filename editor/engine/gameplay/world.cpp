#include "editor/engine/gameplay/world.h"

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

Geometry startingFrom(Geometry geometry) {
  geometry.setLinkOverrides({});
  geometry.fixHolesToMovers();
  geometry.update(atStart(geometry.level()));
  return geometry;
}

/// More than by resting against its plane.
bool isPartWayThrough(const physics::TravellerTransform& where, const physics::SweptBounds& reach,
                      const std::set<Id>& portals) {
  for (const physics::CollisionRegion& window : physics::regionsOf(where, reach)) {
    for (const physics::CollisionRegion::Opening& opening : window.openings) {
      const physics::PortalSide& gate = *opening.gate;
      if (opening.cone.empty() || !(portals.contains(gate.portal->id) || portals.contains(gate.exitPortal->id)))
        continue;
      const double depth = window.reach.extent(-gate.plane.normal) + gate.plane.offset;
      if (depth > 3 * kFlushTolerance * where.scale * scaleOf(window.warp)) return true;
    }
  }
  return false;
}

}  // namespace

World::World(Geometry played, const Spawn& spawn, const SpawnState& stance)
    : authored(played.level()),
      geometry(startingFrom(std::move(played))),
      stage(geometry),
      crowd(stage),
      bodies(stage, crowd, physics::bodiesOf(authored)),
      player(stage, crowd, spawn, stance),
      hands(stage, crowd, player),
      checkpoint(spawn),
      checkpointStance(stance) {}

void World::applyLevelChanges(const Level& changed) {
  const Level before = level();
  const Changes changes = geometry.update(changed);
  stage.follow(changes);
  for (const Ref& ref : changes) {
    for (const Level* state : {&before, &level()}) {
      if (const Object* object = ref.kind == Kind::object ? state->objects.find(ref.key) : nullptr) {
        bodies.wake(stage.site(object->space), boundsOf(*object));
      } else if (const Portal* portal = ref.kind == Kind::portal ? state->portals.find(ref.key) : nullptr) {
        bodies.wake(stage.site(portal->space), boundsOf(Solid{{openingOf(*portal)}}));
      }
    }
  }
}

bool World::wouldCut(const Level& changed) const {
  std::set<Id> portals;
  for (const Portal* portal : portalsThatDiffer(level(), changed)) portals.insert(portal->id);
  if (portals.empty()) return false;
  return isPartWayThrough(player.self().where, player.capsule().reach(player.self().where), portals) ||
         std::ranges::any_of(bodies.all(), [&](const physics::RigidBody& body) {
           return !body.absent && isPartWayThrough(body.where, body.reach(body.where), portals);
         });
}

RaycastResult World::sightAhead(const std::set<Id>& portalsLookedPast) const {
  const PlayerEye eye = player.eye(1);
  const auto isPassed = [&](const Ref& ref, const SpaceEntry& member) {
    return ref.kind == Kind::portal ? portalsLookedPast.contains(ref.key)
                                    : static_cast<const Object&>(member).body.has_value();
  };
  return raycast(geometry, eye.space, {eye.pose[3], -rotationOf(eye.pose)[2]},
                 {.ignores = isPassed, .throughWindows = false});
}

std::vector<const Portal*> portalsThatDiffer(const Level& before, const Level& after) {
  std::vector<const Portal*> portals;
  after.portals.forEachChangeSince(before.portals, [&](const Portal* old, const Portal* now) {
    const bool isSame = old && now && presentLinkOf(*old) == presentLinkOf(*now) && old->space == now->space &&
                        old->position == now->position && old->rotation == now->rotation;
    for (const Portal* portal : {old, now}) {
      if (portal && !isSame) portals.push_back(portal);
    }
  });
  return portals;
}

}  // namespace limen::gameplay
