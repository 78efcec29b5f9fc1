#include "editor/engine/gameplay/world.h"

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

Level withPartsAsBodies(Level level, const MotionHierarchy& hierarchy) {
  for (const MotionNode& node : hierarchy.nodes()) {
    for (const Ref& ref : node.entries) {
      if (!node.isBody || ref.kind != Kind::object || level.objects.find(ref.key)->cut()) continue;
      level.objects.edit(ref.key, [](Object& part) { part.edit().body.emplace(); });
    }
  }
  return level;
}

Geometry initialGeometry(Geometry geometry, const Level& authored) {
  geometry.setLinkOverrides({});
  geometry.beginPlay();
  geometry.update(withoutAbsentEntries(authored));
  return geometry;
}

/// In the level's order.
std::vector<physics::BodySource> bodySourcesOf(const Level& level, const MotionHierarchy& hierarchy,
                                               const Movers& movers) {
  std::vector<physics::BodySource> sources;
  level.objects.forEach([&](const Object& object) {
    if (!object.body()) return;
    physics::BodySource source{.object = &object, .isAbsent = isAbsent(level, object)};
    if (const std::optional<std::size_t> node = hierarchy.nodeOf(refOf(object))) {
      if (hierarchy.nodes()[*node].ref.key != object.id) return;
      for (const Ref& ref : hierarchy.nodes()[*node].entries) {
        const Object* part = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
        if (!part || part->cut()) continue;
        source.parts.push_back(part);
        if (!isAbsent(level, *part)) source.presentParts.push_back(part);
      }
      if (movers.carriesPortals(*node)) source.ownPortals = &movers.kinematicBodyOf(*node);
    }
    sources.push_back(std::move(source));
  });
  std::ranges::sort(sources, {}, [&](const auto& source) { return level.objects.rank(source.object->id); });
  return sources;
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
    : hierarchy(source.level()),
      authored(withPartsAsBodies(source.level(), hierarchy)),
      groupMembers(membersByGroup(authored)),
      geometry(initialGeometry(std::move(source), authored)),
      collisionWorld(geometry),
      movers(hierarchy, authored, geometry, collisionWorld),
      broadPhase(collisionWorld),
      bodies(collisionWorld, broadPhase, bodySourcesOf(authored, hierarchy, movers)),
      player(collisionWorld, broadPhase, spawn, spawnState),
      grabber(collisionWorld, broadPhase, player),
      checkpoint(spawn),
      checkpointState(spawnState) {
  for (const Volume* volume : authored.volumes.inOrder()) {
    if (volume->gravity) gravityVolumes_[volume->space].push_back(volume);
  }
}

void World::updateGravityVolumes() {
  for (const auto& [id, sources] : gravityVolumes_) {
    std::vector<physics::GravityVolume> volumes;
    for (const Volume* source : sources) {
      if (!level().volumes.contains(source->id)) continue;
      if (const Volume now = current(*source); now.space == id) volumes.emplace_back(now);
    }
    const physics::CollisionSpace& space = collisionWorld.space(id);
    const auto wakeInChanged = [&](const auto& some, const auto& others) {
      for (const physics::GravityVolume& volume : some) {
        if (std::ranges::count(others, volume) == 0) bodies.wake(space, volume.bounds);
      }
    };
    if (volumes == space.gravityVolumes) continue;
    wakeInChanged(volumes, space.gravityVolumes);
    wakeInChanged(space.gravityVolumes, volumes);
    collisionWorld.setGravityVolumes(id, std::move(volumes));
  }
}

void World::setGravity(const Id& space, const glm::dvec3& gravity) {
  if (!level().spaces.contains(space)) return;
  collisionWorld.setGravity(space, gravity);
  bodies.wakeAllIn(collisionWorld.space(space));
}

void World::step() {
  updateGravityVolumes();
  player.tick();
  grabber.steerHeld();
  movers.plan(bodies);
  for (bool hasStalled = true; hasStalled;) {
    std::vector<physics::Crush> crushes = bodies.solve(&player.prepareProxy(grabber.held()));
    if (std::optional<physics::Crush> crush = player.planPlatformMotion()) crushes.push_back(std::move(*crush));
    hasStalled = movers.stall(crushes, bodies);
  }
  bodies.planSteps();
  movers.advance(bodies);
  bodies.integrate();
  player.applyPlatformMotion();
  grabber.trackHeld();
  for (auto& [light, dimmer] : brightness) dimmer.tick();
}

void World::applyLevelChanges(const Level& changed) {
  const auto wakeAround = [&](const Changes& changes) {
    for (const Ref& ref : changes) {
      if (const Object* object = ref.kind == Kind::object ? geometry.findObject(ref.key) : nullptr) {
        bodies.wake(collisionWorld.space(object->space), boundsOf(*object));
      } else if (const Portal* portal = ref.kind == Kind::portal ? geometry.findPortal(ref.key) : nullptr) {
        bodies.wake(collisionWorld.space(portal->space), boundsOf(Solid{{openingOf(*portal)}}));
      }
    }
  };
  wakeAround(changesBetween(level(), changed));
  const Changes changes = geometry.update(changed);
  collisionWorld.onLevelChanged(changes);
  wakeAround(changes);
}

void World::setMoverStates(const Movers::StateChanges& changes) {
  const Movers::Poses poses = movers.posesAfter(changes);
  const auto wakeAround = [&] {
    for (const auto& [node, pose] : poses) {
      const physics::KinematicBody& body = movers.kinematicBodyOf(node);
      bodies.wake(*body.space, body.sweptBounds());
    }
  };
  wakeAround();
  movers.setStates(changes);
  wakeAround();
}

std::optional<Displacement> World::displacementOf(const Ref& entry) const {
  const std::optional<std::size_t> node = hierarchy.nodeOf(entry);
  return node ? movers.displacementOf(*node, bodies) : std::nullopt;
}

bool World::isTravellerIn(const std::set<Id>& portals) const {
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
                                    : static_cast<const Object&>(entry).body().has_value();
  };
  return raycast(geometry, eye.space, {eye.pose[3], -rotationOf(eye.pose)[2]},
                 {.ignores = isIgnored, .throughImpassable = false});
}

