#include "editor/engine/gameplay/portal_gun.h"

#include "editor/engine/geometry/portal_placement.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {

PortalGun::PortalGun(World& world) : world_(world), portalIds_{"blue", "orange"} {
  const Level& level = world.authored;
  if (!level.settings.gun) return;
  objectsChangedByRules_ = changeableObjectsOf(level);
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
  const Result<glm::dmat4> pose = fitPortal(world_.geometry, *cast.hit, {gun->size, up, objectsChangedByRules_, id});
  if (!pose) return tl::unexpected(pose.error());

  Portal portal;
  portal.id = portal.frameMaterial = id;
  portal.space = cast.hit->path.space;
  portal.position = (*pose)[3];
  portal.rotation = eulerAnglesOf(glm::dmat3(*pose));
  portal.size = gun->size;
  portal.outline = Outline::arch;
  portal.color = kGunColors.at(index);
  portal.frame = 0.02 * gun->size.y;
  if (level.portals.edit(other, [&](Portal& partner) { partner.link = id; })) portal.link = other;
  level.portals.put(portal);
  Material frameMaterial{{id}, portal.color};
  frameMaterial.unlit = true;
  level.materials.put(frameMaterial);
  if (world_.wouldSplitTraveller(level)) return fail("Something is half way through the portals");
  world_.applyLevelChanges(level);
  return {};
}

}  // namespace limen::gameplay
