#include "editor/tools/drags/rotate_drag.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

class RotateDrag : public Drag {
 public:
  RotateDrag(const ToolContext& context, const DragTarget& target, const glm::dvec3& pivot, const glm::dvec3& axis)
      : grabbed_(target), start_(initialDraft(context, target)), pivot_(pivot), axis_(axis) {}

  std::string name() const override { return grabbed_.duplicates ? "Duplicate" : "Rotate"; }
  std::string hint() const override { return "Type an angle in degrees"; }
  std::optional<RepeatStep> stepToRepeat() const override {
    return RepeatStep{grabbed_.duplicates, matrixFor(degrees_), grabbed_.path.space};
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    sweptAngle_ = angleAroundAxis(context, grabbed_.path, {pivot_, axis_}, grabbed_.point, pointer.pixel, sweptAngle_);
    degrees_ = typed.empty() ? context.snapping.degrees(sweptAngle_) : (sweptAngle_ < 0 ? -typed[0] : typed[0]);
    Draft draft = start_;
    transformSelection(draft.level, draft.selection, grabbed_.path.space, matrixFor(degrees_));
    return draft;
  }

  void drawOverlay(const ToolContext& /*context*/, OverlayBuilder& overlay) const override {
    const auto ringPoint = [&](double degrees) { return transformPoint(matrixFor(degrees), grabbed_.point); };
    OverlayPen pen = overlay.penOnTop(grabbed_.path);
    constexpr int kSlices = 36;
    const double slice = std::fmod(degrees_, 360) / kSlices;
    for (int index = 0; index < kSlices; ++index) {
      pen.fillPolygon({pivot_, ringPoint(slice * index), ringPoint(slice * (index + 1))},
                      colors::withAlpha(colors::kSelected, 0.3));
    }
    pen.drawLines(
        transformedLines(circle(glm::length(pivotToGrab_), 64), poseFrom(pivot_, lookRotation(axis_, pivotToGrab_))),
        colors::kHover);
    pen.drawLines({{pivot_, ringPoint(0)}, {pivot_, ringPoint(degrees_)}}, colors::kSelected, 2);
    overlay.addLabel(grabbed_.path, ringPoint(degrees_), shortNumber(degrees_) + "°", colors::kSelected);
  }

 private:
  glm::dmat4 matrixFor(double degrees) const { return rotationAbout(pivot_, axis_, degrees); }

  DragTarget grabbed_;
  Draft start_;
  glm::dvec3 pivot_;
  glm::dvec3 axis_;
  glm::dvec3 pivotToGrab_ = grabbed_.point - pivot_;
  double sweptAngle_ = 0;
  double degrees_ = 0;
};

}  // namespace

std::unique_ptr<Drag> dragAroundAxis(const ToolContext& context, const DragTarget& target, const glm::dvec3& pivot,
                                     const glm::dvec3& axis) {
  return std::make_unique<RotateDrag>(context, target, pivot, axis);
}

}  // namespace limen::tools
