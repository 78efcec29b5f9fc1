#include "editor/edits/portal_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// Each new space gets the next, so that one can tell where a portal leads.
constexpr std::array<Color, 6> kRoomColors{{{0xe0, 0xb4, 0x84},
                                            {0x8f, 0xbf, 0xb4},
                                            {0xd4, 0x9a, 0xa0},
                                            {0x9d, 0xb0, 0xdc},
                                            {0xbc, 0xc8, 0x8a},
                                            {0xb9, 0xa2, 0xd2}}};

/// Numbered by the portal and not by counting, so that two branches of a level seldom choose the same.
Id idOfSpaceBehind(const Id& portal) {
  std::uint32_t hash = 0;
  for (const unsigned char letter : portal) hash = (hash + letter) * 2654435761U;
  return "space-" + std::to_string(100 + (hash >> 16) % 900);
}

Aabb openingAlong(const Portal& portal, const glm::dmat3& axes) {
  Aabb bounds;
  for (const glm::dvec3& corner : openingOf(portal).corners) bounds.include(glm::transpose(axes) * corner);
  return bounds;
}

/// The shortest slide along the first two axes that brings an opening within the face that it lies on, if it fits
/// there.
glm::dvec3 slideOntoFace(const Geometry& geometry, const Portal& portal, const glm::dmat3& axes) {
  const Object* host = hostAt(geometry, portal.space, portal.position, frontOf(portal));
  const auto polygon = host ? faceAt(*host, portal.position, frontOf(portal)) : std::nullopt;
  glm::dvec3 slide(0);
  if (!polygon) return slide;
  Aabb face;
  for (const glm::dvec3& corner : polygon->corners) face.include(glm::transpose(axes) * corner);
  const Aabb opening = openingAlong(portal, axes);
  for (int axis = 0; axis < 2; ++axis) {
    const double least = face.low[axis] - opening.low[axis];
    const double most = face.high[axis] - opening.high[axis];
    if (least <= most) slide += axes[axis] * std::clamp(0.0, least, most);
  }
  return slide;
}

/// Changes a portal, and keeps it on its face. One that stands up keeps its lowest edge as high as it was.
void editKeepingSill(Level& level, const Geometry& geometry, const Id& id, const std::function<void(Portal&)>& change) {
  const glm::dvec3 up = upOf(level, level.portals.find(id)->space);
  level.portals.edit(id, [&](Portal& portal) {
    const glm::dmat3 axes = facing(frontOf(portal), up);
    const double sill = openingAlong(portal, axes).low.y;
    change(portal);
    if (glm::dot(axes[1], up) >= 0.5) {
      setPose(portal, translation(axes[1] * (sill - openingAlong(portal, axes).low.y)) * poseOf(portal));
    }
    setPose(portal, translation(slideOntoFace(geometry, portal, axes)) * poseOf(portal));
  });
}

}  // namespace

void flip(Level& level, const Geometry& geometry, const Id& portal) {
  level.portals.edit(portal, [&](Portal& changed) {
    const double wall = thicknessAlong(geometry, changed.space, {changed.position, -frontOf(changed)});
    setPose(changed, poseOf(changed) * poseOf({0, 0, -wall}, {0, 180, 0}));
  });
}

void roll(Level& level, const Geometry& geometry, const Id& portal) {
  editKeepingSill(level, geometry, portal,
                  [](Portal& changed) { setPose(changed, poseOf(changed) * poseOf({}, {0, 0, 90})); });
}

void matchSize(Level& level, const Geometry& geometry, const Id& portal, const Id& model) {
  const Portal twin = twinOf(*level.portals.find(model));
  editKeepingSill(level, geometry, portal, [&](Portal& changed) {
    changed.size = twin.size;
    changed.outline = twin.outline;
    changed.points = twin.points;
  });
}

Selection withPartners(const Level& level, const Selection& selection) {
  Selection portals = ofKind(selection, Kind::portal);
  for (const Ref& ref : ofKind(selection, Kind::portal)) {
    const Portal& portal = *level.portals.find(ref.key);
    const Ref partner{Kind::portal, portal.link};
    if (isPaired(level, portal) && std::ranges::count(portals, partner) == 0) portals.push_back(partner);
  }
  return portals;
}

Portal twinOf(const Portal& model) {
  Portal twin;
  twin.size = model.size;
  twin.outline = model.outline;
  // The warp turns left to right.
  for (const glm::dvec2& point : model.points) twin.points.insert(twin.points.begin(), {0.0 - point.x, point.y});
  twin.twoSided = model.twoSided;
  twin.color = model.color;
  twin.carryGravity = model.carryGravity;
  twin.frame = model.frame;
  twin.frameMaterial = model.frameMaterial;
  twin.draw = model.draw;
  twin.resolution = model.resolution;
  twin.edge = model.edge;
  twin.rim = model.rim;
  twin.view = model.view;
  return twin;
}

Result<Ref> addSpaceBehind(Level& level, const Id& portal) {
  if (!level.portals.contains(portal)) return fail("Select a portal first.");
  const Portal entry = *level.portals.find(portal);
  const Space here = *level.spaces.find(entry.space);
  const Id space = addSpace(level, idOfSpaceBehind(portal)).key;
  level.spaces.edit(space, [&](Space& added) {
    added.sky = here.sky;
    added.gravity = here.gravity;
  });
  const Material paint =
      gridMaterial(freshId(level, Kind::material, space), kRoomColors[(level.spaces.size() - 2) % kRoomColors.size()]);
  level.materials.put(paint);

  // The room lies as it would behind a doorway, so that the warp turns neither the traveller nor the sunlight.
  const glm::dvec3 up = upOf(level, entry.space);
  const glm::dvec3 front = frontOf(entry);
  const double tilt = glm::dot(front, up);
  const bool isUpright = std::abs(tilt) < 0.7;
  const glm::dvec3 outward = isUpright ? glm::normalize(front - up * tilt) : up * glm::sign(tilt);
  const glm::dmat3 axes = isUpright ? facing(outward, up) : turnBetween({0, 1, 0}, up);
  Portal exit = twinOf(entry);
  exit.space = space;
  exit.twoSided = false;
  const glm::dmat4 turn(turnBetween(front, outward) * rotationMatrix(entry.rotation) * rotationMatrix({0, 180, 0}));
  setPose(exit, turn);

  const Aabb opening = openingAlong(exit, axes);
  const double unit = std::max(std::round(glm::length(entry.size) / 1.5) / 2, 0.25);
  Object room;
  room.space = space;
  room.shape = Shape::room;
  room.material = paint.id;
  room.size = glm::dvec3(12, 5, 14) * unit;
  setPose(room, poseFrom(up * (room.size.y / 2), axes));
  addObject(level, room);

  const glm::dvec3 place =
      isUpright ? glm::dvec3(0, -opening.low.y, room.size.z / 2) : glm::dvec3(0, tilt > 0 ? room.size.y : 0, 0);
  setPose(exit, translation(axes * place) * turn);
  Ref added = addPortal(level, exit);
  return link(level, entry.id, added.key).map([&] { return added; });
}

}  // namespace limen::inline edits
