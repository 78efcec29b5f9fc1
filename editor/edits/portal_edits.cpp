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

/// New spaces cycle through these, so that the user can tell where a portal leads.
constexpr std::array<Color, 6> kRoomColors{{{0xe0, 0xb4, 0x84},
                                            {0x8f, 0xbf, 0xb4},
                                            {0xd4, 0x9a, 0xa0},
                                            {0x9d, 0xb0, 0xdc},
                                            {0xbc, 0xc8, 0x8a},
                                            {0xb9, 0xa2, 0xd2}}};

/// The portal's id chooses the name, so that two version control branches seldom choose the same one.
Id idOfSpaceBehind(const Level& level, const Id& portal) {
  constexpr std::array kNames{"alcove", "annex",   "arcade",   "armoury", "atrium",  "attic",  "bakery",   "ballroom",
                              "barn",   "belfry",  "bunker",   "cabin",   "canteen", "cave",   "cellar",   "chamber",
                              "chapel", "cinema",  "cloister", "closet",  "court",   "crypt",  "depot",    "dock",
                              "dome",   "forge",   "foyer",    "gallery", "garage",  "grotto", "hangar",   "kitchen",
                              "larder", "library", "lobby",    "lodge",   "loft",    "lounge", "mill",     "museum",
                              "nave",   "nook",    "office",   "pantry",  "parlour", "patio",  "pavilion", "porch",
                              "salon",  "shed",    "shrine",   "stable",  "store",   "studio", "study",    "suite",
                              "temple", "theatre", "tower",    "tunnel",  "turret",  "vault",  "vestry",   "workshop"};
  std::uint32_t hash = 0;
  for (const unsigned char character : portal) hash = (hash + character) * 2654435761U;
  for (std::size_t step = 0; step < kNames.size(); ++step) {
    Id name = kNames[((hash >> 16) + step) % kNames.size()];
    if (!level.spaces.contains(name) && !level.materials.contains(name)) return name;
  }
  return uniqueId(level, Kind::space, kNames[(hash >> 16) % kNames.size()]);
}

Aabb boundsAlong(const Polygon& polygon, const glm::dmat3& axes) {
  Aabb bounds;
  for (const glm::dvec3& vertex : polygon.vertices) bounds.include(glm::transpose(axes) * vertex);
  return bounds;
}

/// The smallest offset along the first two axes that brings the portal within its host face, if it fits.
glm::dvec3 slideOntoFace(const Geometry& geometry, const Portal& portal, const glm::dmat3& axes) {
  const Object* host = hostAt(geometry, portal.space, portal.position, frontOf(portal));
  const auto polygon = host ? faceAt(*host, portal.position, frontOf(portal)) : std::nullopt;
  glm::dvec3 slide(0);
  if (!polygon) return slide;
  const Aabb face = boundsAlong(*polygon, axes);
  const Aabb opening = boundsAlong(openingOf(portal), axes);
  for (int axis = 0; axis < 2; ++axis) {
    const double minOffset = face.min[axis] - opening.min[axis];
    const double maxOffset = face.max[axis] - opening.max[axis];
    if (minOffset <= maxOffset) slide += axes[axis] * std::clamp(0.0, minOffset, maxOffset);
  }
  return slide;
}

/// Changes a portal and keeps it on its face. An upright portal keeps the height of its bottom edge.
void editKeepingSill(Level& level, const Geometry& geometry, const Id& id, const std::function<void(Portal&)>& change) {
  const glm::dvec3 up = upOf(level, level.portals.find(id)->space);
  level.portals.edit(id, [&](Portal& portal) {
    const glm::dmat3 axes = lookRotation(frontOf(portal), up);
    const double sill = boundsAlong(openingOf(portal), axes).min.y;
    change(portal);
    if (glm::dot(axes[1], up) >= 0.5) {
      setPose(portal, translation(axes[1] * (sill - boundsAlong(openingOf(portal), axes).min.y)) * poseOf(portal));
    }
    setPose(portal, translation(slideOntoFace(geometry, portal, axes)) * poseOf(portal));
  });
}

}  // namespace

