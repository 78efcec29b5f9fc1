#include "editor/tools/gizmo.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/drags/resize_drag.h"
#include "editor/tools/drags/rotate_drag.h"

namespace limen::tools {
namespace {

using HandleType = Gizmo::Handle::Type;

// In pixels. The arrows leave the centre free, so that a small entry can still be dragged directly.
constexpr double kArrowStart = 20;
constexpr double kArrowEnd = 88;
constexpr double kRingRadius = 72;
constexpr double kHandlePickRadius = 7;

constexpr std::array kPositiveSides{Face::right, Face::top, Face::front};

bool canTransform(const Level& level, const Ref& ref) {
  const SpaceEntry* entry = findSpaceEntry(level, ref);
  return ref == spawnRef() || (entry && !isLocked(level, *entry) && !isHidden(level, *entry));
}

glm::dmat3 axesOf(const ToolContext& context, const PortalPath& path) {
  const Ref& last = context.selection.back();
  const Group* group =
      last.kind == Kind::group && context.snapping.localAxes ? context.level().groups.find(last.key) : nullptr;
  if (group && (group->isInstance() || group->rotation != glm::dvec3(0))) return rotationMatrix(group->rotation);
  for (const Ref& ref : withContents(context.level(), {context.selection.back()})) {
    if (const auto pose = findPose(context.level(), ref); pose && context.snapping.localAxes) return *pose;
  }
  return context.basisIn(path);
}

}  // namespace

std::optional<glm::dvec3> pivotOf(const Level& level, const Selection& selection, const glm::dmat3& axes) {
  if (selection.empty()) return {};
  const SelectionBox bounds = selectionBoxOf(level, selection, spaceOf(level, selection.back()), axes);
  return bounds.box.empty() ? std::nullopt : std::optional(glm::dvec3(bounds.pose[3]));
}

std::optional<Gizmo> Gizmo::create(const ToolContext& context, Mode mode, const std::optional<PortalPath>& preferred) {
  const Level& level = context.level();
  if (context.selection.empty() || !canTransform(level, context.selection.back())) return {};
  const Id space = spaceOf(level, context.selection.back());
  const auto pivot = pivotOf(level, context.selection, glm::dmat3(1));
  const auto path = pivot ? context.findPathTo(space, *pivot, preferred) : std::nullopt;
  if (!path) return {};
  const glm::dmat3 axes = axesOf(context, *path);
  return Gizmo(context, mode, *path, selectionBoxOf(level, context.selection, space, axes), axes);
}

Gizmo::Gizmo(const ToolContext& context, Mode mode, PortalPath path, const SelectionBox& bounds, const glm::dmat3& axes)
    : path_(std::move(path)), bounds_(bounds), axes_(mode == Mode::resize ? glm::dmat3(bounds.pose) : axes) {
  const renderer::ViewCamera camera = context.cameraIn(path_);
  viewDirection_ = glm::normalize(camera.directionTo(pivot_));
  pixelSize_ = camera.pixelSizeAt(pivot_);
  if (mode == Mode::move) addArrows();
  if (mode == Mode::rotate) addRings();
  if (mode == Mode::resize) addKnobs(camera);
}

void Gizmo::addArrows() {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 along = axes_[axis] * pixelSize_;
    const double alignment = std::abs(glm::dot(axes_[axis], viewDirection_));
    if (alignment < 0.97) {
      const glm::dvec3 headOffset = glm::normalize(glm::cross(along, viewDirection_)) * (6 * pixelSize_);
      const glm::dvec3 headBase = pivot_ + along * (kArrowEnd - 17);
      const glm::dvec3 tip = pivot_ + along * kArrowEnd;
      const Lines shaft{{pivot_ + along * kArrowStart, headBase}};
      const std::vector head{tip, headBase + headOffset, headBase - headOffset};
      handles_.push_back({HandleType::arrow, kPositiveSides[axis], shaft, {head}, headBase});
    }
    if (alignment > 0.25) {
      const auto corner = [&](double one, double other) {
        return pivot_ + (axes_[(axis + 1) % 3] * one + axes_[(axis + 2) % 3] * other) * pixelSize_;
      };
      const std::vector square{corner(30, 30), corner(44, 30), corner(44, 44), corner(30, 44)};
      handles_.push_back({HandleType::square, kPositiveSides[axis], lineLoop(square), {square}, corner(37, 37)});
    }
  }
}

void Gizmo::addRings() {
  for (int axis = 0; axis < 3; ++axis) {
    Lines ring = transformedLines(circle(kRingRadius * pixelSize_, 64),
                                  poseFrom(pivot_, lookRotation(axes_[axis], -viewDirection_)));
    // Keep only the near half unless the ring faces the camera, since three full rings are hard to read.
    const auto isFar = [&](const auto& line) { return glm::dot(line[0] - pivot_, viewDirection_) > 10 * pixelSize_; };
    if (std::abs(glm::dot(axes_[axis], viewDirection_)) < 0.9) std::erase_if(ring, isFar);
    const glm::dvec3 anchor = ring[ring.size() / 4][0];
    handles_.push_back({HandleType::ring, kPositiveSides[axis], std::move(ring), {}, anchor});
  }
}

