#include "editor/edits/landing.h"

#include "editor/edits/placing.h"
#include "editor/level/warp.h"

namespace limen {
namespace {

/// In the axes of `frame`, after `turn`.
Bounds turnedBounds(Level part, const Id& space, const glm::dmat3& turn, const glm::dmat3& frame) {
  const Selection all{{Kind::space, space}};
  const glm::dmat4 matrix(glm::transpose(frame) * turn);
  for (const Ref& ref : withContents(part, all)) transform(part, ref, matrix);
  return boundsOf(part, all, space);
}

const Portal* lonePortalIn(const Level& part, const Id& space) {
  const Selection things = withContents(part, {{Kind::space, space}});
  const auto isPlaced = [&](const Ref& ref) { return findPlaced(part, ref) != nullptr; };
  const Selection portals = ofKind(things, Kind::portal);
  return portals.size() == 1 && std::ranges::count_if(things, isPlaced) == 1 ? part.portals.find(portals[0].key)
                                                                             : nullptr;
}

}  // namespace

glm::dmat4 landingMatrix(const Level& level, const Landing& landing, const Level& part, const Id& space) {
  const glm::dvec3 up = upOf(level, landing.space);
  const auto isUpright = [&](const glm::dvec3& normal) { return std::abs(glm::dot(normal, up)) < 0.7; };
  glm::dmat3 turn = turnBetween(upOf(part, space), up);
  const Portal* portal = lonePortalIn(part, space);
  const glm::dvec3 front = portal ? turn * frontOf(*portal) : up;
  const bool isDoor = isUpright(front) && isUpright(landing.normal);
  if (isDoor) turn = facing(landing.normal, up) * glm::transpose(facing(front, up)) * turn;

  // From here on Z is the surface's normal, and Y runs up a wall.
  const glm::dmat3 frame = facing(landing.normal, up);
  const Bounds bounds = turnedBounds(part, space, turn, frame);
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

}  // namespace limen
