// Implements dragOverFaces() of move_drag.h: sliding a portal or doorway over faces.
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/tools/drags/move_drag.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

class SlideDrag : public Drag {
 public:
  SlideDrag(const ToolContext& context, const DragTarget& target, const FaceAttachment& mounting)
      : target_(target), before_(context), start_(initialDraft(context, target)), mounting_(mounting) {}

  std::string name() const override { return target_.duplicates ? "Duplicate" : "Move"; }
  std::string hint() const override { return "Slides over faces · Hold Shift: one axis · Type offsets right and up"; }
  std::optional<RepeatStep> stepToRepeat() const override {
    return RepeatStep{target_.duplicates, matrix(), target_.path.space};
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const ToolContext before = before_.snapshotContext(context);
    if (typed.empty()) {
      trackPointer(before, pointer);
    } else {
      plane_ = mounting_.plane;
      centre_ = startCentre_ + glm::dvec2(typed[0], typed.size() > 1 ? typed[1] : 0);
    }
    Draft draft = start_;
    for (const Ref& ref : draft.selection) {
      transform(draft.level, ref, matrix());
      if (ref.kind != Kind::object || isOnStartFace()) continue;
      // Fit a doorway's depth to the thickness of its new wall.
      const Object fitted = makeDoorwayCut(before, plane_, {centre_, centre_});
      draft.level.objects.edit(ref.key, [&](Object& cut) {
        cut.edit().size.z = fitted.size().z;
        cut.position = fitted.position;
      });
    }
    retargetMovedCuts(start_.level, draft.level, draft.selection);
    return draft;
  }

  void drawOverlay(const ToolContext& /*context*/, OverlayBuilder& overlay) const override {
    if (!isOnStartFace() || centre_ == startCentre_) return;
    overlay.penOnTop(target_.path).drawLines({{plane_.toSpace(startCentre_), plane_.toSpace(centre_)}}, colors::kHover);
    overlay.addLabel(target_.path, plane_.toSpace(centre_), formatMetres(glm::distance(startCentre_, centre_)),
                     colors::kSelected);
  }

 private:
  bool isOnStartFace() const { return plane_.pose() == mounting_.plane.pose(); }

  glm::dmat4 matrix() const {
    return plane_.pose() * translation({centre_ - startCentre_, 0}) * glm::inverse(mounting_.plane.pose());
  }

  void trackPointer(const ToolContext& context, const Pointer& pointer) {
    auto point = plane_.pointAt(context, pointer.pixel);
    if (!point || !plane_.faceBounds().contains({*point - grabOffset_, 0})) {
      // The centre has left the face, so switch to the face under the pointer.
      const auto other = WorkPlane::atPixel(context.ignoring(target_.entries[0]), pointer.pixel);
      if (other && other->host() && other->path().portals == target_.path.portals) plane_ = *other;
      point = plane_.pointAt(context, pointer.pixel);
    }
    if (!point) return;
    glm::dvec2 delta = *point - grabOffset_ - startCentre_;
    if (pointer.shift && isOnStartFace()) delta[std::abs(delta.x) < std::abs(delta.y) ? 0 : 1] = 0;
    const glm::dvec2 wanted =
        isOnStartFace() ? startCentre_ + glm::dvec2(context.snapping.length(delta.x), context.snapping.length(delta.y))
                        : plane_.snapped(context, *point - grabOffset_);
    const double floorSnap = context.snapping.enabled ? mounting_.size.y / 8 : 0;
    centre_ = openingCentredNear(context, plane_, wanted, mounting_.size, floorSnap).centre();
  }

  DragTarget target_;
  DragStart before_;
  Draft start_;
  FaceAttachment mounting_;
  WorkPlane plane_ = mounting_.plane;
  glm::dvec2 startCentre_ = plane_.toPlane(mounting_.frontPose[3]);
  glm::dvec2 grabOffset_ = plane_.toPlane(target_.point) - startCentre_;
  glm::dvec2 centre_ = startCentre_;
};

}  // namespace

std::unique_ptr<Drag> dragOverFaces(const ToolContext& context, const DragTarget& target,
                                    const FaceAttachment& mounting) {
  return std::make_unique<SlideDrag>(context, target, mounting);
}

}  // namespace limen::tools
