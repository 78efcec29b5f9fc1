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

constexpr double kThinnest = 0.01;

class ResizeDrag : public Drag {
 public:
  ResizeDrag(const ToolContext& scope, const DragTarget& grip, const SelectionBox& extent, Face side, bool byHandle)
      : grip_(grip),
        start_{scope.level(), grip.things},
        extent_(extent),
        side_(side),
        axis_(axisIndexOf(side)),
        byHandle_(byHandle),
        box_(extent.box) {
    const Selection things = withContents(start_.level, grip.things);
    if (things.size() != 1) return;
    if (things[0].kind == Kind::portal) portal_ = things[0].key;
    if (things[0].kind != Kind::object) return;
    const Object& object = *start_.level.objects.find(things[0].key);
    isRound_ = object.shape == Shape::sphere;
    if (!byHandle) sharedSides_ = sidesSharing(start_.level, object, side);
  }

  std::string name() const override { return byHandle_ ? "Resize" : "Push or Pull"; }
  std::string hint() const override {
    if (!refusal_.empty()) return refusal_;
    if (!sharedSides_.empty()) return "The wall of " + sharedSides_[0].room + " moves with it · Type how far it goes";
    if (!byHandle_) return "Type how far it goes";
    return std::string(portal_ ? "Hold Shift: this end alone, in proportion, to scale the link"
                               : "Hold Shift: in proportion") +
           " · Hold Alt: both sides · Type the size";
  }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    const double was = extent_.box.size()[axis_];
    const bool bothSides = byHandle_ && pointer.alt;
    const double pulled = pull(scope, pointer);
    double size = was + pulled * (bothSides ? 2 : 1);
    if (size < kThinnest) size = std::min(was, scope.snapping.size(0));
    if (!typed.empty() && typed[0] != 0) size = byHandle_ ? typed[0] : was + (pulled < 0 ? -typed[0] : typed[0]);
    if (size < kThinnest) return {};

    // The point that stays: on the opposite side, and for what grows in proportion, at the bottom too.
    const bool inProportion = isRound_ || (byHandle_ && pointer.shift);
    glm::dvec3 fixed = extent_.box.centre();
    if (inProportion) fixed.y = extent_.box.low.y;
    fixed[axis_] = extent_.box.centre()[axis_] - (bothSides ? 0 : axisOf(side_)[axis_] * was / 2);
    glm::dvec3 factors(inProportion ? size / was : 1);
    factors[axis_] = size / was;
    box_ = {fixed + (extent_.box.low - fixed) * factors, fixed + (extent_.box.high - fixed) * factors};

    Draft draft = start_;
    if (inProportion) {
      const glm::dvec3 origin = transformPoint(extent_.pose, fixed);
      transformSelection(draft.level, draft.selection, grip_.passage.space,
                         glm::scale(translation(origin), factors) * translation(-origin));
    } else if (portal_) {
      stretchPair(draft.level, *portal_, box_);
    } else {
      stretch(draft.level, draft.selection, grip_.passage.space, extent_, box_);
    }
    const Result<> moved =
        moveSides(draft.level, sharedSides_, transformVector(extent_.pose, axisOf(side_)) * (size - was));
    refusal_ = moved ? "" : moved.error().cause;
    return moved ? std::optional(draft) : std::nullopt;
  }

  void sketch(const ToolContext& scope, OverlayBuilder& book) const override {
    const glm::dvec3 outward = transformVector(extent_.pose, axisOf(side_));
    const double moved =
        glm::dot(box_.centre() - extent_.box.centre(), axisOf(side_)) + (box_.size() - extent_.box.size())[axis_] / 2;
    const glm::dvec3 held = grip_.point + outward * moved;
    book.above(grip_.passage).lines({{grip_.point, held}}, ink::kHover, 2);
    book.label(grip_.passage, held, (moved < 0 ? "" : "+") + metres(moved));
    measure(scope, grip_.passage, extent_.pose * translation(box_.centre()), box_.size(), book);
    book.through(grip_.passage, renderer::Occlusion::dimmed)
        .lines(placed(boxEdges(box_), extent_.pose), ink::kSelected, 1);
  }

 private:
  /// A side that runs along the grid lands on it. Any other leaves the size a whole number of steps.
  double pull(const ToolContext& scope, const Pointer& pointer) const {
    const glm::dvec3 outward = transformVector(extent_.pose, axisOf(side_));
    const double distance = alongRail(scope, grip_.passage, {grip_.point, outward}, pointer.pixel);
    const double size = extent_.box.size()[axis_];
    const bool isOnGrid = runsAlong(scope.frameIn(grip_.passage), outward);
    const double from =
        isOnGrid ? glm::dot(transformPoint(extent_.pose, extent_.box.centre()), outward) + size / 2 : size;
    return scope.snapping.length(from + distance) - from;
  }

  DragTarget grip_;
  Draft start_;
  SelectionBox extent_;
  Face side_;
  std::string refusal_;  // of the last step
  int axis_;
  bool byHandle_;
  std::optional<Id> portal_;
  bool isRound_ = false;
  std::vector<RoomSide> sharedSides_;
  Aabb box_;
};

