#include "editor/tools/push_pull_tool.h"

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/drags/resize_drag.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

struct PickedFace {
  RayHit hit;
  const Object* object;
  Face side;
  std::vector<glm::dvec3> corners;
};

/// The corners of one side of a box.
std::vector<glm::dvec3> sideOf(const Aabb& box, Face side, const glm::dmat4& pose) {
  const auto outwardness = [&](const Polygon& polygon) { return glm::dot(polygon.plane.normal, axisOf(side)); };
  return transformed(std::ranges::max(boxSolid(box).faces, {}, outwardness), pose).corners;
}

/// An orthographic view cannot show a face move toward the eye, so it offers those that it sees edge on, as lines.
std::optional<PickedFace> edgeUnder(const ToolContext& scope, const PointerInput& aim) {
  double bestPixels = 7;
  const Ray ray = scope.rayAt(aim.pixel);
  Aabb column{ray.origin, ray.origin};
  column.include(ray.at(scope.lens.reach()));
  std::optional<PickedFace> best;
  for (const Object* object :
       scope.geometry.objectsIn(scope.space, column.grown(bestPixels * scope.lens.pixelSizeAt({})))) {
    if (isLocked(scope.level(), *object) || !scope.shows(refOf(*object), *object)) continue;
    const glm::dmat4 pose = poseOf(*object);
    const bool isSelected = std::ranges::count(scope.selection, refOf(*object)) > 0;
    for (const Face side : kFaces) {
      const glm::dvec3 normal = transformVector(pose, axisOf(side));
      if (std::abs(glm::dot(normal, ray.direction)) > 1e-6) continue;
      for (const Aabb& box : {Aabb{-object->size / 2.0, object->size / 2.0}, localBoundsOf(*object)}) {
        const std::vector<glm::dvec3> corners = sideOf(box, side, pose);
        for (const auto& [from, to] : loopThrough(corners)) {
          const Nearness near = nearness(scope.lens, aim.pixel, from, to);
          // Of two that lie on one line, the selected one.
          const double pixels = near.pixels - (isSelected ? 1 : 0);
          if (!(pixels < bestPixels)) continue;
          bestPixels = pixels;
          best = PickedFace{{refOf(*object), {scope.space}, near.point, normal, side}, object, side, corners};
        }
      }
    }
  }
  return best;
}

std::optional<PickedFace> faceUnder(const ToolContext& scope, const PointerInput& aim) {
  if (scope.lens.orthographic()) return edgeUnder(scope, aim);
  const auto hit = pickSurface(scope, aim.pixel);
  const Object* object = hit ? scope.level().objects.find(hit->thing.key) : nullptr;
  if (!object || isLocked(scope.level(), *object)) return {};
  const glm::dvec3 normal = object->cut ? -hit->normal : hit->normal;
  const glm::dvec3 outward = facesInward(*object, hit->point, normal) ? -normal : normal;
  const bool isNamed = !object->cut && hit->face != Face::bare && object->shape != Shape::arch;
  const Face side = isNamed ? hit->face : faceToward(glm::transpose(rotationMatrix(object->rotation)) * outward);
  return PickedFace{*hit, object, side, faceAt(*object, hit->point, normal).value_or(Polygon()).corners};
}

}  // namespace

std::string PushPullTool::hint(const ToolContext& scope, const PointerInput& aim) const {
  const auto face = faceUnder(scope, aim);
  if (!face) return scope.lens.orthographic() ? "Drag an edge to push or pull it" : "Drag a face to push or pull it";
  return "Drag: push or pull this face of " + face->object->id +
         (canTaper(*face->object, face->side) ? " · With Ctrl: only this end of it, to taper" : "");
}

std::string PushPullTool::hovered(const ToolContext& scope, const PointerInput& aim) const {
  const auto face = faceUnder(scope, aim);
  if (!face || face->corners.empty()) return {};
  return face->object->id + markOf(face->hit.passage, face->corners[0] + face->corners[2] + face->hit.normal);
}

void PushPullTool::sketch(const ToolContext& scope, const std::optional<PointerInput>& aim,
                          OverlayBuilder& book) const {
  const auto face = aim ? faceUnder(scope, *aim) : std::nullopt;
  if (!face) return;
  OverlayPen pen = scope.lens.orthographic() ? book.above(face->hit.passage)
                                             : book.through(face->hit.passage, renderer::Occlusion::hidden);
  pen.fill(face->corners, ink::faint(ink::kSelected, 0.22));
  pen.lines(loopThrough(face->corners), ink::kSelected, 3);
}

std::optional<NamedEdit> PushPullTool::click(const ToolContext& scope, const PointerInput& aim, bool /*isDouble*/) {
  const auto face = faceUnder(scope, aim);
  return selecting(face ? Selection{refOf(*face->object)} : Selection());
}

std::unique_ptr<Drag> PushPullTool::drag(const ToolContext& scope, const PointerInput& aim) {
  const auto face = faceUnder(scope, aim);
  if (!face) return nullptr;
  const DragTarget grip{{refOf(*face->object)}, face->hit.passage, face->hit.point};
  return dragFace(scope, grip, face->side, aim.control && canTaper(*face->object, face->side));
}

}  // namespace limen::tools
