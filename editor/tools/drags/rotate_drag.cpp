#include "editor/tools/drags/rotate_drag.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

class RotateDrag : public Drag {
 public:
  RotateDrag(const ToolContext& scope, const DragTarget& grip, const glm::dvec3& pivot, const glm::dvec3& axis)
      : grip_(grip), start_(gripped(scope, grip)), pivot_(pivot), axis_(axis), arm_(grip.point - pivot) {}

  std::string name() const override { return grip_.copies ? "Duplicate" : "Rotate"; }
  std::string hint() const override { return "Type an angle in degrees"; }
  std::optional<RepeatStep> motion() const override {
    return RepeatStep{grip_.copies, turnAbout(pivot_, axis_, degrees_), grip_.passage.space};
  }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    follow(scope, pointer);
    degrees_ = typed.empty() ? scope.snapping.degrees(swept_) : (swept_ < 0 ? -typed[0] : typed[0]);
    Draft draft = start_;
    applyMotion(draft, {false, motion()->matrix, grip_.passage.space});
    return draft;
  }

  void sketch(const ToolContext& /*scope*/, OverlayBuilder& book) const override {
    const auto rim = [&](double degrees) { return transformPoint(turnAbout(pivot_, axis_, degrees), grip_.point); };
    OverlayPen pen = book.above(grip_.passage);
    constexpr int kSlices = 36;
    const double slice = std::fmod(degrees_, 360) / kSlices;
    for (int index = 0; index < kSlices; ++index) {
      pen.fill({pivot_, rim(slice * index), rim(slice * (index + 1))}, ink::faint(ink::kSelected, 0.3));
    }
    pen.lines(placed(circle(glm::length(arm_), 64), poseFrom(pivot_, facing(axis_, arm_))), ink::kHover);
    pen.lines({{pivot_, rim(0)}, {pivot_, rim(degrees_)}}, ink::kSelected, 2);
    book.label(grip_.passage, rim(degrees_), shortNumber(degrees_) + "°", ink::kSelected);
  }

 private:
  void follow(const ToolContext& scope, const Pointer& pointer) {
    const glm::dvec3 sight = glm::normalize(scope.lensIn(grip_.passage).sightTo(pivot_));
    if (std::abs(glm::dot(sight, axis_)) < 0.2) {
      // A ring that is seen edge on is rolled like a wheel.
      const glm::dvec3 along = glm::normalize(glm::cross(axis_, -sight));
      swept_ = glm::degrees(alongRail(scope, grip_.passage, {grip_.point, along}, pointer.pixel) / glm::length(arm_));
      return;
    }
    const Ray ray = scope.rayAt(pointer.pixel, grip_.passage);
    const auto distance = distanceTo(ray, Plane::through(pivot_, axis_));
    if (!distance) return;
    const glm::dvec3 arm = ray.at(*distance) - pivot_;
    const double degrees = glm::degrees(std::atan2(glm::dot(glm::cross(arm_, arm), axis_), glm::dot(arm_, arm)));
    swept_ += std::remainder(degrees - swept_, 360);
  }

  DragTarget grip_;
  Draft start_;
  glm::dvec3 pivot_;
  glm::dvec3 axis_;
  glm::dvec3 arm_;
  double swept_ = 0;
  double degrees_ = 0;
};

}  // namespace

std::unique_ptr<Drag> dragAround(const ToolContext& scope, const DragTarget& grip, const glm::dvec3& pivot,
                                 const glm::dvec3& axis) {
  return std::make_unique<RotateDrag>(scope, grip, pivot, axis);
}

}  // namespace limen::tools
