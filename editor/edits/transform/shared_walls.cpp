#include "editor/edits/transform/shared_walls.h"

#include "editor/edits/transform/resize.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

constexpr double kMinRoomSize = 0.01;

/// A room's side, in the frame of the room that is being pushed.
struct WallSlab {
  RoomSide side;
  Aabb inner;  ///< the inner face; flat along the push axis
  double thickness = 0;
  double direction = 1;  ///< along that axis, from the room's inside to its outside
};

/// The side of a room whose normal is exactly `outward`, if any.
std::optional<WallSlab> slabOf(const Object& room, const glm::dmat4& toFrame, const glm::dvec3& outward) {
  const glm::dmat4 pose = toFrame * poseOf(room);
  const Face side = faceToward(outward * glm::dmat3(pose));
  const int axis = axisIndexOf(side);
  const bool slants = axis < 2 && side != Face::bottom && room.taper()[axis] != 1;
  if (slants || glm::dot(transformVector(pose, axisOf(side)), outward) < 1 - 1e-9) return {};
  Aabb face{-room.size() / 2.0, room.size() / 2.0};
  face.min[axis] = face.max[axis] = axisOf(side)[axis] * room.size()[axis] / 2;
  return WallSlab{{room.id, side}, transformed(face, pose), room.thickness(), outward.x + outward.y + outward.z};
}

bool lieBackToBack(const WallSlab& one, const WallSlab& other, int axis) {
  const double gap = (other.inner.min[axis] - one.inner.min[axis]) * one.direction;
  const double maxGap = one.thickness + other.thickness + kFlushTolerance;
  if (one.direction == other.direction || gap < -kFlushTolerance || gap > maxGap) return false;
  glm::dvec3 overlap = glm::min(one.inner.max, other.inner.max) - glm::max(one.inner.min, other.inner.min);
  overlap[axis] = 1;
  return glm::all(glm::greaterThan(overlap, glm::dvec3(kFlushTolerance)));
}

}  // namespace

std::vector<RoomSide> sharedSidesOf(const Level& level, const Object& room, Face side) {
  const glm::dmat4 toFrame = glm::inverse(poseOf(room));
  const std::optional<WallSlab> pushed = slabOf(room, toFrame, axisOf(side));
  if (room.shape() != Shape::room || room.cut() || !pushed) return {};
  std::vector<WallSlab> others;
  level.objects.forEach([&](const Object& other) {
    if (other.shape() != Shape::room || other.cut() || other.body() || other.space != room.space) return;
    if (other.id == room.id || isLocked(level, other)) return;
    for (const double sign : {1.0, -1.0}) {
      if (const auto slab = slabOf(other, toFrame, axisOf(side) * sign)) others.push_back(*slab);
    }
  });
  std::vector<WallSlab> shared{*pushed};
  std::vector<RoomSide> sides;
  for (std::size_t next = 0; next < shared.size(); ++next) {
    const WallSlab slab = shared[next];
    const auto touching = std::ranges::partition(
        others, [&](const WallSlab& other) { return !lieBackToBack(slab, other, axisIndexOf(side)); });
    for (const WallSlab& other : touching) {
      shared.push_back(other);
      sides.push_back(other.side);
    }
    others.erase(touching.begin(), touching.end());
  }
  return sides;
}

Result<> moveSides(Level& level, const std::vector<RoomSide>& sides, const glm::dvec3& offset) {
  for (const auto& [id, side] : sides) {
    const Object room = *level.objects.find(id);
    const SelectionBox oldBox = selectionBoxOf(level, {refOf(room)}, room.space, glm::dmat3(1));
    const int axis = axisIndexOf(side);
    Aabb box = oldBox.box;
    (axisOf(side)[axis] > 0 ? box.max : box.min)[axis] += glm::dot(offset, glm::dvec3(oldBox.pose[axis]));
    if (box.max[axis] - box.min[axis] < kMinRoomSize) return fail("The wall would pass through " + inQuotes(id) + ".");
    resizeSelection(level, {refOf(room)}, room.space, oldBox, box);
  }
  return {};
}

}  // namespace limen::inline edits
