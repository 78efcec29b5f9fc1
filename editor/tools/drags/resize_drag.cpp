#include "editor/tools/drags/resize_drag.h"

#include <glm/gtc/matrix_transform.hpp>

#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/shared_walls.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {
namespace {

constexpr double kMinSize = 0.01;

class ResizeDrag : public Drag {
 public:
  ResizeDrag(const ToolContext& context, const DragTarget& target, const SelectionBox& bounds, Face side,
             bool usesGizmo)
      : target_(target), start_{context.level(), target.entries}, bounds_(bounds), side_(side), usesGizmo_(usesGizmo) {
    const Selection entries = withContents(start_.level, target.entries);
    if (entries.size() != 1) return;
    if (entries[0].kind == Kind::portal) portal_ = entries[0].key;
    if (entries[0].kind != Kind::object) return;
    const Object& object = *start_.level.objects.find(entries[0].key);
    isSphere_ = object.shape() == Shape::sphere;
    if (!usesGizmo) sharedSides_ = sharedSidesOf(start_.level, object, side);
  }

  std::string name() const override { return usesGizmo_ ? "Resize" : "Push or Pull"; }
  std::string hint() const override {
    if (!error_.empty()) return error_;
    if (!sharedSides_.empty()) return "The wall of " + sharedSides_[0].room + " moves with it · Type a distance";
    if (!usesGizmo_) return "Type a distance";
    return std::string(portal_ ? "Hold Shift: this end alone, in proportion, to scale the link"
                               : "Hold Shift: in proportion") +
           " · Hold Alt: both sides · Type the size";
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const double oldSize = bounds_.box.size()[axis_];
    const bool bothSides = usesGizmo_ && pointer.alt;
    const double dragged = dragDistance(context, pointer);
    double size = oldSize + dragged * (bothSides ? 2 : 1);
    if (size < kMinSize) size = std::min(oldSize, context.snapping.size(0));
    if (!typed.empty() && typed[0] != 0) size = usesGizmo_ ? typed[0] : oldSize + (dragged < 0 ? -typed[0] : typed[0]);
    if (size < kMinSize) return {};

    // The anchor is on the opposite side and, for uniform scaling, also at the bottom.
    const bool isUniform = isSphere_ || (usesGizmo_ && pointer.shift);
    glm::dvec3 anchor = bounds_.box.centre();
    if (isUniform) anchor.y = bounds_.box.min.y;
    anchor[axis_] = bounds_.box.centre()[axis_] - (bothSides ? 0 : axisOf(side_)[axis_] * oldSize / 2);
    glm::dvec3 factors(isUniform ? size / oldSize : 1);
    factors[axis_] = size / oldSize;
    newBox_ = {anchor + (bounds_.box.min - anchor) * factors, anchor + (bounds_.box.max - anchor) * factors};

    Draft draft = start_;
    if (isUniform) {
      const glm::dvec3 origin = transformPoint(bounds_.pose, anchor);
      transformSelection(draft.level, draft.selection, target_.path.space,
                         glm::scale(translation(origin), factors) * translation(-origin));
    } else if (portal_) {
      resizePortalPair(draft.level, *portal_, newBox_);
    } else {
      resizeSelection(draft.level, draft.selection, target_.path.space, bounds_, newBox_);
    }
    const Result<> moved = moveSides(draft.level, sharedSides_, outward_ * (size - oldSize));
    error_ = moved ? "" : moved.error().cause;
    return moved ? std::optional(draft) : std::nullopt;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    const double moved = glm::dot(newBox_.centre() - bounds_.box.centre(), axisOf(side_)) +
                         (newBox_.size() - bounds_.box.size())[axis_] / 2;
    const glm::dvec3 dragPoint = target_.point + outward_ * moved;
    overlay.penOnTop(target_.path).drawLines({{target_.point, dragPoint}}, colors::kHover, 2);
    overlay.addLabel(target_.path, dragPoint, (moved < 0 ? "" : "+") + formatMetres(moved));
    labelDimensions(context, target_.path, bounds_.pose * translation(newBox_.centre()), newBox_.size(), overlay);
    overlay.penThrough(target_.path, renderer::Occlusion::dimmed)
        .drawLines(transformedLines(boxEdges(newBox_), bounds_.pose), colors::kSelected, 1);
  }

