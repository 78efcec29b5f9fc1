#include "editor/tools/drags/marquee_drag.h"

#include <set>

#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

std::vector<PortalPath> pathsWithNearCopies(const ToolContext& context) {
  std::vector<PortalPath> paths;
  for (const PortalPath& path : context.portalPaths()) {
    const Lattice& lattice = context.geometry.latticeOf(path.space);
    const glm::dvec3 eye =
        context.camera.orthographic() || !path.portals.empty() ? glm::dvec3(0) : context.camera.eye();
    for (const glm::dvec3& offset : lattice.offsetsAround(eye, path.portals.empty() ? std::min(lattice.repeats, 1) : 0))
      paths.push_back(path.toCopy(offset));
  }
  return paths;
}

class MarqueeDrag : public Drag {
 public:
  MarqueeDrag(const ToolContext& context, const glm::dvec2& from, bool isAdditive)
      : initialSelection_(context.selection), corners_{from, from}, isAdditive_(isAdditive) {
    const Level& level = context.level();
    for (const PortalPath& path : pathsWithNearCopies(context)) {
      Selection entries = withContents(level, {{Kind::space, path.space}});
      if (isSpawnShown(context, path)) entries.push_back(spawnRef());
      for (const Ref& ref : entries) {
        const SpaceEntry* entry = findSpaceEntry(level, ref);
        if (!findPose(level, ref) || (entry && (isLocked(level, *entry) || !context.isShown(ref, *entry)))) continue;
        addCandidate(context, path, ref);
      }
    }
  }

  std::string name() const override { return "Select"; }
  std::string hint() const override { return "Selects what lies wholly inside the box"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer,
                              const TypedNumbers& /*typed*/) override {
    corners_[1] = pointer.pixel;
    const Aabb box{{glm::min(corners_[0], corners_[1]), 0}, {glm::max(corners_[0], corners_[1]), 0}};
    Draft draft{context.level(), isAdditive_ ? initialSelection_ : Selection()};
    std::set<Ref> selected(draft.selection.begin(), draft.selection.end());
    for (Candidate& candidate : candidates_) {
      if (!box.contains(candidate.screenBounds.min) || !box.contains(candidate.screenBounds.max)) continue;
      if (!candidate.isVisible) candidate.isVisible = isVisible(context, candidate);
      const Ref ref = selectionTarget(context.level(), initialSelection_, candidate.ref);
      if (*candidate.isVisible && selected.insert(ref).second) draft.selection.push_back(ref);
    }
    return draft;
  }

  void drawOverlay(const ToolContext& /*context*/, OverlayBuilder& overlay) const override {
    overlay.marquee = corners_;
  }

 private:
  struct Candidate {
    Ref ref;
    PortalPath path;
    std::vector<glm::dvec3> points;
    Aabb screenBounds;
    std::optional<bool> isVisible;
  };

  void addCandidate(const ToolContext& context, const PortalPath& path, const Ref& ref) {
    const SelectionBox bounds = selectionBoxOf(context.level(), {ref}, path.space, glm::dmat3(1));
    const renderer::ViewCamera camera = context.cameraIn(path);
    Candidate candidate{ref, path, {bounds.pose[3]}};
    for (int bits = 0; bits < 8; ++bits) {
      const glm::dvec3 corner = glm::mix(bounds.box.min, bounds.box.max, glm::bvec3(bits & 1, bits & 2, bits & 4));
      const auto pixel = camera.pixelOf(transformPoint(bounds.pose, corner));
      if (!pixel) return;
      candidate.screenBounds.include(glm::dvec3(*pixel, 0));
      candidate.points.push_back(transformPoint(bounds.pose, corner * 0.9));
    }
    candidates_.push_back(std::move(candidate));
  }

  static bool isVisible(const ToolContext& context, const Candidate& candidate) {
    if (context.camera.orthographic()) return true;
    const PortalPath& path = candidate.path;
    // An exit portal coincides on screen with its entrance portal, and only the entrance portal is selected.
    const Portal* entrance = path.portals.empty() ? nullptr : context.level().portals.find(path.portals.back());
    if (entrance && candidate.ref == Ref{Kind::portal, context.geometry.visibleLinkOf(*entrance)}) return false;
    const ToolContext others = context.ignoring(candidate.ref);
    return std::ranges::any_of(candidate.points, [&](const auto& point) { return others.isVisible(path, point); });
  }

  Selection initialSelection_;
  std::array<glm::dvec2, 2> corners_;
  bool isAdditive_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::unique_ptr<Drag> dragMarquee(const ToolContext& context, const glm::dvec2& from, bool isAdditive) {
  return std::make_unique<MarqueeDrag>(context, from, isAdditive);
}

}  // namespace limen::tools
