#include "editor/engine/physics/broad_phase.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {

/// One window of one traveller.
struct Presence {
  Traveller* traveller = nullptr;
  std::size_t window = 0;
  btDbvt* tree = nullptr;
  btDbvtNode* leaf = nullptr;
};

namespace {

struct PresenceCollector : btDbvt::ICollide {
  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override { found.push_back(static_cast<const Presence*>(leaf->data)); }

  std::vector<const Presence*> found;
};

btDbvtVolume boxOf(const CollisionRegion& window) {
  const Aabb bounds = window.reach.bounds();
  return btDbvtVolume::FromMM(toBullet(bounds.low), toBullet(bounds.high));
}

bool isSameWarp(const glm::dmat4& first, const glm::dmat4& second) {
  double difference = 0;
  for (int column = 0; column < 4; ++column) difference += glm::distance(first[column], second[column]);
  return difference < 1e-6;
}

}  // namespace

struct BroadPhase::Index {
  std::deque<btDbvt> trees;  // by site
  std::vector<Traveller*> travellers;
  std::deque<std::deque<Presence>> presences;  // by traveller
};

void Traveller::beginTick() {
  where.warps = glm::dmat4(1);
  where.passed.clear();
  before = where;
}

bool Neighbour::shares(const TravellerTransform& own, const glm::dvec3& point) const {
  const WarpedPoint mine = sight(own, point);
  const WarpedPoint theirs = sight(traveller->where, isWarped ? transformPoint(glm::inverse(warp), point) : point);
  return mine.site == theirs.site && glm::distance(mine.point, theirs.point) < 1e-5;
}

BroadPhase::BroadPhase(const CollisionWorld& stage) : index_(std::make_unique<Index>()) {
  index_->trees.resize(stage.siteCount());
}

BroadPhase::~BroadPhase() = default;

void BroadPhase::add(Traveller& traveller) {
  traveller.number = index_->travellers.size();
  index_->travellers.push_back(&traveller);
  index_->presences.emplace_back();
}

void BroadPhase::update(const Traveller& traveller) {
  std::deque<Presence>& presences = index_->presences[traveller.number];
  for (const Presence& presence : presences) presence.tree->remove(presence.leaf);
  presences.resize(traveller.windows.size());
  for (std::size_t index = 0; index < presences.size(); ++index) {
    const CollisionRegion& window = traveller.windows[index];
    btDbvt& tree = index_->trees[window.site->index];
    presences[index] = {index_->travellers[traveller.number], index, &tree,
                        tree.insert(boxOf(window), &presences[index])};
  }
}

std::vector<Neighbour> BroadPhase::near(const Traveller& self, const std::vector<CollisionRegion>& windows,
                                        const std::vector<bool>& skip) const {
  std::vector<Neighbour> neighbours;
  for (const CollisionRegion& window : windows) {
    PresenceCollector collector;
    const btDbvt& tree = index_->trees[window.site->index];
    tree.collideTV(tree.m_root, boxOf(window), collector);
    for (const Presence* presence : collector.found) {
      Traveller* other = presence->traveller;
      if (other == &self || (!skip.empty() && skip[other->number])) continue;
      const glm::dmat4 warp = window.unwarp * other->windows[presence->window].warp;
      const auto same = [&](const Neighbour& known) {
        return known.traveller == other && isSameWarp(known.warp, warp);
      };
      if (std::ranges::none_of(neighbours, same)) neighbours.push_back({other, warp, !isSameWarp(warp, glm::dmat4(1))});
    }
  }
  std::ranges::stable_sort(neighbours, {}, [](const Neighbour& neighbour) { return neighbour.traveller->number; });
  for (Neighbour& neighbour : neighbours) {
    if (!neighbour.isWarped) continue;
    neighbour.warpedHulls = neighbour.traveller->hulls;
    for (ConvexShape& hull : neighbour.warpedHulls) carry(hull, neighbour.warp);
  }
  return neighbours;
}

}  // namespace limen::physics
