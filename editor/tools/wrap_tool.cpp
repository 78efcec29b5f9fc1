#include "editor/tools/wrap_tool.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/value_text.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

constexpr double kWrapKnobPixels = 12;
constexpr double kEmptyCellSize = 20;

std::string axisNameOf(Face side) { return {"XYZ"[axisIndexOf(side)]}; }

glm::dvec3 cellSizeOf(const ToolContext& context) {
  const Aabb contents = context.geometry.boundsOf(context.space);
  glm::dvec3 size = context.geometry.latticeOf(context.space).size;
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] > 0) continue;
    const double fitting = 2 * std::max(-contents.min[axis], contents.max[axis]);
    // Above a bare floor there must be room to stand.
    const double least = 2 * context.level().settings.player.height;
    size[axis] = contents.empty() ? kEmptyCellSize : (fitting < least ? kEmptyCellSize : roundNoise(fitting));
  }
  return size;
}

/// The cell ahead of the camera, since the camera's own has most of its faces out of view.
PortalPath shownCellOf(const ToolContext& context) {
  const Lattice& lattice = context.geometry.latticeOf(context.space);
  const glm::dvec3 forward = -glm::transpose(glm::dmat3(context.camera.viewMatrix()))[2];
  const glm::dvec3 ahead = context.camera.eye() + forward * lattice.size;
  return PortalPath{context.space}.toCopy(context.camera.orthographic() ? glm::dvec3(0) : lattice.offsetAt(ahead));
}

std::optional<WrapTool::Knob> knobUnder(const ToolContext& context, const glm::dvec2& pixel) {
  const renderer::ViewCamera camera = context.cameraIn(shownCellOf(context));
  for (const WrapTool::Knob& knob : WrapTool::knobsOf(context)) {
    const std::optional<glm::dvec2> shown = camera.pixelOf(knob.point);
    if (shown && glm::distance(*shown, pixel) <= kWrapKnobPixels) return knob;
  }
  return {};
}

void drawCell(const ToolContext& context, const PortalPath& cell, const std::optional<Face>& hovered,
              OverlayBuilder& overlay) {
  const glm::dvec3 size = cellSizeOf(context);
  const Lattice& lattice = context.geometry.latticeOf(context.space);
  overlay.penThrough(cell, renderer::Occlusion::dimmed)
      .drawLines(boxEdges({-size / 2.0, size / 2.0}), colors::kCell, 2);
  for (const auto& [side, point] : WrapTool::knobsOf(context)) {
    const int axis = axisIndexOf(side);
    const bool wraps = lattice.size[axis] > 0;
    const glm::vec4 color =
        side == hovered ? colors::kSelected : colors::withAlpha(colors::kAxes[axis], wraps ? 1 : 0.5);
    overlay.drawKnobs(cell, {point}, color, 8);
    std::string label = axisNameOf(side) + (wraps ? " wraps at " + formatMetres(size[axis]) : " does not wrap");
    if (const glm::dvec3& shear = lattice.shear; lattice.shearAxis == axis && shear != glm::dvec3(0))
      label += ", offset " + numberText(shear.x) + ", " + numberText(shear.y) + ", " + numberText(shear.z);
    // A label would be kept in view, where its knob is not.
    const glm::dvec2 pixel = context.cameraIn(cell).pixelOf(point).value_or(glm::dvec2(-1));
    if (pixel == glm::clamp(pixel, glm::dvec2(0), glm::dvec2(context.camera.size())))
      overlay.addLabel(cell, point, label, color);
  }
}

/// A space that wraps along no axis loses its `wrap`.
void editWrap(Level& level, const Id& id, const std::function<void(Wrap&)>& change) {
  level.spaces.edit(id, [&](Space& space) {
    Wrap wrap = space.wrap.value_or(Wrap());
    change(wrap);
    const int axes = static_cast<int>(glm::dot(glm::sign(wrap.size), glm::dvec3(1)));
    wrap.repeats = std::min(wrap.repeats, maxRepeatsAlong(axes));
    space.wrap = axes == 0 ? std::nullopt : std::optional(wrap);
  });
}

class CellDrag : public Drag {
 public:
  CellDrag(const ToolContext& context, const WrapTool::Knob& knob, bool shifts)
      : start_(context.draft()),
        cell_(shownCellOf(context)),
        knob_(knob),
        size_(cellSizeOf(context)),
        shifts_(shifts) {}

