#include "editor/engine/physics/broad_phase.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {

/// A leaf of a space's BVH: one region of one traveller.
struct Proxy {
  Traveller* traveller = nullptr;
  std::size_t regionIndex = 0;
  btDbvt* tree = nullptr;
  btDbvtNode* leaf = nullptr;
};

namespace {

struct ProxyCollector : btDbvt::ICollide {
  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override { found.push_back(static_cast<const Proxy*>(leaf->data)); }

  std::vector<const Proxy*> found;
};

btDbvtVolume dbvtVolumeOf(const CollisionRegion& region) {
  const Aabb aabb = region.bounds.aabb();
  return btDbvtVolume::FromMM(toBullet(aabb.min), toBullet(aabb.max));
}

bool isSameWarp(const glm::dmat4& first, const glm::dmat4& second) {
  double difference = 0;
  for (int column = 0; column < 4; ++column) difference += glm::distance(first[column], second[column]);
  return difference < 1e-6;
}

}  // namespace

struct BroadPhase::Impl {
  std::deque<btDbvt> trees;               // by space
  std::deque<std::deque<Proxy>> proxies;  // by traveller
};

void Traveller::beginTick() {
  transform.tickWarp = glm::dmat4(1);
  transform.crossedSides.clear();
  previous = transform;
}

bool Neighbour::sharesPoint(const TravellerTransform& transform, const glm::dvec3& point) const {
  const WarpedPoint mine = traceToPoint(transform, point);
  const WarpedPoint theirs =
      traceToPoint(traveller->transform, isWarped ? transformPoint(glm::inverse(warp), point) : point);
  return mine.space == theirs.space && glm::distance(mine.point, theirs.point) < 1e-5;
}

BroadPhase::BroadPhase(const CollisionWorld& collisionWorld) : impl_(std::make_unique<Impl>()) {
  impl_->trees.resize(collisionWorld.spaceCount());
}

BroadPhase::~BroadPhase() = default;

void BroadPhase::add(Traveller& traveller) {
  traveller.index = impl_->proxies.size();
  impl_->proxies.emplace_back();
}

void BroadPhase::update(Traveller& traveller) {
  std::deque<Proxy>& proxies = impl_->proxies[traveller.index];
  for (const Proxy& proxy : proxies) proxy.tree->remove(proxy.leaf);
  proxies.resize(traveller.regions.size());
  for (std::size_t index = 0; index < proxies.size(); ++index) {
    const CollisionRegion& region = traveller.regions[index];
    btDbvt& tree = impl_->trees[region.space->index];
    proxies[index] = {&traveller, index, &tree, tree.insert(dbvtVolumeOf(region), &proxies[index])};
  }
}

std::vector<Neighbour> BroadPhase::findNeighbours(const Traveller& self, const std::vector<CollisionRegion>& regions,
                                                  const std::vector<bool>& skip) const {
  std::vector<Neighbour> neighbours;
  for (const CollisionRegion& region : regions) {
    ProxyCollector collector;
    const btDbvt& tree = impl_->trees[region.space->index];
    tree.collideTV(tree.m_root, dbvtVolumeOf(region), collector);
    for (const Proxy* proxy : collector.found) {
      Traveller* other = proxy->traveller;
      if (other == &self || (!skip.empty() && skip[other->index])) continue;
      const glm::dmat4 warp = region.inverseWarp * other->regions[proxy->regionIndex].warp;
      const auto isDuplicate = [&](const Neighbour& known) {
        return known.traveller == other && isSameWarp(known.warp, warp);
      };
      if (std::ranges::none_of(neighbours, isDuplicate))
        neighbours.push_back({other, warp, !isSameWarp(warp, glm::dmat4(1))});
    }
  }
  std::ranges::stable_sort(neighbours, {}, [](const Neighbour& neighbour) { return neighbour.traveller->index; });
  for (Neighbour& neighbour : neighbours) {
    if (!neighbour.isWarped) continue;
    neighbour.warpedShapes = neighbour.traveller->shapes;
    for (ConvexShape& shape : neighbour.warpedShapes) transformShape(shape, neighbour.warp);
  }
  return neighbours;
}

}  // namespace limen::physics
