#include "editor/tools/motion/motion_drags.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/tools/motion/motion_handles.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {
namespace {

constexpr double kPivotSnapPixels = 10;

class MotionDrag : public Drag {
 public:
  MotionDrag(const ToolContext& context, DragTarget target) : start_(context.draft()), target_(std::move(target)) {}

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    MotionHandles(context).drawOverlay({}, overlay);
    if (!label_.empty()) overlay.addLabel(target_.path, target_.point, label_, colors::kSelected);
  }

 protected:
  Draft start_;
  DragTarget target_;
  std::string label_;
};

class GhostOffsetDrag : public MotionDrag {
 public:
  GhostOffsetDrag(const ToolContext& context, const DragTarget& target, Ghost ghost, bool inserts)
      : MotionDrag(context, target), ghost_(std::move(ghost)) {
    if (!inserts || ghost_.type != Ghost::Type::waypoint) return;
    start_.level.objects.edit(ghost_.mover.ref.key, [&](Object& object) {
      std::vector<glm::dvec3>& points = object.edit().path->points;
      points.insert(points.begin() + static_cast<std::ptrdiff_t>(ghost_.waypoint), glm::dvec3(points[ghost_.waypoint]));
    });
    ++ghost_.waypoint;
  }

  std::string name() const override { return ghost_.type == Ghost::Type::waypoint ? "Move Waypoint" : "Change Offset"; }
  std::string hint() const override { return "Hold Shift: one axis · Type the whole distance, or X Y Z"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const glm::dmat3 basis = context.basisIn(target_.path);
    std::optional<glm::dvec3> movement = movementIn(context, target_.path, target_.point, basis, pointer);
    if (!movement) return {};
    for (int axis = 0; axis < 3; ++axis) (*movement)[axis] = context.snapping.length((*movement)[axis]);
    glm::dvec3 offset = ghost_.pose.offset + basis * *movement;
    if (typed.size() > 1) offset = basis * glm::dvec3(typed[0], typed[1], typed.size() > 2 ? typed[2] : 0);
    if (typed.size() == 1) offset = nearestAxis(basis, offset) * typed[0];
    label_ = formatMetres(glm::length(offset));
    Draft draft = start_;
    setGhostOffset(draft.level, ghost_, offset);
    return draft;
  }

 private:
  Ghost ghost_;
};

class GhostAngleDrag : public MotionDrag {
 public:
  GhostAngleDrag(const ToolContext& context, const DragTarget& target, Ghost ghost)
      : MotionDrag(context, target), ghost_(std::move(ghost)) {}

  std::string name() const override { return "Change Angles"; }
  std::string hint() const override { return "Type an angle in degrees"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const int index = turnAxisOf(ghost_);
    const glm::dvec3 axis = ghost_.mover.pivot[index];
    const glm::dvec3 pivot = ghost_.mover.pivot[3];
    const glm::dvec3 centre = pivot + axis * glm::dot(target_.point - pivot, axis);
    if (glm::distance(centre, target_.point) < kEpsilon) return {};
    swept_ = angleAroundAxis(context, target_.path, {centre, axis}, target_.point, pointer.pixel, swept_);
    glm::dvec3 angles = ghost_.pose.angles;
    angles[index] = typed.empty() ? context.snapping.degrees(angles[index] + swept_) : typed[0];
    label_ = shortNumber(angles[index]) + "°";
    Draft draft = start_;
    setGhostAngles(draft.level, ghost_, angles);
    return draft;
  }

 private:
  Ghost ghost_;
  double swept_ = 0;
};

class PivotDrag : public MotionDrag {
 public:
  PivotDrag(const ToolContext& context, const DragTarget& target, MotionNode mover, const Aabb& box)
      : MotionDrag(context, target), mover_(std::move(mover)), box_(box) {}

  std::string name() const override { return "Move Pivot"; }
  std::string hint() const override { return "It snaps to the edges and the middle · Hold Shift: one axis"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer,
                              const TypedNumbers& /*typed*/) override {
    std::optional<glm::dvec3> movement =
        movementIn(context, target_.path, target_.point, glm::dmat3(mover_.pivot), pointer);
    if (!movement) return {};
    const double range = kPivotSnapPixels * context.cameraIn(target_.path).pixelSizeAt(target_.point);
    for (int axis = 0; axis < 3; ++axis) {
      double& value = (*movement)[axis];
      const double feature = std::ranges::min({box_.min[axis], box_.centre()[axis], box_.max[axis]}, {},
                                              [&](double one) { return std::abs(one - value); });
      value = context.snapping.enabled && std::abs(feature - value) < std::min(range, std::abs(value))
                  ? feature
                  : context.snapping.length(value);
    }
    Draft draft = start_;
    if (mover_.ref.kind == Kind::group) {
      draft.level.groups.edit(mover_.ref.key,
                              [&](Group& group) { group.pivot = roundNoise(transformPoint(mover_.pivot, *movement)); });
    } else {
      draft.level.objects.edit(mover_.ref.key,
                               [&](Object& object) { object.edit().pivot = roundNoise(object.pivot() + *movement); });
    }
    return draft;
  }

 private:
  MotionNode mover_;
  Aabb box_;
};

}  // namespace

std::unique_ptr<Drag> dragGhostOffset(const ToolContext& context, const DragTarget& target, const Ghost& ghost,
                                      bool inserts) {
  return std::make_unique<GhostOffsetDrag>(context, target, ghost, inserts);
}

std::unique_ptr<Drag> dragGhostAngle(const ToolContext& context, const DragTarget& target, const Ghost& ghost) {
  return std::make_unique<GhostAngleDrag>(context, target, ghost);
}

std::unique_ptr<Drag> dragPivot(const ToolContext& context, const DragTarget& target, const MotionNode& mover,
                                const Aabb& box) {
  return std::make_unique<PivotDrag>(context, target, mover, box);
}

int turnAxisOf(const Ghost& ghost) {
  return ghost.pose.angles == glm::dvec3(0) ? 1 : axisIndexOf(faceToward(ghost.pose.angles));
}

}  // namespace limen::tools