 private:
  /// A grid-aligned side snaps to the grid. For any other, the size snaps to whole steps.
  double dragDistance(const ToolContext& context, const Pointer& pointer) const {
    const double distance = distanceAlongAxis(context, target_.path, {target_.point, outward_}, pointer.pixel);
    const double size = bounds_.box.size()[axis_];
    const bool isOnGrid = isAxisAligned(context.basisIn(target_.path), outward_);
    const double from =
        isOnGrid ? glm::dot(transformPoint(bounds_.pose, bounds_.box.centre()), outward_) + size / 2 : size;
    return context.snapping.length(from + distance) - from;
  }

  DragTarget target_;
  Draft start_;
  SelectionBox bounds_;
  Face side_;
  int axis_ = axisIndexOf(side_);
  glm::dvec3 outward_ = transformVector(bounds_.pose, axisOf(side_));
  bool usesGizmo_;
  std::optional<Id> portal_;
  bool isSphere_ = false;
  std::vector<RoomSide> sharedSides_;
  Aabb newBox_ = bounds_.box;
  std::string error_;  // from the last step
};

class TaperDrag : public Drag {
 public:
  TaperDrag(const ToolContext& context, const DragTarget& target, Face side)
      : target_(target), start_{context.level(), target.entries} {
    const Object& original = *context.level().objects.find(target.entries[0].key);
    outward_ = rotationMatrix(original.rotation) * axisOf(side);
    glm::dvec3 toward = transformPoint(glm::inverse(poseOf(original)), target.point) / original.size();
    toward[axisIndexOf(side)] = 0;
    object_ = withBackFaceToward(original, toward);
    start_.level.objects.put(object_);
    axis_ = axisIndexOf(faceToward(glm::transpose(rotationMatrix(object_.rotation)) * outward_));
    grabFraction_ =
        std::max(0.5 - transformPoint(glm::inverse(poseOf(object_)), target.point).z / object_.size().z, 0.25);
  }

  std::string name() const override { return "Taper"; }
  std::string hint() const override { return "Hold Shift: width and height together · Type the size of that end"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    if (axis_ == 2) return {};
    const double dragged =
        distanceAlongAxis(context, target_.path, {target_.point, outward_}, pointer.pixel) / grabFraction_;
    const double fullSize = object_.size()[axis_];
    double size = context.snapping.size(fullSize * object_.taper()[axis_] + dragged * (axis_ == 0 ? 2 : 1));
    if (!typed.empty() && typed[0] > 0) size = typed[0];
    taper_ = object_.taper();
    taper_[axis_] = roundNoise(size / fullSize);
    if (pointer.shift) taper_ = glm::dvec2(taper_[axis_]);
    Draft draft = start_;
    draft.level.objects.edit(object_.id, [&](Object& object) { object.edit().taper = taper_; });
    moveAttachments(start_.level, draft.level);
    return draft;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    const glm::dvec2 end = glm::dvec2(object_.size()) * taper_;
    const glm::dvec3 middle(0, (end.y - object_.size().y) / 2, -object_.size().z / 2);
    labelDimensions(context, target_.path, poseOf(object_) * translation(middle), {end, 0}, overlay);
  }

 private:
  DragTarget target_;
  Draft start_;
  Object object_;
  glm::dvec3 outward_{0};
  int axis_ = 0;
  double grabFraction_ = 1;  // where the object is grabbed: 0 at its front, 1 at its back
  glm::dvec2 taper_{1};
};

}  // namespace

std::unique_ptr<Drag> dragResizeHandle(const ToolContext& context, const DragTarget& target, const SelectionBox& bounds,
                                       Face side) {
  return std::make_unique<ResizeDrag>(context, target, bounds, side, true);
}

std::unique_ptr<Drag> dragFace(const ToolContext& context, const DragTarget& target, Face side, bool tapers) {
  if (tapers) return std::make_unique<TaperDrag>(context, target, side);
  const SelectionBox bounds = selectionBoxOf(context.level(), target.entries, target.path.space, glm::dmat3(1));
  return std::make_unique<ResizeDrag>(context, target, bounds, side, false);
}

bool canTaper(const Object& object, Face side) {
  if ((object.shape() != Shape::box && object.shape() != Shape::room) || side == Face::bottom) return false;
  // The front or back can taper only if the object can be rotated by 90° without looking different.
  return axisIndexOf(side) != 2 || withBackFaceToward(object, {1, 0, 0}) != object;
}

}  // namespace limen::tools
