#include "editor/edits/transform/surface_placement.h"

#include "editor/edits/duplicate.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/bounding_box.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// A surface is a wall if the cosine between its normal and the vertical is below this.
constexpr double kMinFloorCosine = 0.7;
/// How far from a wall or a ceiling a light or a probe is put, in metres.
constexpr double kMarkerClearance = 0.25;

/// The bounds of a space's contents after `rotation`, in the axes of `frame`.
Aabb rotatedBounds(Level fragment, const Id& space, const glm::dmat3& rotation, const glm::dmat3& frame) {
  const Selection all{{Kind::space, space}};
  const glm::dmat4 matrix(glm::transpose(frame) * rotation);
  for (const Ref& ref : withContents(fragment, all)) transform(fragment, ref, matrix);
  return boundsOf(fragment, all, space);
}

/// The space's first portal, if the space holds only portals and they all face the same way.
const Portal* firstPortalIn(const Level& fragment, const Id& space) {
  const Portal* first = nullptr;
  for (const Ref& ref : withContents(fragment, {{Kind::space, space}})) {
    if (!findPlaced(fragment, ref)) continue;
    const Portal* portal = ref.kind == Kind::portal ? fragment.portals.find(ref.key) : nullptr;
    if (!portal || (first && frontOf(*first) != frontOf(*portal))) return nullptr;
    if (!first) first = portal;
  }
  return first;
}

}  // namespace

glm::dmat4 groundPoseAt(const Level& level, const SurfaceTarget& surface) {
  const glm::dmat3 frame = rotationBetween({0, 1, 0}, upOf(level, surface.space));
  const glm::dvec3 normal = surface.normal * frame;
  glm::dvec3 point = surface.point * frame;
  for (int axis = 0; axis < 3 && surface.grid > 0; ++axis) {
    if (std::abs(normal[axis]) < 1e-6) point[axis] = std::round(point[axis] / surface.grid) * surface.grid;
  }
  const bool isWall = std::abs(normal.y) < kMinFloorCosine;
  const glm::dvec3 front = isWall ? normal : surface.towardViewer * frame;
  const double yaw = glm::degrees(std::atan2(front.x, front.z));
  return poseFrom(frame * point, frame * rotationMatrix({0, isWall ? yaw : 90 * std::round(yaw / 90), 0}));
}

void placeOnSurface(Level& level, const Selection& entries, const SurfaceTarget& surface) {
  const glm::dvec3 up = upOf(level, surface.space);
  const bool isFloor = glm::dot(surface.normal, up) >= kMinFloorCosine;
  const auto moveAll = [&](const glm::dmat4& matrix) {
    for (const Ref& ref : entries) transform(level, ref, matrix);
  };
  const Kind kind = entries.front().kind;
  if (!isFloor && entries.front() == spawnRef()) {
    const glm::dvec3 outward = surface.normal - up * glm::dot(surface.normal, up);
    const double drop = std::isfinite(surface.floorBelow) ? surface.floorBelow : 0;
    const double rise = glm::dot(surface.point - level.settings.spawn->position, up) - drop;
    moveAll(translation(outward * (2 * level.settings.player.radius) + up * rise));
  } else if (!isFloor && (kind == Kind::light || kind == Kind::probe)) {
    const glm::dvec3 position = glm::dvec3(groundPoseAt(level, surface)[3]) + surface.normal * kMarkerClearance;
    moveAll(translation(position - findPlaced(level, entries.front())->position));
  } else if (!isFloor && findPlaced(level, entries.front())) {
    moveAll(placementMatrix(level, surface, extractFragment(level, entries), surface.space));
  }
  const Object* object = kind == Kind::object ? level.objects.find(entries.front().key) : nullptr;
  if (!object || !object->cut()) return;
  Object cut = *object;
  const double depth = glm::dot(glm::abs(surface.normal * rotationMatrix(cut.rotation)), asBoundingBox(cut).size());
  setPose(cut, translation(-surface.normal * depth) * poseOf(cut));
  assignCutTargets(level, cut);
  level.objects.put(std::move(cut));
}

glm::dmat4 placementMatrix(const Level& level, const SurfaceTarget& surface, const Level& fragment, const Id& space) {
  const glm::dvec3 up = upOf(level, surface.space);
  const auto isUpright = [&](const glm::dvec3& normal) { return std::abs(glm::dot(normal, up)) < kMinFloorCosine; };
  glm::dmat3 rotation = rotationBetween(upOf(fragment, space), up);
  const Portal* portal = firstPortalIn(fragment, space);
  const glm::dvec3 front = portal ? rotation * frontOf(*portal) : up;
  const bool isDoor = isUpright(front) && isUpright(surface.normal);
  if (isDoor) rotation = lookRotation(surface.normal, up) * glm::transpose(lookRotation(front, up)) * rotation;

  // From here on Z is the surface's normal, and Y runs up a wall.
  const glm::dmat3 frame = lookRotation(surface.normal, up);
  const Aabb bounds = rotatedBounds(fragment, space, rotation, frame);
  if (bounds.empty()) return glm::dmat4(1);
  const glm::dvec3 point = glm::transpose(frame) * surface.point;
  glm::dvec3 offset = point - bounds.centre();
  if (surface.grid > 0) offset = glm::round(offset / surface.grid) * surface.grid;
  offset.z = point.z - bounds.min.z;
  if (isUpright(surface.normal)) {
    const double onFloor = point.y - surface.floorBelow / glm::dot(frame[1], up) - bounds.min.y;
    if (offset.y < onFloor + (isDoor ? bounds.size().y / 2 : 0)) offset.y = onFloor;
  }
  return poseFrom(frame * offset, rotation);
}

}  // namespace limen::inline edits
