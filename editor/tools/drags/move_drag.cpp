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

enum class Constraint { axis, plane, free };

/// An entry cannot be moved through a mirror, so it can change to another path only if both have the same mirrors.
bool haveSameMirrors(const Level& level, const PortalPath& one, const PortalPath& other) {
  const auto mirrorsOf = [&](std::vector<Id> portals) {
    std::erase_if(portals, [&](const Id& id) { return !level.portals.find(id)->isMirror; });
    return portals;
  };
  return mirrorsOf(one.portals) == mirrorsOf(other.portals);
}

class MoveDrag : public Drag {
 public:
  /// Constraint::axis moves along the Z of `axes`; the others move in its XY plane.
  MoveDrag(const ToolContext& context, const DragTarget& target, Constraint constraint, const glm::dmat3& axes)
      : target_(target), start_(initialDraft(context, target)), constraint_(constraint), axes_(axes) {
    const Selection contents = withContents(start_.level, start_.selection);
    moved_.insert(contents.begin(), contents.end());
    Draft trial = start_;
    transformSelection(trial.level, trial.selection, target.path.space, translation({1, 1, 1}));
    for (const Ref& ref : changesBetween(start_.level, trial.level)) moved_.insert(ref);
    // A portal that crossed another while being dragged could change the view under the pointer.
    canCrossPortals_ = !target.duplicates && std::ranges::count(moved_, Kind::portal, &Ref::kind) == 0;
  }

  std::string name() const override { return target_.duplicates ? "Duplicate" : "Move"; }
  std::string hint() const override {
    return constraint_ == Constraint::free ? "Hold Alt: up and down · Hold Shift: one axis · Type a distance, or X Y Z"
                                           : "Type a distance";
  }

  std::optional<RepeatStep> stepToRepeat() const override {
    return RepeatStep{target_.duplicates, translation(offset_), target_.path.space};
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    if (constraint_ == Constraint::axis || (constraint_ == Constraint::free && pointer.alt)) {
      moveAlongAxis(context, pointer);
    } else if (!(constraint_ == Constraint::free && context.snapping.toSurface && moveOnSurface(context, pointer))) {
      moveInPlane(context, pointer);
    }
    if (!typed.empty()) offset_ = typedOffset(context, typed);
    Draft draft = start_;
    if (path_.portals == target_.path.portals) {
      transformSelection(draft.level, draft.selection, target_.path.space, translation(offset_));
    } else {
      const glm::dmat4 warp = path_.warp * glm::inverse(target_.path.warp);
      moveToSpace(draft, target_.path.space, path_.space, warp * translation(offset_));
    }
    return draft;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    const glm::dmat3 basis = context.basisIn(target_.path);
    OverlayPen pen = overlay.penOnTop(target_.path);
    const glm::dmat3 axes = constraint_ == Constraint::free ? basis : axes_;
    glm::dvec3 from = target_.point;
    for (const int axis : {0, 2, 1}) {
      const double length = glm::dot(offset_, axes[axis]);
      if (std::abs(length) < kEpsilon) continue;
      const glm::dvec3 next = from + axes[axis] * length;
      const glm::vec4& color = colors::kAxes[axisIndexOf(faceToward(glm::transpose(basis) * axes[axis]))];
      pen.drawLines({{from, next}}, color, 2);
      overlay.addLabel(target_.path, (from + next) / 2.0, formatMetres(std::abs(length)),
                       glm::mix(color, glm::vec4(1), 0.35F));
      from = next;
    }
  }

 private:
  void moveAlongAxis(const ToolContext& context, const Pointer& pointer) {
    const glm::dvec3 direction = constraint_ == Constraint::axis ? axes_[2] : context.basisIn(target_.path)[1];
    const glm::dvec3 lateral = offset_ - direction * glm::dot(offset_, direction);
    const double along = distanceAlongAxis(context, target_.path, {target_.point + lateral, direction}, pointer.pixel);
    offset_ = lateral + direction * context.snapping.length(along);
    if (constraint_ == Constraint::axis) updatePath(context);
  }

  void moveInPlane(const ToolContext& context, const Pointer& pointer) {
    const Ray ray = context.rayAt(pointer.pixel, target_.path);
    const auto distance = distanceTo(ray, Plane::through(target_.point + offset_, axes_[2]));
    if (!distance || (!context.camera.orthographic() && *distance > 100 * glm::distance(ray.origin, target_.point)))
      return;
    glm::dvec3 delta = glm::transpose(axes_) * (ray.at(*distance) - target_.point);
    if (pointer.shift) delta[std::abs(delta.x) < std::abs(delta.y) ? 0 : 1] = 0;
    offset_ = axes_ * glm::dvec3(context.snapping.length(delta.x), context.snapping.length(delta.y), delta.z);
    updatePath(context);
  }