void flipPortal(Level& level, const Geometry& geometry, const Id& portal) {
  level.portals.edit(portal, [&](Portal& changed) {
    const double wall = thicknessAlong(geometry, changed.space, {changed.position, -frontOf(changed)});
    setPose(changed, poseOf(changed) * poseOf({0, 0, -wall}, {0, 180, 0}));
  });
}

void rollPortal(Level& level, const Geometry& geometry, const Id& portal) {
  editKeepingSill(level, geometry, portal,
                  [](Portal& changed) { setPose(changed, poseOf(changed) * poseOf({}, {0, 0, 90})); });
}

void matchSize(Level& level, const Geometry& geometry, const Id& portal, const Id& source) {
  const Portal counterpart = counterpartOf(*level.portals.find(source));
  editKeepingSill(level, geometry, portal, [&](Portal& changed) {
    changed.size = counterpart.size;
    changed.outline = counterpart.outline;
    changed.points = counterpart.points;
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

Portal counterpartOf(const Portal& source) {
  Portal counterpart;
  counterpart.size = source.size;
  counterpart.outline = source.outline;
  // The warp mirrors the outline.
  for (const glm::dvec2& point : source.points)
    counterpart.points.insert(counterpart.points.begin(), {0.0 - point.x, point.y});
  counterpart.twoSided = source.twoSided;
  counterpart.color = source.color;
  counterpart.carryGravity = source.carryGravity;
  counterpart.frame = source.frame;
  counterpart.frameMaterial = source.frameMaterial;
  counterpart.draw = source.draw;
  counterpart.resolution = source.resolution;
  counterpart.edge = source.edge;
  counterpart.rim = source.rim;
  counterpart.view = source.view;
  return counterpart;
}

Result<Ref> addSpaceBehind(Level& level, const Id& portal) {
  if (!level.portals.contains(portal)) return fail("Select a portal first.");
  const Portal entrance = *level.portals.find(portal);
  const Space& entranceSpace = *level.spaces.find(entrance.space);
  const Id space = idOfSpaceBehind(level, portal);
  level.spaces.put({{space}, entranceSpace.sky, entranceSpace.gravity});
  const Material material =
      gridMaterial(uniqueId(level, Kind::material, space), kRoomColors[(level.spaces.size() - 2) % kRoomColors.size()]);
  level.materials.put(material);

  // Orient the room as if behind an ordinary doorway, so that the warp rotates neither travellers nor sunlight.
  const glm::dvec3 up = upOf(level, entrance.space);
  const glm::dvec3 front = frontOf(entrance);
  const double tilt = glm::dot(front, up);
  const bool isUpright = std::abs(tilt) < 0.7;
  const glm::dvec3 outward = isUpright ? glm::normalize(front - up * tilt) : up * glm::sign(tilt);
  const glm::dmat3 axes = isUpright ? lookRotation(outward, up) : rotationBetween({0, 1, 0}, up);
  Portal exit = counterpartOf(entrance);
  exit.space = space;
  exit.twoSided = false;
  const glm::dmat4 rotation(rotationBetween(front, outward) * rotationMatrix(entrance.rotation) *
                            rotationMatrix({0, 180, 0}));
  setPose(exit, rotation);

  const Aabb opening = boundsAlong(openingOf(exit), axes);
  const double unit = std::max(std::round(glm::length(entrance.size) / 1.5) / 2, 0.25);
  Object room;
  room.space = space;
  room.edit().shape = Shape::room;
  room.edit().material = material.id;
  room.edit().size = glm::dvec3(12, 5, 14) * unit;
  setPose(room, poseFrom(up * (room.size().y / 2), axes));
  addObject(level, room);

  const glm::dvec3 position =
      isUpright ? glm::dvec3(0, -opening.min.y, room.size().z / 2) : glm::dvec3(0, tilt > 0 ? room.size().y : 0, 0);
  setPose(exit, translation(axes * position) * rotation);
  Ref added = addPortal(level, exit);
  return link(level, entrance.id, added.key).map([&] { return added; });
}

}  // namespace limen::inline edits
