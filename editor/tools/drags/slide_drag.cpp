// dragOverFaces(), of move_drag.h.
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/tools/drags/move_drag.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

class SlideDrag : public Drag {
 public:
  SlideDrag(const ToolContext& scope, const DragTarget& grip, const Mounting& mounting)
      : grip_(grip),
        first_(scope),
        start_(gripped(scope, grip)),
        mounting_(mounting),
        plane_(mounting.plane),
        home_(plane_.onPlane(mounting.front[3])),
        hold_(plane_.onPlane(grip.point) - home_),
        centre_(home_) {}

  std::string name() const override { return grip_.copies ? "Duplicate" : "Move"; }
  std::string hint() const override { return "It slides over faces · Hold Shift: one axis · Type right and up"; }
  std::optional<RepeatStep> motion() const override { return RepeatStep{grip_.copies, matrix(), grip_.passage.space}; }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    const ToolContext first = first_.scope(scope);
    if (typed.empty()) {
      follow(first, pointer);
    } else {
      plane_ = mounting_.plane;
      centre_ = home_ + glm::dvec2(typed[0], typed.size() > 1 ? typed[1] : 0);
    }
    Draft draft = start_;
    for (const Ref& ref : draft.selection) {
      transform(draft.level, ref, matrix());
      if (ref.kind != Kind::object || isAtHome()) continue;
      // A doorway goes through its new wall, however thick that is.
      const Object fitted = doorwayAt(first, plane_, {centre_, centre_});
      draft.level.objects.edit(ref.key, [&](Object& cut) {
        cut.size.z = fitted.size.z;
        cut.position = fitted.position;
      });
    }
    updateCutTargets(start_.level, draft.level, draft.selection);
    return draft;
  }

  void sketch(const ToolContext& /*scope*/, OverlayBuilder& book) const override {
    if (!isAtHome() || centre_ == home_) return;
    book.above(grip_.passage).lines({{plane_.inSpace(home_), plane_.inSpace(centre_)}}, ink::kHover);
    book.label(grip_.passage, plane_.inSpace(centre_), metres(glm::distance(home_, centre_)), ink::kSelected);
  }

 private:
  bool isAtHome() const { return plane_.pose() == mounting_.plane.pose(); }

  glm::dmat4 matrix() const {
    return plane_.pose() * translation({centre_ - home_, 0}) * glm::inverse(mounting_.plane.pose());
  }

  void follow(const ToolContext& scope, const Pointer& pointer) {
    auto point = plane_.pointAt(scope, pointer.pixel);
    if (!point || !plane_.face().contains({*point - hold_, 0})) {
      // Its middle has left the face, so it goes to the one that the pointer is on.
      const auto other = WorkPlane::under(scope.without(grip_.things[0]), pointer.pixel);
      if (other && other->host() && other->passage().portals == grip_.passage.portals) plane_ = *other;
      point = plane_.pointAt(scope, pointer.pixel);
    }
    if (!point) return;
    glm::dvec2 run = *point - hold_ - home_;
    if (pointer.shift && isAtHome()) run[std::abs(run.x) < std::abs(run.y) ? 0 : 1] = 0;
    const glm::dvec2 wanted = isAtHome()
                                  ? home_ + glm::dvec2(scope.snapping.length(run.x), scope.snapping.length(run.y))
                                  : plane_.snapped(scope, *point - hold_);
    const double pull = scope.snapping.enabled ? mounting_.size.y / 8 : 0;
    centre_ = openingAround(scope, plane_, wanted, mounting_.size, pull).centre();
  }

  DragTarget grip_;
  DragStart first_;
  Draft start_;
  Mounting mounting_;
  WorkPlane plane_;
  glm::dvec2 home_;
  glm::dvec2 hold_;
  glm::dvec2 centre_;
};

}  // namespace

std::unique_ptr<Drag> dragOverFaces(const ToolContext& scope, const DragTarget& grip, const Mounting& mounting) {
  return std::make_unique<SlideDrag>(scope, grip, mounting);
}

}  // namespace limen::tools
