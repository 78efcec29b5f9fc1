#include "editor/tools/opening_placement.h"

#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// Raycasts from just under the opening's top, since its centre may have been dragged below the floor.
std::optional<double> floorUnder(const ToolContext& context, const WorkPlane& plane, const Opening& opening) {
  const double top = plane.faceBounds().empty() ? opening.max.y : std::min(opening.max.y, plane.faceBounds().max.y);
  return plane.floorBelow(context, {opening.centre().x, top - 4 * kFlushTolerance});
}

}  // namespace

Opening openingBetween(const ToolContext& context, const WorkPlane& plane, const glm::dvec2& from,
                       const glm::dvec2& to) {
  Opening opening{glm::min(from, to), glm::max(from, to)};
  if (plane.isInsideRoom() && !plane.faceBounds().empty()) {
    opening = {glm::max(opening.min, glm::dvec2(plane.faceBounds().min)),
               glm::min(opening.max, glm::dvec2(plane.faceBounds().max))};
  }
  const auto floor = floorUnder(context, plane, opening);
  if (floor && opening.min.y <= *floor + opening.size().y / 8) opening.min.y = *floor;
  opening.max =
      glm::mix(opening.max, opening.min + context.snapping.size(0), glm::lessThan(opening.size(), glm::dvec2(0.01)));
  return opening;
}

Opening openingCentredNear(const ToolContext& context, const WorkPlane& plane, const glm::dvec2& centre,
                           const glm::dvec2& size, double floorSnap) {
  glm::dvec2 min = centre - size / 2.0;
  for (int axis = 0; axis < 2 && !plane.faceBounds().empty(); ++axis) {
    const double minStart = plane.faceBounds().min[axis];
    const double maxStart = plane.faceBounds().max[axis] - size[axis];
    min[axis] = minStart <= maxStart ? std::clamp(min[axis], minStart, maxStart) : (minStart + maxStart) / 2;
  }
  const auto floor = floorUnder(context, plane, {min, min + size});
  if (floor && min.y < *floor + floorSnap) min.y = *floor;
  return {min, min + size};
}

Object makeDoorwayCut(const ToolContext& context, const WorkPlane& plane, const Opening& opening) {
  const Ray inward{plane.toSpace(opening.centre()), -plane.normal()};
  const double depth = std::max(thicknessAlong(context.geometry, plane.path().space, inward), 0.01);
  Object cut;
  cut.id = "doorway";
  cut.space = plane.path().space;
  cut.edit().cut = true;
  cut.edit().size = roundNoise({opening.size(), depth});
  setPose(cut, plane.pose() * translation({opening.centre(), -depth / 2}));
  assignCutTargets(context.level(), cut, plane.host() ? plane.host()->id : Id());
  return cut;
}

std::optional<FaceAttachment> faceAttachmentOf(const ToolContext& context, const PortalPath& path, const Ref& ref) {
  const Level& level = context.level();
  const Object* cut = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
  // A cut without a size is moved freely, as other objects are.
  if (ref.kind != Kind::portal && !(cut && cut->cut() && !cut->isFreeShape())) return {};
  const glm::dmat4 front = *findPose(level, ref) * translation({0, 0, cut ? cut->size().z / 2 : 0});
  const Object* host = hostAt(context.geometry, path.space, front[3], front[2]);
  if (!host) return {};
  const WorkPlane plane = WorkPlane::fromHit(context, {refOf(*host), path, front[3], front[2]});
  const glm::dvec3 half(cut ? glm::dvec2(cut->size()) / 2.0 : level.portals.find(ref.key)->size / 2.0, 0);
  return FaceAttachment{plane, front, transformed(Aabb{-half, half}, glm::inverse(plane.pose()) * front).size()};
}

}  // namespace limen::tools
