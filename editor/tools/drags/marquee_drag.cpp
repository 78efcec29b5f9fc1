#include "editor/tools/drags/marquee_drag.h"

#include <set>

#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

class Marquee : public Drag {
 public:
  Marquee(const ToolContext& scope, const glm::dvec2& from, bool adds)
      : first_(scope.selection), corners_{from, from}, adds_(adds) {
    const Level& level = scope.level();
    for (const PortalPath& passage : scope.passages()) {
      Selection things = withContents(level, {{Kind::space, passage.space}});
      if (showsSpawn(scope, passage)) things.push_back(spawnRef());
      for (const Ref& ref : things) {
        const SpaceEntry* member = findMember(level, ref);
        if (!findPose(level, ref) || (member && (isLocked(level, *member) || !scope.shows(ref, *member)))) continue;
        offer(scope, passage, ref);
      }
    }
  }

  std::string name() const override { return "Select"; }
  std::string hint() const override { return "Selects what lies wholly inside the box"; }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& /*typed*/) override {
    corners_[1] = pointer.pixel;
    const Aabb box{{glm::min(corners_[0], corners_[1]), 0}, {glm::max(corners_[0], corners_[1]), 0}};
    Draft draft{scope.level(), adds_ ? first_ : Selection()};
    std::set<Ref> taken(draft.selection.begin(), draft.selection.end());
    for (Candidate& candidate : candidates_) {
      if (!box.contains(candidate.pixels.low) || !box.contains(candidate.pixels.high)) continue;
      if (!candidate.isSeen) candidate.isSeen = isSeen(scope, candidate);
      const Ref thing = selectable(scope.level(), first_, candidate.ref);
      if (*candidate.isSeen && taken.insert(thing).second) draft.selection.push_back(thing);
    }
    return draft;
  }

  void sketch(const ToolContext& /*scope*/, OverlayBuilder& book) const override { book.marquee = corners_; }

 private:
  struct Candidate {
    Ref ref;
    PortalPath passage;
    std::vector<glm::dvec3> points;
    Aabb pixels;
    std::optional<bool> isSeen;
  };

  void offer(const ToolContext& scope, const PortalPath& passage, const Ref& ref) {
    const SelectionBox extent = extentOf(scope.level(), {ref}, passage.space, glm::dmat3(1));
    const renderer::ViewCamera lens = scope.lensIn(passage);
    Candidate candidate{ref, passage, {extent.pose[3]}};
    for (int bits = 0; bits < 8; ++bits) {
      const glm::dvec3 corner = glm::mix(extent.box.low, extent.box.high, glm::bvec3(bits & 1, bits & 2, bits & 4));
      const auto pixel = lens.pixelOf(transformPoint(extent.pose, corner));
      if (!pixel) return;
      candidate.pixels.include(glm::dvec3(*pixel, 0));
      candidate.points.push_back(transformPoint(extent.pose, corner * 0.9));
    }
    candidates_.push_back(std::move(candidate));
  }

  static bool isSeen(const ToolContext& scope, const Candidate& candidate) {
    if (scope.lens.orthographic()) return true;
    const ToolContext clear = scope.without(candidate.ref);
    const auto sees = [&](const glm::dvec3& point) {
      // An exit is in the same place on the screen as its entry, which is the one that is meant.
      if (candidate.ref.kind == Kind::portal && !candidate.passage.portals.empty() &&
          scope.geometry.visibleLinkOf(*scope.level().portals.find(candidate.passage.portals.back())) ==
              candidate.ref.key)
        return false;
      return clear.sees(candidate.passage, point);
    };
    return std::ranges::any_of(candidate.points, sees);
  }

  Selection first_;
  std::array<glm::dvec2, 2> corners_;
  bool adds_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::unique_ptr<Drag> dragMarquee(const ToolContext& scope, const glm::dvec2& from, bool adds) {
  return std::make_unique<Marquee>(scope, from, adds);
}

}  // namespace limen::tools
