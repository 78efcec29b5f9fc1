#include "editor/tools/drags/move_drag.h"

#include <set>

#include "editor/edits/duplicate.h"
#include "editor/edits/transform/move_between_spaces.h"
#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

enum class Freedom { rail, plane, free };

class MoveDrag : public Drag {
 public:
  /// It moves along the Z of `axes` on a rail, and otherwise across it.
  MoveDrag(const ToolContext& scope, const DragTarget& grip, Freedom freedom, const glm::dmat3& axes)
      : grip_(grip), start_(gripped(scope, grip)), freedom_(freedom), axes_(axes), passage_(grip.passage) {
    const Selection contents = withContents(start_.level, start_.selection);
    moved_.insert(contents.begin(), contents.end());
    Draft trial = start_;
    applyMotion(trial, {false, translation({1, 1, 1}), grip.passage.space});
    for (const Ref& ref : changesBetween(start_.level, trial.level)) moved_.insert(ref);
    // A portal that went through another as it moved could pull the view from under the pointer.
    crosses_ = !grip.copies && std::ranges::none_of(moved_, [](const Ref& ref) { return ref.kind == Kind::portal; });
  }

  std::string name() const override { return grip_.copies ? "Duplicate" : "Move"; }
  std::string hint() const override {
    return freedom_ == Freedom::free ? "Hold Alt: up and down · Hold Shift: one axis · Type a distance, or X Y Z"
                                     : "Type a distance";
  }

