#include "editor/engine/gameplay/debug_lines.h"

#include <glm/gtx/quaternion.hpp>
#include <unordered_set>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/collision_regions.h"

namespace limen::gameplay {
namespace {

using Segments = std::vector<std::array<glm::dvec3, 2>>;

constexpr std::size_t kMaxHulls = 2000;
constexpr double kPinLength = 0.2;

void addLoop(const std::vector<glm::dvec3>& corners, Segments& lines) {
  for (std::size_t index = 0; index < corners.size(); ++index) {
    lines.push_back({corners[index], corners[(index + 1) % corners.size()]});
  }
}

/// A capsule's core is along Y.
void addRoundHull(const physics::ConvexShape& hull, Segments& lines) {
  const glm::dvec3& bottom = hull.corners.front();
  const glm::dvec3& top = hull.corners.back();
  std::array<std::vector<glm::dvec3>, 4> rings;
  for (const glm::dvec2& point : ellipseOutline(glm::dvec2(2 * hull.radius), 32)) {
    const glm::dvec3& end = point.y > 0 ? top : bottom;
    rings[0].push_back(end + glm::dvec3(point.x, point.y, 0));
    rings[1].push_back(end + glm::dvec3(0, point.y, point.x));
    rings[2].push_back(top + glm::dvec3(point.x, 0, point.y));
    if (top != bottom) rings[3].push_back(bottom + glm::dvec3(point.x, 0, point.y));
  }
  for (const auto& ring : rings) addLoop(ring, lines);
}

void addHull(const physics::ConvexShape& hull, Segments& lines) {
  if (hull.isRound()) {
    addRoundHull(hull, lines);
    return;
  }
  for (const Polygon& face : hull.solid.faces) addLoop(face.corners, lines);
}

void keepInFront(const Plane& plane, Segments& lines) {
  std::erase_if(lines,
                [&](const auto& line) { return plane.distanceTo(line[0]) <= 0 && plane.distanceTo(line[1]) <= 0; });
  for (auto& line : lines) {
    const glm::dvec2 heights(plane.distanceTo(line[0]), plane.distanceTo(line[1]));
    if (heights[0] >= 0 && heights[1] >= 0) continue;
    line[heights[0] < 0 ? 0 : 1] = glm::mix(line[0], line[1], heights[0] / (heights[0] - heights[1]));
  }
}

}  // namespace

void addSceneryWires(const physics::CollisionWorld& stage, const physics::TravellerTransform& around, double distance,
                     std::vector<DebugLines>& wires) {
  std::unordered_set<const physics::ConvexShape*> hulls;
  std::unordered_set<const Portal*> portals;
  for (const physics::CollisionRegion& window :
       physics::regionsOf(around, {.centre = around.centre, .radius = distance})) {
    DebugLines scenery{DebugLines::Kind::scenery, window.site->space->id};
    for (const physics::ConvexShape* hull : stage.hullsIn(*window.site, window.reach.bounds())) {
      if (hulls.size() < kMaxHulls && hulls.insert(hull).second) addHull(*hull, scenery.lines);
    }
    DebugLines rims{DebugLines::Kind::rim, scenery.space};
    for (const physics::CollisionRegion::Opening& opening : window.openings) {
      if (portals.insert(opening.gate->portal).second) addLoop(opening.gate->opening.corners, rims.lines);
    }
    wires.push_back(std::move(scenery));
    wires.push_back(std::move(rims));
  }
}

DebugLines wireOf(DebugLines::Kind kind, const std::vector<physics::ConvexShape>& shape,
                  const BodyPlacement& placement) {
  DebugLines wire{kind, placement.space};
  for (const physics::ConvexShape& hull : shape) addHull(hull, wire.lines);
  for (auto& line : wire.lines)
    line = {transformPoint(placement.pose, line[0]), transformPoint(placement.pose, line[1])};
  for (const Plane& slice : placement.slices) keepInFront(slice, wire.lines);
  return wire;
}

DebugLines contactWire(const physics::TravellerTransform& where, const glm::dvec3& point, const glm::dvec3& normal) {
  const physics::WarpedPoint seen = physics::sight(where, point);
  const glm::dmat3 axes =
      glm::dmat3(seen.warp) * glm::mat3_cast(glm::rotation(glm::dvec3(0, 1, 0), normal)) * (kPinLength * where.scale);
  const glm::dvec3& at = seen.point;
  return {DebugLines::Kind::contact,
          seen.site->space->id,
          {{at, at + axes[1]}, {at - axes[0] / 4.0, at + axes[0] / 4.0}, {at - axes[2] / 4.0, at + axes[2] / 4.0}}};
}

}  // namespace limen::gameplay
