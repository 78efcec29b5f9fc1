#include "editor/tools/gizmo.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/drags/resize_drag.h"
#include "editor/tools/drags/rotate_drag.h"

namespace limen::tools {
namespace {

using Part = Gizmo::Handle::Form;

// In pixels. The arrows leave the middle clear, so that a small thing can still be dragged directly.
constexpr double kArrowStart = 20;
constexpr double kArrowEnd = 88;
constexpr double kRingRadius = 72;
constexpr double kHandleReach = 7;

constexpr std::array kPositiveSides{Face::right, Face::top, Face::front};

bool canBeHandled(const Level& level, const Ref& ref) {
  const SpaceEntry* member = findMember(level, ref);
  return ref == spawnRef() || (member && !isLocked(level, *member) && !isHidden(level, *member));
}

glm::dmat3 axesOf(const ToolContext& scope, const PortalPath& passage) {
  const Selection things = withContents(scope.level(), {scope.selection.back()});
  for (const Ref& ref : things) {
    if (const auto pose = findPose(scope.level(), ref); pose && scope.snapping.localAxes) return *pose;
  }
  return scope.frameIn(passage);
}

}  // namespace

std::optional<glm::dvec3> pivotOf(const Level& level, const Selection& selection, const glm::dmat3& axes) {
  if (selection.empty()) return {};
  const SelectionBox extent = extentOf(level, selection, spaceOf(level, selection.back()), axes);
  return extent.box.empty() ? std::nullopt : std::optional(glm::dvec3(extent.pose[3]));
}

std::optional<Gizmo> Gizmo::of(const ToolContext& scope, Mode mode, const std::vector<Id>& preferred) {
  const Level& level = scope.level();
  if (scope.selection.empty() || !canBeHandled(level, scope.selection.back())) return {};
  const Id space = spaceOf(level, scope.selection.back());
  const auto pivot = pivotOf(level, scope.selection, glm::dmat3(1));
  const auto passage = pivot ? scope.wayTo(space, *pivot, preferred) : std::nullopt;
  if (!passage) return {};
  const glm::dmat3 axes = axesOf(scope, *passage);
  return Gizmo(scope, mode, *passage, extentOf(level, scope.selection, space, axes), axes);
}

Gizmo::Gizmo(const ToolContext& scope, Mode mode, PortalPath passage, const SelectionBox& extent,
             const glm::dmat3& axes)
    : passage_(std::move(passage)),
      extent_(extent),
      pivot_(extent.pose[3]),
      axes_(mode == Mode::resize ? glm::dmat3(extent.pose) : axes) {
  const renderer::ViewCamera lens = scope.lensIn(passage_);
  sight_ = glm::normalize(lens.sightTo(pivot_));
  pixel_ = lens.pixelSizeAt(pivot_);
  if (mode == Mode::move) addArrows();
  if (mode == Mode::rotate) addRings();
  if (mode == Mode::resize) addKnobs(lens);
}

void Gizmo::addArrows() {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 along = axes_[axis] * pixel_;
    const double headOn = std::abs(glm::dot(axes_[axis], sight_));
    if (headOn < 0.97) {
      const glm::dvec3 barb = glm::normalize(glm::cross(along, sight_)) * (6 * pixel_);
      const glm::dvec3 neck = pivot_ + along * (kArrowEnd - 17);
      const glm::dvec3 tip = pivot_ + along * kArrowEnd;
      handles_.push_back({Part::arrow,
                          kPositiveSides[axis],
                          {{pivot_ + along * kArrowStart, neck}},
                          {{tip, neck + barb, neck - barb}},
                          neck});
    }
    if (headOn > 0.25) {
      const auto corner = [&](double one, double other) {
        return pivot_ + (axes_[(axis + 1) % 3] * one + axes_[(axis + 2) % 3] * other) * pixel_;
      };
      const std::vector square{corner(30, 30), corner(44, 30), corner(44, 44), corner(30, 44)};
      handles_.push_back({Part::square, kPositiveSides[axis], loopThrough(square), {square}, corner(37, 37)});
    }
  }
}

void Gizmo::addRings() {
  for (int axis = 0; axis < 3; ++axis) {
    Lines ring = placed(circle(kRingRadius * pixel_, 64), poseFrom(pivot_, facing(axes_[axis], -sight_)));
    // Only the near half, unless the ring faces the eye: three whole rings are a tangle.
    if (std::abs(glm::dot(axes_[axis], sight_)) < 0.9) {
      std::erase_if(ring, [&](const auto& line) { return glm::dot(line[0] - pivot_, sight_) > 10 * pixel_; });
    }
    const glm::dvec3 anchor = ring[ring.size() / 4][0];
    handles_.push_back({Part::ring, kPositiveSides[axis], std::move(ring), {}, anchor});
  }
}

