#include "editor/edits/transform/shared_walls.h"

#include "editor/edits/transform/resize.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

constexpr double kNarrowestRoom = 0.01;

/// A room's side, in the frame of the room that is being pushed.
struct WallSlab {
  RoomSide side;
  Aabb inner;  ///< its inner face, so flat along the axis of the push
  double thickness = 0;
  double direction = 1;  ///< along that axis, from the room's inside to its outside
};

/// The side of a room that faces along `outward`, if one does exactly.
std::optional<WallSlab> slabOf(const Object& room, const glm::dmat4& intoFrame, const glm::dvec3& outward) {
  const glm::dmat4 pose = intoFrame * poseOf(room);
  const Face side = faceToward(outward * glm::dmat3(pose));
  const int axis = axisIndexOf(side);
  const bool slants = axis < 2 && side != Face::bottom && room.taper[axis] != 1;
  if (slants || glm::dot(transformVector(pose, axisOf(side)), outward) < 1 - 1e-9) return {};
  Aabb face{-room.size / 2.0, room.size / 2.0};
  face.low[axis] = face.high[axis] = axisOf(side)[axis] * room.size[axis] / 2;
  return WallSlab{{room.id, side}, transformed(face, pose), room.thickness, outward.x + outward.y + outward.z};
}

bool lieBackToBack(const WallSlab& one, const WallSlab& other, int axis) {
  const double gap = (other.inner.low[axis] - one.inner.low[axis]) * one.direction;
  if (one.direction == other.direction || gap < -kFlushTolerance ||
      gap > one.thickness + other.thickness + kFlushTolerance)
    return false;
  glm::dvec3 overlap = glm::min(one.inner.high, other.inner.high) - glm::max(one.inner.low, other.inner.low);
  overlap[axis] = 1;
  return glm::all(glm::greaterThan(overlap, glm::dvec3(kFlushTolerance)));
}

}  // namespace

std::vector<RoomSide> sidesSharing(const Level& level, const Object& room, Face side) {
  const glm::dmat4 intoFrame = glm::inverse(poseOf(room));
  const std::optional<WallSlab> pushed = slabOf(room, intoFrame, axisOf(side));
  if (room.shape != Shape::room || room.cut || !pushed) return {};
  std::vector<WallSlab> others;
  level.objects.forEach([&](const Object& other) {
    if (other.shape != Shape::room || other.cut || other.body || other.space != room.space) return;
    if (other.id == room.id || isLocked(level, other)) return;
    for (const double sign : {1.0, -1.0}) {
      if (const auto slab = slabOf(other, intoFrame, axisOf(side) * sign)) others.push_back(*slab);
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
    const SelectionBox extent = extentOf(level, {refOf(room)}, room.space, glm::dmat3(1));
    const int axis = axisIndexOf(side);
    Aabb box = extent.box;
    (axisOf(side)[axis] > 0 ? box.high : box.low)[axis] += glm::dot(offset, glm::dvec3(extent.pose[axis]));
    if (box.high[axis] - box.low[axis] < kNarrowestRoom)
      return fail("The wall would pass through " + inQuotes(id) + ".");
    stretch(level, {refOf(room)}, room.space, extent, box);
  }
  return {};
}

}  // namespace limen::inline edits
