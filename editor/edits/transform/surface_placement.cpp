#include "editor/edits/transform/surface_placement.h"

#include "editor/edits/duplicate.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// A surface whose normal is further from up or down than this is a wall.
constexpr double kLeastFloorCosine = 0.7;
/// How far from a wall or a ceiling a light or a probe is put, in metres.
constexpr double kMarkerClearance = 0.25;

/// In the axes of `frame`, after `turn`.
Aabb turnedBounds(Level part, const Id& space, const glm::dmat3& turn, const glm::dmat3& frame) {
  const Selection all{{Kind::space, space}};
  const glm::dmat4 matrix(glm::transpose(frame) * turn);
  for (const Ref& ref : withContents(part, all)) transform(part, ref, matrix);
  return boundsOf(part, all, space);
}

/// The first of a space's portals, if it holds nothing else and they all face one way.
const Portal* leadingPortalIn(const Level& part, const Id& space) {
  const Portal* first = nullptr;
  for (const Ref& ref : withContents(part, {{Kind::space, space}})) {
    if (!findPlaced(part, ref)) continue;
    const Portal* portal = ref.kind == Kind::portal ? part.portals.find(ref.key) : nullptr;
    if (!portal || (first && frontOf(*first) != frontOf(*portal))) return nullptr;
    if (!first) first = portal;
  }
  return first;
}

}  // namespace

glm::dmat4 groundAt(const Level& level, const SurfaceTarget& landing) {
  const glm::dmat3 frame = turnBetween({0, 1, 0}, upOf(level, landing.space));
  const glm::dvec3 normal = landing.normal * frame;
  glm::dvec3 point = landing.point * frame;
  for (int axis = 0; axis < 3 && landing.grid > 0; ++axis) {
    if (std::abs(normal[axis]) < 1e-6) point[axis] = std::round(point[axis] / landing.grid) * landing.grid;
  }
  const bool isWall = std::abs(normal.y) < kLeastFloorCosine;
  const glm::dvec3 front = isWall ? normal : landing.towardViewer * frame;
  const double yaw = glm::degrees(std::atan2(front.x, front.z));
  return poseFrom(frame * point, frame * rotationMatrix({0, isWall ? yaw : 90 * std::round(yaw / 90), 0}));
}

void settleOnSurface(Level& level, const Selection& things, const SurfaceTarget& landing) {
  const glm::dvec3 up = upOf(level, landing.space);
  const bool isFloor = glm::dot(landing.normal, up) >= kLeastFloorCosine;
  const auto moveAll = [&](const glm::dmat4& matrix) {
    for (const Ref& ref : things) transform(level, ref, matrix);
  };
  const Kind kind = things.front().kind;
  if (!isFloor && things.front() == spawnRef()) {
    const glm::dvec3 aside = landing.normal - up * glm::dot(landing.normal, up);
    const double drop = std::isfinite(landing.floorBelow) ? landing.floorBelow : 0;
    const double rise = glm::dot(landing.point - level.settings.spawn->position, up) - drop;
    moveAll(translation(aside * (2 * level.settings.player.radius) + up * rise));
  } else if (!isFloor && (kind == Kind::light || kind == Kind::probe)) {
    const glm::dvec3 place = glm::dvec3(groundAt(level, landing)[3]) + landing.normal * kMarkerClearance;
    moveAll(translation(place - findPlaced(level, things.front())->position));
  } else if (!isFloor && findPlaced(level, things.front())) {
    moveAll(landingMatrix(level, landing, extract(level, things), landing.space));
  }
  const Object* object = kind == Kind::object ? level.objects.find(things.front().key) : nullptr;
  if (!object || !object->cut) return;
  Object cut = *object;
  const double depth = glm::dot(glm::abs(landing.normal * rotationMatrix(cut.rotation)), cut.size);
  setPose(cut, translation(-landing.normal * depth) * poseOf(cut));
  recordCutTargets(level, cut);
  level.objects.put(std::move(cut));
}

glm::dmat4 landingMatrix(const Level& level, const SurfaceTarget& landing, const Level& part, const Id& space) {
  const glm::dvec3 up = upOf(level, landing.space);
  const auto isUpright = [&](const glm::dvec3& normal) { return std::abs(glm::dot(normal, up)) < kLeastFloorCosine; };
  glm::dmat3 turn = turnBetween(upOf(part, space), up);
  const Portal* portal = leadingPortalIn(part, space);
  const glm::dvec3 front = portal ? turn * frontOf(*portal) : up;
  const bool isDoor = isUpright(front) && isUpright(landing.normal);
  if (isDoor) turn = facing(landing.normal, up) * glm::transpose(facing(front, up)) * turn;

  // From here on Z is the surface's normal, and Y runs up a wall.
  const glm::dmat3 frame = facing(landing.normal, up);
  const Aabb bounds = turnedBounds(part, space, turn, frame);
  if (bounds.empty()) return glm::dmat4(1);
  const glm::dvec3 point = glm::transpose(frame) * landing.point;
  glm::dvec3 offset = point - bounds.centre();
  if (landing.grid > 0) offset = glm::round(offset / landing.grid) * landing.grid;
  offset.z = point.z - bounds.low.z;
  if (isUpright(landing.normal)) {
    const double onFloor = point.y - landing.floorBelow / glm::dot(frame[1], up) - bounds.low.y;
    if (offset.y < onFloor + (isDoor ? bounds.size().y / 2 : 0)) offset.y = onFloor;
  }
  return poseFrom(frame * offset, turn);
}

}  // namespace limen::inline edits