void Gizmo::addKnobs(const renderer::ViewCamera& lens) {
  const glm::dmat3 screen = glm::transpose(glm::dmat3(lens.toEye()));
  for (const Face side : kFaces) {
    const glm::dvec3 middle =
        transformPoint(extent_.pose, extent_.box.centre() + axisOf(side) * extent_.box.size() / 2.0);
    if (extent_.box.size()[axisIndexOf(side)] < kEpsilon || !lens.pixelOf(middle)) continue;
    if (lens.orthographic() && std::abs(glm::dot(axes_ * axisOf(side), sight_)) > 0.99) continue;
    const double half = 5 * lens.pixelSizeAt(middle);
    const auto corner = [&](double right, double up) { return middle + screen * glm::dvec3(right, up, 0) * half; };
    const std::vector square{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    handles_.push_back({Part::knob, side, loopThrough(square), {square}, middle});
  }
}

const Gizmo::Handle* Gizmo::handleAt(const ToolContext& scope, const glm::dvec2& pixel) const {
  const renderer::ViewCamera lens = scope.lensIn(passage_);
  const Handle* nearest = nullptr;
  double least = kHandleReach;
  for (const Handle& handle : handles_) {
    Lines lines = handle.lines;
    for (const auto& patch : handle.patches) {
      for (const glm::dvec3& corner : patch) lines.push_back({handle.anchor, corner});
    }
    for (const auto& [from, to] : lines) {
      if (const double pixels = nearness(lens, pixel, from, to).pixels; pixels < least) {
        least = pixels;
        nearest = &handle;
      }
    }
  }
  return nearest;
}

std::string Gizmo::hint(const Handle& handle) const {
  const std::string axis(1, "XYZ"[axisIndexOf(handle.side)]);
  switch (handle.form) {
    case Part::arrow: return "Drag: move along " + axis + " · With Ctrl: a copy";
    case Part::square: return "Drag: move across " + axis + " · With Ctrl: a copy";
    case Part::ring: return "Drag: turn about " + axis + " · With Ctrl: a copy";
    case Part::knob: break;
  }
  return "Drag: resize along " + axis + " · With Shift: in proportion · With Alt: both sides";
}

void Gizmo::sketch(const Handle* hovered, OverlayBuilder& book) const {
  // A dark edge first, so that they show against any colour.
  OverlayPen edges = book.above(passage_);
  OverlayPen pen = book.above(passage_);
  for (const Handle& handle : handles_) {
    const glm::vec4 color = &handle == hovered ? ink::kSelected : ink::kAxes[axisIndexOf(handle.side)];
    const bool isThin = handle.form == Part::square || handle.form == Part::knob;
    edges.lines(handle.lines, {0, 0, 0, 0.45}, isThin ? 3 : 5);
    pen.lines(handle.lines, color, isThin ? 1.5 : 3);
    for (const auto& patch : handle.patches)
      pen.fill(patch, ink::faint(color, handle.form == Part::square ? 0.45F : 1));
  }
}

std::unique_ptr<Drag> Gizmo::drag(const ToolContext& scope, const Handle& handle, const PointerInput& aim) const {
  DragTarget grip{scope.selection, passage_, handle.anchor, aim.control};
  const glm::dvec3 direction = axes_ * axisOf(handle.side);
  const Ray ray = scope.rayAt(aim.pixel, passage_);
  if (handle.form == Part::ring) {
    Nearness nearest;
    for (const auto& [from, to] : handle.lines) {
      const Nearness near = nearness(scope.lensIn(passage_), aim.pixel, from, to);
      if (near.pixels < nearest.pixels) nearest = near;
    }
    grip.point = nearest.point;
    return dragAround(scope, grip, pivot_, direction);
  }
  if (handle.form == Part::square) {
    grip.point = ray.at(distanceTo(ray, Plane::through(pivot_, direction)).value_or(0));
    return dragAcross(scope, grip, facing(direction, axes_[1], -axes_[2]));
  }
  // Just under the pointer, so that nothing jumps as the drag begins.
  grip.point = ray.at(glm::dot(handle.anchor - ray.origin, ray.direction));
  return handle.form == Part::arrow ? dragAlong(scope, grip, direction) : dragSide(scope, grip, extent_, handle.side);
}

}  // namespace limen::tools
