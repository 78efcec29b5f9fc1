#include "editor/tools/face_tool.h"

#include "editor/geometry/faces.h"
#include "editor/geometry/shapes.h"
#include "editor/level/warp.h"
#include "editor/tools/measures.h"
#include "editor/tools/picking.h"
#include "editor/tools/resize_drag.h"

namespace limen {
namespace {

struct PickedFace {
  Hit hit;
  const Object* object;
  Face side;
  std::vector<glm::dvec3> corners;
};

std::optional<PickedFace> faceUnder(const Scope& scope, const Aim& aim) {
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

std::string FaceTool::hint(const Scope& scope, const Aim& aim) const {
  const auto face = faceUnder(scope, aim);
  if (!face) return "Drag a face to push or pull it";
  return "Drag: push or pull this face of " + face->object->id +
         (canTaper(*face->object, face->side) ? " · With Ctrl: only this end of it, to taper" : "");
}

std::string FaceTool::hovered(const Scope& scope, const Aim& aim) const {
  const auto face = faceUnder(scope, aim);
  if (!face || face->corners.empty()) return {};
  return face->object->id + markOf(face->hit.passage, face->corners[0] + face->corners[2] + face->hit.normal);
}

void FaceTool::sketch(const Scope& scope, const std::optional<Aim>& aim, Sketchbook& book) const {
  const auto face = aim ? faceUnder(scope, *aim) : std::nullopt;
  if (!face) return;
  Pen pen = book.through(face->hit.passage, render::Occlusion::hidden);
  pen.fill(face->corners, ink::faint(ink::kSelected, 0.22));
  pen.lines(loopThrough(face->corners), ink::kSelected, 2);
}

std::optional<Action> FaceTool::click(const Scope& scope, const Aim& aim, bool /*isDouble*/) {
  const auto face = faceUnder(scope, aim);
  return selecting(face ? Selection{refOf(*face->object)} : Selection());
}

std::unique_ptr<Drag> FaceTool::drag(const Scope& scope, const Aim& aim) {
  const auto face = faceUnder(scope, aim);
  if (!face) return nullptr;
  const Grip grip{{refOf(*face->object)}, face->hit.passage, face->hit.point};
  return dragFace(scope, grip, face->side, aim.control && canTaper(*face->object, face->side));
}

}  // namespace limen
