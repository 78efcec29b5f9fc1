// The short loop template, which is generated for a given number of rooms.
#include "editor/edits/add_remove.h"
#include "editor/edits/illusions/illusion_parts.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/templates/templates.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

constexpr double kLoopRoomSide = 6;

Id loopRoomId(int index) { return "room-" + std::to_string(index + 1); }

void addLoopRoom(Level& level, int index, int rooms) {
  const Id space = addSpace(level, loopRoomId(index)).key;
  const Id material = space + "-paint";
  level.materials.put(gridMaterial(material, pastel(static_cast<double>(index) / rooms)));
  const auto makeObject = [&](const Id& id, Shape shape, const glm::dvec3& base, const glm::dvec3& size) {
    Object object;
    object.id = id;
    object.space = space;
    object.edit().shape = shape;
    object.position = base + glm::dvec3(0, size.y / 2, 0);
    object.edit().size = size;
    object.edit().material = "cream";
    return object;
  };
  Object walls = makeObject("walls", Shape::room, {0, 0, 0}, {kLoopRoomSide, 3.5, kLoopRoomSide});
  walls.edit().material = material;
  walls.edit().faces[static_cast<std::size_t>(Face::top)] = "cream";
  walls.edit().faces[static_cast<std::size_t>(Face::bottom)] = "oak";
  addObject(level, walls);
  // Every room shows its own quarter of what seems to be one pillar.
  addObject(level, makeObject("pillar", Shape::cylinder, {-kLoopRoomSide / 2, 0, kLoopRoomSide / 2}, {1.5, 3.5, 1.5}));
  constexpr std::array kLandmarks{Shape::sphere, Shape::box, Shape::cylinder};
  addObject(level, makeObject("landmark", kLandmarks[index % kLandmarks.size()], {1.75, 0, -1.75}, {1, 1, 1}));
}

/// In the middle of a wall, facing into the room.
Portal loopDoor(const Id& id, int index, double yaw) {
  Portal door;
  door.id = id;
  door.space = loopRoomId(index);
  door.size = {4, 3};
  door.frame = 0.15;
  door.frameMaterial = "cream";
  setPose(door, poseOf({0, 0, 0}, {0, yaw, 0}) * translation({0, door.size.y / 2, -kLoopRoomSide / 2}));
  return door;
}

}  // namespace

Level shortLoopLevel(int rooms) {
  Level level;
  level.settings.name = "Short loop";
  level.settings.spawn = Spawn{loopRoomId(0), {2, 0, 0}, {0, 90, 0}};
  level.materials.put({{"cream"}, {0xf5, 0xe8, 0xcf}});
  level.materials.put(gridMaterial("oak", {0xc6, 0x9a, 0x62}));
  for (int index = 0; index < rooms; ++index) addLoopRoom(level, index, rooms);
  for (int index = 0; index < rooms; ++index) {
    addPair(level, loopDoor("exit", index, 90), loopDoor("entrance", (index + 1) % rooms, 180));
  }
  return level;
}

}  // namespace limen::inline edits
