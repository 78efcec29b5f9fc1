// A house that contains itself: whoever walks out of its door comes out of the model's, smaller.
#include "editor/edits/add_remove.h"
#include "editor/edits/illusions/illusion_parts.h"
#include "editor/edits/illusions/illusions.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/geometry.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

constexpr double kModelScale = 0.25;
constexpr double kFloorClearance = 0.1;  ///< anything lower, such as a rug, is not in the way

/// Whether a box in the room's space holds nothing but rooms.
bool isEmpty(const Geometry& geometry, const Object& room, const Aabb& box) {
  return std::ranges::all_of(geometry.objectsIn(room.space, box), &Object::isRoom) &&
         geometry.portalsOf(room.space, [&](const Aabb& bounds) { return bounds.overlaps(box); }).empty();
}

/// The middle of the room's floor, turned so that +Z points to a wall that has nothing in the door's place.
std::optional<glm::dmat4> findDoorFrame(const Geometry& geometry, const Object& room, const glm::dvec2& door) {
  for (const double yaw : {0, 180, 90, 270}) {
    glm::dmat4 frame = poseOf(room) * poseOf({0, -room.size().y / 2, 0}, {0, yaw, 0});
    const glm::dvec3 size = glm::abs(room.size() * rotationMatrix({0, yaw, 0}));
    const Aabb place{{-door.x / 2, kFloorClearance, size.z / 2 - door.x}, {door.x / 2, door.y, size.z / 2}};
    if (size.x > door.x && isEmpty(geometry, room, transformed(place, frame))) return frame;
  }
  return {};
}

/// The middle of the floor, unless that is taken and there is an empty place beside it or behind it.
glm::dmat4 findModelFrame(const Geometry& geometry, const Object& room, const glm::dmat4& floor,
                          const glm::dvec3& size) {
  // This box includes the roof, and the floor in front of the door.
  const Aabb place{{-size.x / 2, kFloorClearance, -size.z / 2}, {size.x / 2, size.y * 1.5, size.z * 0.75}};
  for (const double back : {0.0, -1.25}) {
    for (const double side : {0.0, -1.25, 1.25}) {
      glm::dmat4 frame = floor * translation({side * size.x, 0, back * size.z});
      if (isEmpty(geometry, room, transformed(place, frame))) return frame;
    }
  }
  return floor;
}

}  // namespace

Result<> makeHouseInItself(Draft& draft) {
  const Result<Object> room = selectedShape(draft, {Shape::room}, "a room");
  if (!room) return tl::unexpected(room.error());
  Level& level = draft.level;
  const glm::dvec2 door = glm::dvec2(0.5, 0.8) * room->size().y;
  if (door.y <= level.settings.player.height) return fail(inQuotes(room->id) + " is too low for a door.");
  const Geometry geometry(level);
  const std::optional<glm::dmat4> floor = findDoorFrame(geometry, *room, door);
  if (!floor) return fail("The middle of one wall of " + inQuotes(room->id) + " must be free for a door.");

  const glm::dvec3 interior =
      glm::abs(room->size() * (glm::transpose(rotationMatrix(room->rotation)) * glm::dmat3(*floor)));
  const glm::dvec3 model = (interior + room->thickness() * glm::dvec3(2, 1, 2)) * kModelScale;
  const glm::dmat4 modelFrame = findModelFrame(geometry, *room, *floor, model);
  Group group;
  group.id = uniqueId(level, Kind::group, "model", room->space);
  group.space = room->space;
  level.groups.put(group);
  const Material tiles{{uniqueId(level, Kind::material, "roof-tiles")}, {0xc4, 0x55, 0x3f}};
  level.materials.put(tiles);
  const auto addPart = [&](const Id& name, Shape shape, const glm::dmat4& pose, const glm::dvec3& size,
                           const Id& material) {
    Object part = shapeAt(group.id + "-" + name, room->space, shape, modelFrame * pose, size, material);
    part.group = group.id;
    addObject(level, part);
  };
  addPart("walls", Shape::box, translation({0, model.y / 2, 0}), model, room->material());
  const glm::dvec3 slope(model.z * 1.1, model.y / 2, model.x * 0.55);
  for (const double side : {-1, 1}) {
    addPart(side < 0 ? "roof-left" : "roof-right", Shape::ramp,
            poseOf({side * slope.z / 2, model.y + slope.y / 2, 0}, {0, side * 90, 0}), slope, tiles.id);
  }

  Portal large =
      portalAt("door", room->space, turnedAround(*floor * translation({0, door.y / 2, interior.z / 2})), door);
  Portal small = portalAt(group.id + "-door", room->space,
                          modelFrame * translation({0, door.y / 2 * kModelScale, model.z / 2}), door * kModelScale);
  small.group = group.id;
  for (Portal* portal : {&large, &small}) {
    portal->frame = roundNoise(portal->size.y * 0.04);
    portal->intendedProblems = "endless-scaling";
  }
  draft.selection = addPair(level, large, small);
  return {};
}

}  // namespace limen::inline edits