void Gizmo::addKnobs(const renderer::ViewCamera& camera) {
  const glm::dmat3 viewAxes = glm::transpose(glm::dmat3(camera.viewMatrix()));
  for (const Face side : kFaces) {
    const glm::dvec3 middle =
        transformPoint(bounds_.pose, bounds_.box.centre() + axisOf(side) * bounds_.box.size() / 2.0);
    if (bounds_.box.size()[axisIndexOf(side)] < kEpsilon || !camera.pixelOf(middle)) continue;
    if (camera.orthographic() && std::abs(glm::dot(axes_ * axisOf(side), viewDirection_)) > 0.99) continue;
    const double half = 5 * camera.pixelSizeAt(middle);
    const auto corner = [&](double right, double up) { return middle + viewAxes * glm::dvec3(right, up, 0) * half; };
    const std::vector square{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    handles_.push_back({HandleType::knob, side, lineLoop(square), {square}, middle});
  }
}

const Gizmo::Handle* Gizmo::handleAt(const ToolContext& context, const glm::dvec2& pixel) const {
  const renderer::ViewCamera camera = context.cameraIn(path_);
  const Handle* nearest = nullptr;
  double minDistance = kHandlePickRadius;
  for (const Handle& handle : handles_) {
    Lines lines = handle.lines;
    for (const auto& polygon : handle.polygons) {
      for (const glm::dvec3& vertex : polygon) lines.push_back({handle.anchor, vertex});
    }
    for (const auto& [from, to] : lines) {
      if (const double pixels = screenDistanceTo(camera, pixel, from, to).pixels; pixels < minDistance) {
        minDistance = pixels;
        nearest = &handle;
      }
    }
  }
  return nearest;
}

std::string Gizmo::hint(const Handle& handle) const {
  const std::string axis(1, "XYZ"[axisIndexOf(handle.side)]);
  switch (handle.type) {
    case HandleType::arrow: return "Drag: move along " + axis + " · With Ctrl: a copy";
    case HandleType::square: return "Drag: move perpendicular to " + axis + " · With Ctrl: a copy";
    case HandleType::ring: return "Drag: rotate about " + axis + " · With Ctrl: a copy";
    case HandleType::knob: break;
  }
  return "Drag: resize along " + axis + " · With Shift: in proportion · With Alt: both sides";
}

void Gizmo::drawOverlay(const Handle* hovered, OverlayBuilder& overlay) const {
  // A dark outline is drawn first, so that the handles show against any colour.
  OverlayPen outlinePen = overlay.penOnTop(path_);
  OverlayPen pen = overlay.penOnTop(path_);
  for (const Handle& handle : handles_) {
    const glm::vec4 color = &handle == hovered ? colors::kSelected : colors::kAxes[axisIndexOf(handle.side)];
    const bool isThin = handle.type == HandleType::square || handle.type == HandleType::knob;
    outlinePen.drawLines(handle.lines, {0, 0, 0, 0.45}, isThin ? 3 : 5);
    pen.drawLines(handle.lines, color, isThin ? 1.5 : 3);
    for (const auto& polygon : handle.polygons)
      pen.fillPolygon(polygon, colors::withAlpha(color, handle.type == HandleType::square ? 0.45F : 1));
  }
}

std::unique_ptr<Drag> Gizmo::drag(const ToolContext& context, const Handle& handle, const PointerInput& input) const {
  DragTarget target{context.selection, path_, handle.anchor, input.control};
  const glm::dvec3 direction = axes_ * axisOf(handle.side);
  const Ray ray = context.rayAt(input.pixel, path_);
  if (handle.type == HandleType::ring) {
    ScreenDistance nearest;
    for (const auto& [from, to] : handle.lines) {
      const ScreenDistance candidate = screenDistanceTo(context.cameraIn(path_), input.pixel, from, to);
      if (candidate.pixels < nearest.pixels) nearest = candidate;
    }
    target.point = nearest.point;
    return dragAroundAxis(context, target, pivot_, direction);
  }
  if (handle.type == HandleType::square) {
    target.point = ray.at(distanceTo(ray, Plane::through(pivot_, direction)).value_or(0));
    return dragInPlane(context, target, lookRotation(direction, axes_[1], -axes_[2]));
  }
  // Grab exactly under the pointer, so that nothing jumps when the drag begins.
  target.point = ray.at(glm::dot(handle.anchor - ray.origin, ray.direction));
  return handle.type == HandleType::arrow ? dragAlongAxis(context, target, direction)
                                          : dragResizeHandle(context, target, bounds_, handle.side);
}

}  // namespace limen::tools