  std::string name() const override { return shifts_ ? "Offset the Wrap" : "Resize the Cell"; }
  std::string hint() const override { return shifts_ ? "Type X Y Z" : "Both faces move · Type the period"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const int axis = axisIndexOf(knob_.side);
    const glm::dvec3 outward = axisOf(knob_.side);
    Draft draft = start_;
    editWrap(draft.level, cell_.space, [&](Wrap& wrap) {
      wrap.size[axis] = size_[axis];
      if (!shifts_) {
        const double moved = distanceAlongAxis(context, cell_, {knob_.point, outward}, pointer.pixel);
        const double period = typed.empty() ? size_[axis] + 2 * context.snapping.length(moved) : typed[0];
        wrap.size[axis] = roundNoise(std::clamp(period, kMinWrapPeriod, kMaxWrapPeriod));
        return;
      }
      const Lattice before = latticeOf(start_.level, cell_.space);
      glm::dvec3 offset = before.shearAxis == axis ? before.shear : glm::dvec3(0);
      const Ray ray = context.rayAt(pointer.pixel, cell_);
      const glm::dvec3 facing = context.camera.orthographic() ? ray.direction : outward;
      const glm::dvec3 moved = ray.at(distanceTo(ray, Plane::through(knob_.point, facing)).value_or(0)) - knob_.point;
      for (int other = 0; other < 3; ++other) {
        offset[other] = !typed.empty() ? (other < std::ssize(typed) ? typed[other] : 0)
                                       : offset[other] + context.snapping.length(moved[other]) * outward[axis];
      }
      offset[axis] = 0;
      wrap.offset = roundNoise(glm::clamp(offset, -kMaxWrapPeriod / 2, kMaxWrapPeriod / 2));
      wrap.offsetAxis = static_cast<OffsetAxis>(axis + 1);
    });
    return draft;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    drawCell(context, cell_, knob_.side, overlay);
  }

 private:
  Draft start_;
  PortalPath cell_;
  WrapTool::Knob knob_;
  glm::dvec3 size_;
  bool shifts_;  // it sets the offset, not the period
};

}  // namespace

std::vector<WrapTool::Knob> WrapTool::knobsOf(const ToolContext& context) {
  if (!context.level().spaces.contains(context.space)) return {};
  const glm::dvec3 size = cellSizeOf(context);
  std::vector<Knob> knobs;
  for (const Face side : kFaces) {
    const bool facesCamera = std::abs(glm::dot(axisOf(side), glm::dvec3(context.camera.eyePlane()))) > 0.99;
    if (!context.camera.orthographic() || !facesCamera) knobs.push_back({side, axisOf(side) * size / 2.0});
  }
  return knobs;
}

std::string WrapTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::optional<Knob> knob = knobUnder(context, input.pixel);
  if (!knob) return "Click or drag the knob on a face of the cell · Esc: back to selecting";
  const bool wraps = context.geometry.latticeOf(context.space).size[axisIndexOf(knob->side)] > 0;
  return (wraps ? "Click: stop wrapping along " : "Click: wrap along ") + axisNameOf(knob->side) +
         " · Drag: change the period · Shift+drag: offset the next copy";
}

std::string WrapTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<Knob> knob = knobUnder(context, input.pixel);
  return knob ? std::to_string(static_cast<int>(knob->side)) : "";
}

void WrapTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  if (!context.level().spaces.contains(context.space)) return;
  const std::optional<Knob> knob = input ? knobUnder(context, input->pixel) : std::nullopt;
  drawCell(context, shownCellOf(context), knob ? std::optional(knob->side) : std::nullopt, overlay);
}

std::optional<NamedEdit> WrapTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  const std::optional<Knob> knob = knobUnder(context, input.pixel);
  if (!knob) return makeSelectEdit({{Kind::space, context.space}});
  const int axis = axisIndexOf(knob->side);
  const bool wraps = context.geometry.latticeOf(context.space).size[axis] > 0;
  const double period = wraps ? 0 : std::clamp(cellSizeOf(context)[axis], kMinWrapPeriod, kMaxWrapPeriod);
  return NamedEdit{wraps ? "Stop Wrapping" : "Wrap", [axis, period, space = context.space](Draft& draft) -> Result<> {
                     editWrap(draft.level, space, [&](Wrap& wrap) { wrap.size[axis] = period; });
                     draft.selection = {{Kind::space, space}};
                     return {};
                   }};
}

std::unique_ptr<Drag> WrapTool::drag(const ToolContext& context, const PointerInput& input) {
  const std::optional<Knob> knob = knobUnder(context, input.pixel);
  return knob ? std::make_unique<CellDrag>(context, *knob, input.shift) : nullptr;
}

}  // namespace limen::tools
