#include "editor/bake/staleness.h"

#include "renderer/core/oriented_box.h"

namespace limen::bake {
namespace {

constexpr int kMaxPortalDepth = 3;

/// The places that changes reach.
class ChangedRegions {
 public:
  explicit ChangedRegions(const BakeInputs& inputs) : inputs_(inputs) {}

  void add(Kind kind, const scene::BakeInput& input) {
    if (kind == Kind::settings) isEverything_ = true;
    if (kind == Kind::space) wholeSpaces_.insert(input.space);
    if (!input.bounds.empty()) pending_[input.space].push_back({input.bounds, input.reach});
  }

  /// Call it after the last add().
  void spreadThroughPortals() {
    for (int depth = 0; !pending_.empty(); ++depth) {
      const auto current = std::exchange(pending_, {});
      for (const auto& [space, regions] : current) {
        for (const Region& region : regions) boxes_[space].put(count_++, region.bounds.grown(region.reach));
      }
      if (depth == kMaxPortalDepth) break;
      for (const Id& id : inputs_.openPortals()) {
        const Portal& portal = *inputs_.level().portals.find(id);
        const Portal& exit = *visibleExitOf(inputs_.level(), portal);
        if (const auto beyond = current.find(exit.space); beyond != current.end()) spread(portal, exit, beyond->second);
      }
    }
    for (auto& [space, boxes] : boxes_) boxes.rebuildIfNeeded();
  }

  bool reaches(const Id& space, const Aabb& bounds) const {
    bool isReached = isEverything_ || wholeSpaces_.contains(space);
    const auto boxes = boxes_.find(space);
    if (boxes == boxes_.end()) return isReached;
    latticeOf(inputs_.level(), space).forEachOverlap(boxes->second.bounds(), bounds, [&](const glm::dvec3& offset) {
      boxes->second.query([&](const Aabb& box) { return !isReached && box.moved(offset).overlaps(bounds); },
                          [&](int) { isReached = true; });
    });
    return isReached;
  }

 private:
  struct Region {
    Aabb bounds;
    double reach;
  };

  void spread(const Portal& portal, const Portal& exit, const std::vector<Region>& regions) {
    double remaining = 0;
    for (const auto& [bounds, reach] : regions) {
      const glm::dvec3 centre = latticeOf(inputs_.level(), exit.space).nearestCopy(exit.position, bounds.centre());
      const double distance = glm::distance(glm::clamp(centre, bounds.min, bounds.max), centre);
      remaining = std::max(remaining, reach - std::max(distance - glm::length(exit.size) / 2, 0.0));
    }
    if (remaining > 0)
      pending_[portal.space].push_back(
          {transformed(Aabb{{portal.size / -2.0, 0}, {portal.size / 2.0, 0}}, poseOf(portal)),
           remaining / warpScale(portal, exit)});
  }

  const BakeInputs& inputs_;
  bool isEverything_ = false;
  std::set<Id> wholeSpaces_;
  std::map<Id, std::vector<Region>> pending_;
  std::map<Id, renderer::DynamicBvh> boxes_;
  int count_ = 0;
};

/// Calls `visit(kind, input)` with the old and the new input of each entry that differs.
template <class Visit>
void forEachChangedInput(const scene::Bake& bake, const BakeInputs& inputs, const Visit& visit) {
  using Pair = std::pair<const Ref, scene::BakeInput>;
  std::vector<std::pair<Ref, scene::BakeInput>> changed;
  std::ranges::set_symmetric_difference(
      bake.inputs, inputs.entries(), std::back_inserter(changed), {},
      [](const Pair& pair) { return std::tie(pair.first, pair.second.hash); },
      [](const Pair& pair) { return std::tie(pair.first, pair.second.hash); });
  for (const auto& [ref, input] : changed) visit(ref.kind, input);
}

}  // namespace

StaleParts stalePartsOf(const scene::Bake& bake, const BakeInputs& inputs) {
  ChangedRegions regions(inputs);
  forEachChangedInput(bake, inputs, [&](Kind kind, const scene::BakeInput& input) { regions.add(kind, input); });
  regions.spreadThroughPortals();
  StaleParts stale;
  for (const auto& [ref, object] : bake.objects) {
    const auto input = inputs.entries().find(ref);
    if (input == inputs.entries().end() || regions.reaches(input->second.space, input->second.bounds))
      stale.objects.insert(ref);
  }
  for (const auto& [id, space] : bake.spaces) {
    for (const auto& [key, block] : space.probes.blocks) {
      if (regions.reaches(id, space.probes.boundsOf(key))) stale.probeBlocks.emplace(id, key);
    }
  }
  return stale;
}

scene::SharedBake withoutStaleParts(const scene::Bake& bake, const StaleParts& stale, const BakeInputs& inputs) {
  scene::Bake fresh{bake.objects, bake.spaces, inputs.openPortals(), inputs.changeableObjects(), {}, bake.packed};
  for (const Ref& ref : stale.objects) fresh.objects.erase(ref);
  for (const auto& [space, key] : stale.probeBlocks) fresh.spaces.at(space).probes.blocks.erase(key);
  return std::make_shared<const scene::Bake>(std::move(fresh));
}

scene::SharedBake freshPartsOf(const scene::SharedBake& bake, const Level& level) {
  if (!bake) return nullptr;
  const BakeInputs inputs{Geometry(level)};
  return withoutStaleParts(*bake, stalePartsOf(*bake, inputs), inputs);
}

bool isUpToDate(const scene::Bake& bake, const BakeInputs& inputs) {
  bool isSame = true;
  forEachChangedInput(bake, inputs, [&](Kind /*kind*/, const scene::BakeInput& /*input*/) { isSame = false; });
  return isSame;
}

}  // namespace limen::bake
