#include "editor/engine/gameplay/portal_gun.h"

#include "editor/engine/geometry/portal_placement.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {

PortalGun::PortalGun(World& world) : world_(world), portalIds_{"blue", "orange"} {
  const Level& level = world.authored;
  if (level.settings.gun) removableObjects_ = removableObjectsOf(level);
  for (Id& id : portalIds_) {
    while (level.portals.contains(id) || level.objects.contains(id) || level.materials.contains(id))
      id.insert(0, "gun-");
  }
}

Result<> PortalGun::fire(GunPortal end) {
  constexpr std::array<Color, 2> kGunColors{{{0x2a, 0x9d, 0xff}, {0xff, 0x8c, 0x1a}}};
  Level level = world_.level();
  const std::optional<Gun> gun = level.settings.gun;
  if (!gun) return fail("This level has no portal gun");
  const auto index = static_cast<std::size_t>(end);
  const Id& id = portalIds_.at(index);
  const Id& other = portalIds_.at(1 - index);
  const bool isPair = level.portals.contains(id) && level.portals.contains(other);
  const RaycastResult cast = world_.raycastAhead(isPair ? std::set<Id>() : std::set{id, other});
  if (!cast.hit) return fail("The shot hit nothing");

  // On a wall the portal's up is the player's; on a floor its top points away from the player.
  const glm::dmat3 rotation = rotationOf(cast.hit->path.warp);
  const PlayerEye eye = world_.player.eye(1);
  const bool isWall = std::abs(glm::dot(rotation * eye.up, cast.hit->normal)) < 0.9;
  const glm::dvec3 up = rotation * (isWall ? eye.up : rotationOf(eye.pose)[1]);
  const physics::KinematicBody* carrier = world_.collisionWorld.kinematicBodyOf(cast.hit->entry);
  const auto accepts = [&](const Object& object) {
    return !removableObjects_.contains(object.id) && world_.collisionWorld.kinematicBodyOf(refOf(object)) == carrier;
  };
  const Result<glm::dmat4> fitted = fitPortal(world_.geometry, *cast.hit, {gun->size, up, accepts, id});
  if (!fitted) return tl::unexpected(fitted.error());
  // Store the pose relative to the mover's rest pose.
  const glm::dmat4 pose = carrier ? glm::inverse(carrier->pose) * *fitted : *fitted;

  Portal portal;
  portal.id = portal.frameMaterial = id;
  portal.space = cast.hit->path.space;
  portal.position = pose[3];
  portal.rotation = eulerAnglesOf(glm::dmat3(pose));
  if (carrier) portal.parent = cast.hit->entry.key;
  portal.size = gun->size;
  portal.outline = Outline::arch;
  portal.color = kGunColors.at(index);
  portal.frame = 0.02 * gun->size.y;
  if (level.portals.edit(other, [&](Portal& partner) { partner.link = id; })) portal.link = other;
  level.portals.put(portal);
  Material frameMaterial{{id}, portal.color};
  frameMaterial.unlit = true;
  level.materials.put(frameMaterial);
  if (world_.isTravellerIn(idsOf(changedPortalsOf(world_.level(), level))))
    return fail("Something is half way through the portals");
  world_.collisionWorld.attach(refOf(portal), carrier);
  if (world_.collisionWorld.hasKinematicBodies()) {
    // Remove the old end first, while the geometry still has its displacement, so that the bodies there wake.
    Level without = world_.level();
    without.portals.erase(id);
    world_.applyLevelChanges(without);
    world_.geometry.setDisplacement(refOf(portal), carrier ? carrier->pose : glm::dmat4(1));
  }
  world_.applyLevelChanges(level);
  return {};
}

void PortalGun::followMovers() {
  for (const Id& id : portalIds_) {
    const Ref ref{Kind::portal, id};
    if (const physics::KinematicBody* carrier = world_.collisionWorld.kinematicBodyOf(ref))
      world_.geometry.setDisplacement(ref, carrier->pose);
  }
}

}  // namespace limen::gameplay