  RaycastResult raycastPastMoved(const ToolContext& context, const glm::dvec2& pixel) const {
    RaycastOptions options = context.raycastOptions;
    options.ignores = [&](const Ref& ref, const SpaceEntry& entry) {
      return moved_.contains(ref) || !context.isShown(ref, entry);
    };
    return raycast(context.geometry, context.space, context.rayAt(pixel), options);
  }

  /// Picks the space that is visible at the entries' apparent position. Behind a wall, they keep their space.
  void updatePath(const ToolContext& context) {
    const glm::dvec3 apparent = transformPoint(glm::inverse(target_.path.warp), target_.point + offset_);
    const auto pixel = context.camera.pixelOf(apparent);
    if (!canCrossPortals_ || !pixel) return;
    for (const RaySegment& segment : raycastPastMoved(context, *pixel).segments) {
      const double distance = glm::distance(segment.ray.origin, transformPoint(segment.path.warp, apparent));
      if (distance >= segment.from && distance <= segment.to + kFlushTolerance &&
          haveSameMirrors(context.level(), segment.path, target_.path))
        path_ = segment.path;
    }
  }

  bool moveOnSurface(const ToolContext& context, const Pointer& pointer) {
    const auto hit = raycastPastMoved(context, pointer.pixel).hit;
    if (!hit || (!canCrossPortals_ && hit->path.portals != target_.path.portals)) return false;
    const bool isReflected = !haveSameMirrors(context.level(), hit->path, target_.path);
    if (isReflected && hit->path.space != target_.path.space) return false;
    path_ = isReflected ? target_.path : hit->path;
    const WorkPlane plane = WorkPlane::fromHit(context, *hit);
    const glm::dmat4 toStart = target_.path.warp * glm::inverse(path_.warp);
    const glm::dvec3 point = transformPoint(toStart, plane.toSpace(plane.snapped(context, plane.toPlane(hit->point))));
    const glm::dvec3 normal = rotationOf(toStart) * hit->normal;
    const SelectionBox bounds =
        selectionBoxOf(start_.level, start_.selection, target_.path.space, lookRotation(normal, {0, 1, 0}));
    const double halfExtent =
        glm::dot(glm::abs(glm::transpose(glm::dmat3(bounds.pose)) * normal), bounds.box.size() / 2.0);
    offset_ = point + normal * halfExtent - transformPoint(bounds.pose, bounds.box.centre());
    return true;
  }

  glm::dvec3 typedOffset(const ToolContext& context, const TypedNumbers& typed) {
    path_ = target_.path;
    if (typed.size() > 1) {
      const glm::dvec3 numbers(typed[0], typed[1], typed.size() > 2 ? typed[2] : 0);
      return (constraint_ == Constraint::plane ? axes_ : context.basisIn(target_.path)) * numbers;
    }
    // A single number is a distance along the axis closest to the pointer's movement.
    if (!typedDirection_) {
      const bool hasMoved = glm::length(offset_) > kEpsilon;
      typedDirection_ = hasMoved ? nearestAxis(axes_, offset_) : axes_[constraint_ == Constraint::axis ? 2 : 0];
    }
    return *typedDirection_ * typed[0];
  }

  DragTarget target_;
  Draft start_;
  Constraint constraint_;
  glm::dmat3 axes_;
  std::set<Ref> moved_;
  bool canCrossPortals_ = false;
  glm::dvec3 offset_{0};            // in the starting space
  PortalPath path_ = target_.path;  // to the space that the entries are in now
  std::optional<glm::dvec3> typedDirection_;
};

}  // namespace

Draft initialDraft(const ToolContext& context, const DragTarget& target) {
  Draft draft{context.level(), target.entries};
  if (target.duplicates) draft.selection = duplicate(draft.level, target.entries).value_or(Selection());
  return draft;
}

std::unique_ptr<Drag> dragFreely(const ToolContext& context, const DragTarget& target) {
  const glm::dmat3 basis = context.basisIn(target.path);
  const glm::dvec3 viewDirection = glm::normalize(context.cameraIn(target.path).directionTo(target.point));
  // A horizontal plane seen almost edge-on is unusable, since one pixel then covers metres.
  const glm::dvec3 normal =
      std::abs(glm::dot(viewDirection, basis[1])) > 0.1 ? basis[1] : nearestAxis(basis, -viewDirection);
  return std::make_unique<MoveDrag>(context, target, Constraint::free, lookRotation(normal, basis[1], -basis[2]));
}

std::unique_ptr<Drag> dragAlongAxis(const ToolContext& context, const DragTarget& target, const glm::dvec3& direction) {
  return std::make_unique<MoveDrag>(context, target, Constraint::axis, lookRotation(direction, {0, 1, 0}));
}

std::unique_ptr<Drag> dragInPlane(const ToolContext& context, const DragTarget& target, const glm::dmat3& axes) {
  return std::make_unique<MoveDrag>(context, target, Constraint::plane, axes);
}

}  // namespace limen::tools
