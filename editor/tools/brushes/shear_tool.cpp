#include "editor/tools/brushes/shear_tool.h"

#include "editor/edits/brushes/brush_edits.h"
#include "editor/edits/transform/resize.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/refusable_drag.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

struct ShearSide {
  DragTarget target;
  SelectionBox bounds;
  Polygon side;  ///< of the box, in its coordinates
};

/// The side that the pointer is on, or in an orthographic view the nearest of those that are seen edge-on.
std::optional<ShearSide> shearSideUnder(const ToolContext& context, const Pointer& pointer) {
  const std::vector<const Object*> objects = reshapableIn(context.level(), context.selection);
  if (objects.empty()) return {};
  const Id& space = objects.back()->space;
  const glm::dvec3 centre = boundsOf(context.level(), context.selection, space).centre();
  const std::optional<PortalPath> path = space == context.space ? PortalPath{space} : context.findPathTo(space, centre);
  if (!path) return {};
  const SelectionBox bounds = selectionBoxOf(context.level(), context.selection, space, context.basisIn(*path));
  const Ray ray = transformed(context.rayAt(pointer.pixel, *path), glm::inverse(bounds.pose));
  const glm::dvec3 nearest = ray.at(glm::dot(bounds.box.centre() - ray.origin, ray.direction));
  const double margin = 8 * context.cameraIn(*path).pixelSizeAt(centre);
  for (const Polygon& side : boxSolid(bounds.box).faces) {
    const double slope = glm::dot(side.plane.normal, ray.direction);
    const glm::dvec3 point = context.camera.orthographic() ? nearest : ray.at(distanceTo(ray, side.plane).value_or(0));
    const bool isFacing = context.camera.orthographic() ? std::abs(slope) < 1e-6 : slope < 0;
    if (isFacing && std::abs(side.plane.distanceTo(point)) < margin && projectsInside(side, point))
      return ShearSide{{context.selection, *path, transformPoint(bounds.pose, point)}, bounds, side};
  }
  return {};
}

class ShearDrag : public RefusableDrag {
 public:
  ShearDrag(const ToolContext& context, ShearSide grabbed)
      : RefusableDrag(context, grabbed.target), grabbed_(std::move(grabbed)) {}

  std::string name() const override { return "Shear"; }

 private:
  std::string usage() const override { return "It slides along one axis · Hold Alt: along both · Type a distance"; }

  Result<> apply(Draft& draft, const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const glm::dmat4& pose = grabbed_.bounds.pose;
    const glm::dvec3& normal = grabbed_.side.plane.normal;
    const Ray ray = context.rayAt(pointer.pixel, target_.path);
    const glm::dvec3 across = context.camera.orthographic() ? ray.direction : transformVector(pose, normal);
    const std::optional<double> distance = distanceTo(ray, Plane::through(target_.point, across));
    glm::dvec3 slide = distance ? (ray.at(*distance) - target_.point) * glm::dmat3(pose) : glm::dvec3(0);
    slide -= normal * glm::dot(slide, normal);
    if (!typed.empty()) slide = axisOf(faceToward(slide)) * typed[0];
    if (!pointer.alt) slide *= glm::abs(axisOf(faceToward(slide)));
    for (int axis = 0; axis < 3 && typed.empty(); ++axis) slide[axis] = context.snapping.length(slide[axis]);
    slide -= normal * glm::dot(slide, normal);
    label_ = formatMetres(glm::length(slide));
    if (slide == glm::dvec3(0)) return {};
    // The opposite side stays.
    const double extent = glm::dot(grabbed_.bounds.box.size(), glm::abs(normal));
    const glm::dmat4 toFixed = pose * translation(normal * (grabbed_.side.plane.offset - extent));
    const glm::dmat4 shear(glm::dmat3(1) + glm::outerProduct(slide, normal / extent));
    return deformSelection(draft, target_.path.space, toFixed * shear * glm::inverse(toFixed));
  }

  ShearSide grabbed_;
};

}  // namespace

std::string ShearTool::hint(const ToolContext& context, const PointerInput& input) const {
  return shearSideUnder(context, input)
             ? "Drag: slide this side"
             : "Click: select a shape · Drag a side of the selection to slant it · Esc: back to selecting";
}

std::string ShearTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<ShearSide> side = shearSideUnder(context, input);
  return side ? hoverKeyOf(side->target.path, side->side.plane.normal) : "";
}

void ShearTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const std::optional<ShearSide> side = input ? shearSideUnder(context, *input) : std::nullopt;
  if (!side) return;
  const std::vector<glm::dvec3> corners = transformed(side->side, side->bounds.pose).vertices;
  OverlayPen pen = overlay.penOnTop(side->target.path);
  pen.fillPolygon(corners, colors::withAlpha(colors::kSelected, 0.22));
  pen.drawLines(lineLoop(corners), colors::kSelected, 3);
}

std::optional<NamedEdit> ShearTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  return makeSelectEdit(withClickedObject(context, input));
}

std::unique_ptr<Drag> ShearTool::drag(const ToolContext& context, const PointerInput& input) {
  const std::optional<ShearSide> side = shearSideUnder(context, input);
  return side ? std::make_unique<ShearDrag>(context, *side) : nullptr;
}

}  // namespace limen::tools