  std::optional<RepeatStep> motion() const override {
    return RepeatStep{grip_.copies, translation(offset_), grip_.passage.space};
  }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    if (freedom_ == Freedom::rail || (freedom_ == Freedom::free && pointer.alt)) {
      followRail(scope, pointer);
    } else if (!(freedom_ == Freedom::free && scope.snapping.toSurface && followSurface(scope, pointer))) {
      followPlane(scope, pointer);
    }
    if (!typed.empty()) offset_ = typedOffset(scope, typed);
    Draft draft = start_;
    if (passage_.portals == grip_.passage.portals) {
      applyMotion(draft, {false, translation(offset_), grip_.passage.space});
    } else {
      const glm::dmat4 onward = passage_.warp * glm::inverse(grip_.passage.warp);
      carrySelection(draft, grip_.passage.space, passage_.space, onward * translation(offset_));
    }
    return draft;
  }

  void sketch(const ToolContext& scope, OverlayBuilder& book) const override {
    const glm::dmat3 frame = scope.frameIn(grip_.passage);
    OverlayPen pen = book.above(grip_.passage);
    const glm::dmat3 axes = freedom_ == Freedom::free ? frame : axes_;
    glm::dvec3 at = grip_.point;
    for (const int axis : {0, 2, 1}) {
      const double length = glm::dot(offset_, axes[axis]);
      if (std::abs(length) < kEpsilon) continue;
      const glm::dvec3 next = at + axes[axis] * length;
      const glm::vec4& color = ink::kAxes[axisIndexOf(faceToward(glm::transpose(frame) * axes[axis]))];
      pen.lines({{at, next}}, color, 2);
      book.label(grip_.passage, (at + next) / 2.0, metres(std::abs(length)), glm::mix(color, glm::vec4(1), 0.35F));
      at = next;
    }
  }

 private:
  void followRail(const ToolContext& scope, const Pointer& pointer) {
    const glm::dvec3 direction = freedom_ == Freedom::rail ? axes_[2] : scope.frameIn(grip_.passage)[1];
    const glm::dvec3 across = offset_ - direction * glm::dot(offset_, direction);
    const double along = alongRail(scope, grip_.passage, {grip_.point + across, direction}, pointer.pixel);
    offset_ = across + direction * scope.snapping.length(along);
    if (freedom_ == Freedom::rail) followPortals(scope);
  }

  void followPlane(const ToolContext& scope, const Pointer& pointer) {
    const Ray ray = scope.rayAt(pointer.pixel, grip_.passage);
    const auto distance = distanceTo(ray, Plane::through(grip_.point + offset_, axes_[2]));
    if (!distance || (!scope.lens.orthographic() && *distance > 100 * glm::distance(ray.origin, grip_.point))) return;
    glm::dvec3 run = glm::transpose(axes_) * (ray.at(*distance) - grip_.point);
    if (pointer.shift) run[std::abs(run.x) < std::abs(run.y) ? 0 : 1] = 0;
    offset_ = axes_ * glm::dvec3(scope.snapping.length(run.x), scope.snapping.length(run.y), run.z);
    followPortals(scope);
  }

  RaycastResult lookPast(const ToolContext& scope, const glm::dvec2& pixel) const {
    RaycastOptions options = scope.sight;
    options.ignores = [&](const Ref& ref, const SpaceEntry& member) {
      return moved_.contains(ref) || !scope.shows(ref, member);
    };
    return raycast(scope.geometry, scope.space, scope.rayAt(pixel), options);
  }

  /// The things go to whichever space is seen where they now seem to be. Behind a wall, they stay in theirs.
  void followPortals(const ToolContext& scope) {
    const glm::dvec3 seeming = transformPoint(glm::inverse(grip_.passage.warp), grip_.point + offset_);
    const auto pixel = scope.lens.pixelOf(seeming);
    if (!crosses_ || !pixel) return;
    for (const RaySegment& stretch : lookPast(scope, *pixel).segments) {
      const double distance = glm::distance(stretch.ray.origin, transformPoint(stretch.passage.warp, seeming));
      if (distance >= stretch.from && distance <= stretch.to + kFlushTolerance) passage_ = stretch.passage;
    }
  }

  bool followSurface(const ToolContext& scope, const Pointer& pointer) {
    const auto hit = lookPast(scope, pointer.pixel).hit;
    if (!hit || (!crosses_ && hit->passage.portals != grip_.passage.portals)) return false;
    passage_ = hit->passage;
    const WorkPlane plane = WorkPlane::on(scope, *hit);
    const glm::dmat4 back = grip_.passage.warp * glm::inverse(passage_.warp);
    const glm::dvec3 target = transformPoint(back, plane.inSpace(plane.snapped(scope, plane.onPlane(hit->point))));
    const glm::dvec3 normal = rotationOf(back) * hit->normal;
    const SelectionBox extent =
        extentOf(start_.level, start_.selection, grip_.passage.space, facing(normal, {0, 1, 0}));
    const double reach = glm::dot(glm::abs(glm::transpose(glm::dmat3(extent.pose)) * normal), extent.box.size() / 2.0);
    offset_ = target + normal * reach - transformPoint(extent.pose, extent.box.centre());
    return true;
  }

  glm::dvec3 typedOffset(const ToolContext& scope, const std::vector<double>& typed) {
    passage_ = grip_.passage;
    if (typed.size() > 1) {
      const glm::dvec3 numbers(typed[0], typed[1], typed.size() > 2 ? typed[2] : 0);
      return (freedom_ == Freedom::plane ? axes_ : scope.frameIn(grip_.passage)) * numbers;
    }
    // The way that the pointer went.
    if (!typedAlong_) {
      const bool hasGone = glm::length(offset_) > kEpsilon;
      typedAlong_ = hasGone ? nearestAxis(axes_, offset_) : axes_[freedom_ == Freedom::rail ? 2 : 0];
    }
    return *typedAlong_ * typed[0];
  }

  DragTarget grip_;
  Draft start_;
  Freedom freedom_;
  glm::dmat3 axes_;
  std::set<Ref> moved_;
  bool crosses_ = false;
  glm::dvec3 offset_{0};  // in the space that they started in
  PortalPath passage_;    // to where they are now
  std::optional<glm::dvec3> typedAlong_;
};

}  // namespace

Draft gripped(const ToolContext& scope, const DragTarget& grip) {
  Draft draft{scope.level(), grip.things};
  if (grip.copies) draft.selection = duplicate(draft.level, grip.things).value_or(Selection());
  return draft;
}

std::unique_ptr<Drag> dragFreely(const ToolContext& scope, const DragTarget& grip) {
  const glm::dmat3 frame = scope.frameIn(grip.passage);
  const glm::dvec3 sight = glm::normalize(scope.lensIn(grip.passage).sightTo(grip.point));
  // The ground is no use when it is seen almost edge on: a pixel is then metres of it.
  const glm::dvec3 normal = std::abs(glm::dot(sight, frame[1])) > 0.1 ? frame[1] : nearestAxis(frame, -sight);
  const glm::dmat3 axes = facing(normal, frame[1], -frame[2]);
  return std::make_unique<MoveDrag>(scope, grip, Freedom::free, axes);
}

std::unique_ptr<Drag> dragAlong(const ToolContext& scope, const DragTarget& grip, const glm::dvec3& direction) {
  return std::make_unique<MoveDrag>(scope, grip, Freedom::rail, facing(direction, {0, 1, 0}));
}

std::unique_ptr<Drag> dragAcross(const ToolContext& scope, const DragTarget& grip, const glm::dmat3& axes) {
  return std::make_unique<MoveDrag>(scope, grip, Freedom::plane, axes);
}

}  // namespace limen::tools
