#include "editor/tools/opening_placement.h"

#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// Looked for from just under its top, since its middle may have been dragged below the floor.
std::optional<double> floorUnder(const ToolContext& scope, const WorkPlane& plane, const Opening& opening) {
  const double top = plane.face().empty() ? opening.high.y : std::min(opening.high.y, plane.face().high.y);
  return plane.floorBelow(scope, {opening.centre().x, top - 4 * kFlushTolerance});
}

}  // namespace

Opening openingBetween(const ToolContext& scope, const WorkPlane& plane, const glm::dvec2& from, const glm::dvec2& to) {
  Opening opening{glm::min(from, to), glm::max(from, to)};
  if (plane.isInsideRoom() && !plane.face().empty()) {
    opening = {glm::max(opening.low, glm::dvec2(plane.face().low)),
               glm::min(opening.high, glm::dvec2(plane.face().high))};
  }
  const auto floor = floorUnder(scope, plane, opening);
  if (floor && opening.low.y <= *floor + opening.size().y / 8) opening.low.y = *floor;
  opening.high =
      glm::mix(opening.high, opening.low + scope.snapping.size(0), glm::lessThan(opening.size(), glm::dvec2(0.01)));
  return opening;
}

Opening openingAround(const ToolContext& scope, const WorkPlane& plane, const glm::dvec2& centre,
                      const glm::dvec2& size, double pull) {
  glm::dvec2 low = centre - size / 2.0;
  for (int axis = 0; axis < 2 && !plane.face().empty(); ++axis) {
    const double first = plane.face().low[axis];
    const double last = plane.face().high[axis] - size[axis];
    low[axis] = first <= last ? std::clamp(low[axis], first, last) : (first + last) / 2;
  }
  const auto floor = floorUnder(scope, plane, {low, low + size});
  if (floor && low.y < *floor + pull) low.y = *floor;
  return {low, low + size};
}

Object doorwayAt(const ToolContext& scope, const WorkPlane& plane, const Opening& opening) {
  const Ray inward{plane.inSpace(opening.centre()), -plane.normal()};
  const double depth = std::max(thicknessAlong(scope.geometry, plane.passage().space, inward), 0.01);
  Object cut;
  cut.id = "doorway";
  cut.space = plane.passage().space;
  cut.cut = true;
  cut.size = tidy({opening.size(), depth});
  setPose(cut, plane.pose() * translation({opening.centre(), -depth / 2}));
  recordCutTargets(scope.level(), cut, plane.host() ? plane.host()->id : Id());
  return cut;
}

std::optional<Mounting> mountingOf(const ToolContext& scope, const PortalPath& passage, const Ref& thing) {
  const Level& level = scope.level();
  const Object* cut = thing.kind == Kind::object ? level.objects.find(thing.key) : nullptr;
  if (thing.kind != Kind::portal && !(cut && cut->cut)) return {};
  const glm::dmat4 front = *findPose(level, thing) * translation({0, 0, cut ? cut->size.z / 2 : 0});
  const Object* host = hostAt(scope.geometry, passage.space, front[3], front[2]);
  if (!host) return {};
  const WorkPlane plane = WorkPlane::on(scope, {refOf(*host), passage, front[3], front[2]});
  const glm::dvec3 half(cut ? glm::dvec2(cut->size) / 2.0 : level.portals.find(thing.key)->size / 2.0, 0);
  return Mounting{plane, front, transformed(Aabb{-half, half}, glm::inverse(plane.pose()) * front).size()};
}

}  // namespace limen::tools
