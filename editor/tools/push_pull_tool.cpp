#include "editor/tools/push_pull_tool.h"

#include "editor/edits/brushes/brush_edits.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/face_drags.h"
#include "editor/tools/drags/resize_drag.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

struct PickedFace {
  RayHit hit;
  const Object* object;
  Face side;
  std::vector<glm::dvec3> vertices;
};

/// A free shape's own faces, and the sides of another's box. In its local frame.
std::vector<Polygon> draggableFacesOf(const Geometry& geometry, const Object& object) {
  if (object.isFreeShape()) return object.hasCorners() ? geometry.csgOf(object)->surface : solidsOf(object)[0].faces;
  std::vector<Polygon> faces = boxSolid({-object.size() / 2.0, object.size() / 2.0}).faces;
  std::ranges::move(boxSolid(localBoundsOf(object)).faces, std::back_inserter(faces));
  return faces;
}

/// An orthographic viewport cannot show movement toward the camera, so it picks the faces that it sees edge-on.
std::optional<PickedFace> edgeOnFaceUnder(const ToolContext& context, const PointerInput& input) {
  double bestPixels = 7;
  const Ray ray = context.rayAt(input.pixel);
  Aabb rayBounds{ray.origin, ray.origin};
  rayBounds.include(ray.at(context.camera.farDistance()));
  std::optional<PickedFace> best;
  for (const Object* object :
       context.geometry.objectsIn(context.space, rayBounds.grown(bestPixels * context.camera.pixelSizeAt({})))) {
    if (isLocked(context.level(), *object) || !context.isShown(refOf(*object), *object)) continue;
    const glm::dmat4 pose = poseOf(*object);
    const bool isSelected = context.isSelected(refOf(*object));
    for (const Polygon& local : draggableFacesOf(context.geometry, *object)) {
      const Polygon face = transformed(local, pose);
      if (std::abs(glm::dot(face.plane.normal, ray.direction)) > 1e-6) continue;
      for (const auto& [from, to] : lineLoop(face.vertices)) {
        const ScreenDistance closest = screenDistanceTo(context.camera, input.pixel, from, to);
        // Of two coincident edges, prefer the selected object's.
        const double pixels = closest.pixels - (isSelected ? 1 : 0);
        if (!(pixels < bestPixels)) continue;
        bestPixels = pixels;
        best = PickedFace{{refOf(*object), {context.space}, closest.point, face.plane.normal, face.face},
                          object,
                          face.face,
                          face.vertices};
      }
    }
  }
  return best;
}

std::optional<PickedFace> faceUnder(const ToolContext& context, const PointerInput& input) {
  if (context.camera.orthographic()) return edgeOnFaceUnder(context, input);
  const auto hit = pickSurface(context, input.pixel);
  const Object* object = hit ? context.level().objects.find(hit->entry.key) : nullptr;
  if (!object || isLocked(context.level(), *object)) return {};
  const glm::dvec3 normal = object->cut() ? -hit->normal : hit->normal;
  const glm::dvec3 outward = facesInward(*object, hit->point, normal) ? -normal : normal;
  const bool isFaceKnown = !object->cut() && hit->face != Face::exposed && object->shape() != Shape::arch;
  const Face side = isFaceKnown ? hit->face : faceToward(glm::transpose(rotationMatrix(object->rotation)) * outward);
  return PickedFace{*hit, object, side, faceAt(*object, hit->point, normal).value_or(Polygon()).vertices};
}

}  // namespace

std::string PushPullTool::hint(const ToolContext& context, const PointerInput& input) const {
  const auto face = faceUnder(context, input);
  if (!face)
    return context.camera.orthographic() ? "Drag an edge to push or pull it" : "Drag a face to push or pull it";
  return "Drag: push or pull this face of " + face->object->id + " · With Alt: extrude it as a new brush" +
         (canTaper(*face->object, face->side) ? " · With Ctrl: only this end of it, to taper" : "");
}

std::string PushPullTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const auto face = faceUnder(context, input);
  if (!face || face->vertices.empty()) return {};
  return face->object->id + hoverKeyOf(face->hit.path, face->vertices[0] + face->vertices[2] + face->hit.normal);
}

void PushPullTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const auto face = input ? faceUnder(context, *input) : std::nullopt;
  if (!face) return;
  OverlayPen pen = context.camera.orthographic() ? overlay.penOnTop(face->hit.path)
                                                 : overlay.penThrough(face->hit.path, renderer::Occlusion::hidden);
  pen.fillPolygon(face->vertices, colors::withAlpha(colors::kSelected, 0.22));
  pen.drawLines(lineLoop(face->vertices), colors::kSelected, 3);
}

std::optional<NamedEdit> PushPullTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  const auto face = faceUnder(context, input);
  return makeSelectEdit(face ? Selection{refOf(*face->object)} : Selection());
}

std::unique_ptr<Drag> PushPullTool::drag(const ToolContext& context, const PointerInput& input) {
  const auto face = faceUnder(context, input);
  if (!face) return nullptr;
  DragTarget target{{refOf(*face->object)}, face->hit.path, face->hit.point};
  if ((input.alt || face->object->isFreeShape()) && !face->vertices.empty()) {
    const bool isCutSurface = face->object->cut() && !context.camera.orthographic();
    const Plane plane = Plane::through(face->vertices[0], isCutSurface ? -face->hit.normal : face->hit.normal);
    // The faces of other selected brushes in the same plane move with it.
    if (!input.alt && face->object->shape() == Shape::brush && context.isSelected(target.entries[0])) {
      for (const Object* other : reshapableIn(context.level(), context.selection)) {
        if (other->shape() == Shape::brush && other != face->object && other->space == face->object->space)
          target.entries.insert(target.entries.begin(), refOf(*other));
      }
    }
    return dragFlatFace(context, target, {plane, face->vertices}, input.alt);
  }
  return dragFace(context, target, face->side, input.control && canTaper(*face->object, face->side));
}

}  // namespace limen::tools