std::optional<glm::dvec3> World::wallAhead() const {
  const PlayerSettings& settings = authored.settings.player;
  const physics::TravellerTransform& transform = player.traveller().transform;
  if (!settings.walksOnWalls || transform.gravity() == glm::dvec3(0) ||
      transform.space->gravityVolumeAt(transform.centre))
    return {};
  const RaycastResult cast = raycastAhead();
  if (!cast.hit || cast.hit->entry.kind != Kind::object || !level().objects.find(cast.hit->entry.key)->isSolid())
    return {};
  const glm::dmat4 eyeToHit = cast.hit->path.warp * player.eye(1).pose;
  if (cast.segments.back().to > kUseRange * settings.height * scaleOf(eyeToHit)) return {};
  const LookState look = player.lookState();
  const glm::dvec3 normal = rotationMatrix({look.pitch, look.yaw, 0}) * (cast.hit->normal * rotationOf(eyeToHit));
  return physics::isWalkable(normal, player.gravityUp()) ? std::nullopt : std::optional(-normal);
}

std::vector<const Portal*> changedPortalsOf(const Level& before, const Level& after) {
  std::vector<const Portal*> portals;
  after.portals.forEachChangeSince(before.portals, [&](const Portal* old, const Portal* now) {
    const bool isSame = old && now && activeLinkOf(*old) == activeLinkOf(*now) &&
                        (!old->isMirror || old->closed == now->closed) && old->space == now->space &&
                        old->position == now->position && old->rotation == now->rotation;
    for (const Portal* portal : {old, now}) {
      if (portal && !isSame) portals.push_back(portal);
    }
  });
  return portals;
}

std::set<Id> idsOf(const std::vector<const Portal*>& portals) {
  std::set<Id> ids;
  for (const Portal* portal : portals) ids.insert(portal->id);
  return ids;
}

}  // namespace limen::gameplay
