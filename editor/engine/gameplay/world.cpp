#include "editor/engine/gameplay/world.h"

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

Geometry initialGeometry(Geometry geometry) {
  geometry.setLinkOverrides({});
  geometry.freezeHolesOfMovingObjects();
  geometry.update(withoutAbsentObjects(geometry.level()));
  return geometry;
}

/// Resting against the portal's plane does not count.
bool isPartWayThrough(const physics::TravellerTransform& transform, const physics::SweptBounds& bounds,
                      const std::set<Id>& portals) {
  for (const physics::CollisionRegion& region : physics::regionsOf(transform, bounds)) {
    for (const physics::CollisionRegion::Opening& opening : region.openings) {
      const physics::PortalSide& side = *opening.side;
      if (opening.cone.empty() || !(portals.contains(side.portal->id) || portals.contains(side.exitPortal->id)))
        continue;
      const double depth = region.bounds.support(-side.plane.normal) + side.plane.offset;
      if (depth > 3 * kFlushTolerance * transform.scale * scaleOf(region.warp)) return true;
    }
  }
  return false;
}

}  // namespace

World::World(Geometry source, const Spawn& spawn, const SpawnState& spawnState)
    : authored(source.level()),
      geometry(initialGeometry(std::move(source))),
      collisionWorld(geometry),
      broadPhase(collisionWorld),
      bodies(collisionWorld, broadPhase, physics::bodiesOf(authored)),
      player(collisionWorld, broadPhase, spawn, spawnState),
      grabber(collisionWorld, broadPhase, player),
      checkpoint(spawn),
      checkpointState(spawnState) {}

void World::applyLevelChanges(const Level& changed) {
  const Level before = level();
  const Changes changes = geometry.update(changed);
  collisionWorld.onLevelChanged(changes);
  for (const Ref& ref : changes) {
    for (const Level* state : {&before, &level()}) {
      if (const Object* object = ref.kind == Kind::object ? state->objects.find(ref.key) : nullptr) {
        bodies.wake(collisionWorld.space(object->space), boundsOf(*object));
      } else if (const Portal* portal = ref.kind == Kind::portal ? state->portals.find(ref.key) : nullptr) {
        bodies.wake(collisionWorld.space(portal->space), boundsOf(Solid{{openingOf(*portal)}}));
      }
    }
  }
}

bool World::wouldSplitTraveller(const Level& changed) const {
  std::set<Id> portals;
  for (const Portal* portal : changedPortalsOf(level(), changed)) portals.insert(portal->id);
  if (portals.empty()) return false;
  return isPartWayThrough(player.traveller().transform, player.capsule().sweptBounds(player.traveller().transform),
                          portals) ||
         std::ranges::any_of(bodies.all(), [&](const physics::RigidBody& body) {
           return !body.absent && isPartWayThrough(body.transform, body.sweptBounds(body.transform), portals);
         });
}

RaycastResult World::raycastAhead(const std::set<Id>& ignoredPortals) const {
  const PlayerEye eye = player.eye(1);
  const auto isIgnored = [&](const Ref& ref, const SpaceEntry& entry) {
    return ref.kind == Kind::portal ? ignoredPortals.contains(ref.key)
                                    : static_cast<const Object&>(entry).body.has_value();
  };
  return raycast(geometry, eye.space, {eye.pose[3], -rotationOf(eye.pose)[2]},
                 {.ignores = isIgnored, .throughImpassable = false});
}

std::vector<const Portal*> changedPortalsOf(const Level& before, const Level& after) {
  std::vector<const Portal*> portals;
  after.portals.forEachChangeSince(before.portals, [&](const Portal* old, const Portal* now) {
    const bool isSame = old && now && activeLinkOf(*old) == activeLinkOf(*now) && old->space == now->space &&
                        old->position == now->position && old->rotation == now->rotation;
    for (const Portal* portal : {old, now}) {
      if (portal && !isSame) portals.push_back(portal);
    }
  });
  return portals;
}

}  // namespace limen::gameplay