class TaperDrag : public Drag {
 public:
  TaperDrag(const ToolContext& scope, const DragTarget& grip, Face side)
      : grip_(grip), start_{scope.level(), grip.things} {
    const Object& original = *scope.level().objects.find(grip.things[0].key);
    outward_ = rotationMatrix(original.rotation) * axisOf(side);
    glm::dvec3 toward = transformPoint(glm::inverse(poseOf(original)), grip.point) / original.size;
    toward[axisIndexOf(side)] = 0;
    object_ = withBackToward(original, toward);
    start_.level.objects.put(object_);
    axis_ = axisIndexOf(faceToward(glm::transpose(rotationMatrix(object_.rotation)) * outward_));
    share_ = std::max(0.5 - transformPoint(glm::inverse(poseOf(object_)), grip.point).z / object_.size.z, 0.25);
  }

  std::string name() const override { return "Taper"; }
  std::string hint() const override { return "Hold Shift: width and height together · Type the size of that end"; }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    if (axis_ == 2) return {};
    const double pulled = alongRail(scope, grip_.passage, {grip_.point, outward_}, pointer.pixel) / share_;
    const double full = object_.size[axis_];
    double size = scope.snapping.size(full * object_.taper[axis_] + pulled * (axis_ == 0 ? 2 : 1));
    if (!typed.empty() && typed[0] > 0) size = typed[0];
    taper_ = pointer.shift ? glm::dvec2(0) : object_.taper;
    taper_[axis_] = tidy(size / full);
    if (pointer.shift) taper_ = glm::dvec2(taper_[axis_]);
    Draft draft = start_;
    draft.level.objects.edit(object_.id, [&](Object& object) { object.taper = taper_; });
    followFaces(start_.level, draft.level);
    return draft;
  }

  void sketch(const ToolContext& scope, OverlayBuilder& book) const override {
    const glm::dvec2 end = glm::dvec2(object_.size) * taper_;
    const glm::dvec3 middle(0, (end.y - object_.size.y) / 2, -object_.size.z / 2);
    measure(scope, grip_.passage, poseOf(object_) * translation(middle), {end, 0}, book);
  }

 private:
  DragTarget grip_;
  Draft start_;
  Object object_;
  glm::dvec3 outward_{0};
  int axis_ = 0;
  double share_ = 1;  // of the way from its front to its back at which it is held
  glm::dvec2 taper_{1};
};

}  // namespace

std::unique_ptr<Drag> dragSide(const ToolContext& scope, const DragTarget& grip, const SelectionBox& extent,
                               Face side) {
  return std::make_unique<ResizeDrag>(scope, grip, extent, side, true);
}

std::unique_ptr<Drag> dragFace(const ToolContext& scope, const DragTarget& grip, Face side, bool tapers) {
  if (tapers) return std::make_unique<TaperDrag>(scope, grip, side);
  const SelectionBox extent = extentOf(scope.level(), grip.things, grip.passage.space, glm::dmat3(1));
  return std::make_unique<ResizeDrag>(scope, grip, extent, side, false);
}

bool canTaper(const Object& object, Face side) {
  if ((object.shape != Shape::box && object.shape != Shape::room) || side == Face::bottom) return false;
  // An end can become a side only if the object can be turned about unnoticed.
  return axisIndexOf(side) != 2 || withBackToward(object, {1, 0, 0}) != object;
}

}  // namespace limen::tools
