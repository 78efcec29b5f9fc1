#include "editor/engine/physics/collision/broad_phase.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/bullet_math.h"
#include "editor/engine/physics/collision/colliders.h"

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

btDbvtVolume dbvtVolumeOf(const Aabb& box) { return btDbvtVolume::FromMM(toBullet(box.min), toBullet(box.max)); }

std::vector<const Proxy*> proxiesIn(const btDbvt& tree, const Aabb& box) {
  ProxyCollector collector;
  tree.collideTV(tree.m_root, dbvtVolumeOf(box), collector);
  return std::move(collector.found);
}

/// A body that carries portals never lies in one, so its shapes are all in the region's space.
std::vector<ConvexShape> clippedShapesOf(const Traveller& carrier, const CollisionRegion& region) {
  std::vector<ConvexShape> pieces;
  for (const ConvexShape& shape : carrier.shapes) {
    const auto clipped = shape.isRound() ? std::nullopt : clipToRegion(shape, region);
    std::ranges::copy(clipped.value_or(std::vector{shape}), std::back_inserter(pieces));
  }
  return pieces;
}

}  // namespace

struct BroadPhase::Impl {
  std::deque<btDbvt> trees;               // by space
  std::deque<std::deque<Proxy>> proxies;  // by traveller
};

void Traveller::beginTick() {
  transform.tickWarp = glm::dmat4(1);
  transform.crossedSides.clear();
  transform.portalVelocity = transform.portalAngularVelocity = {};
  previous = transform;
}

bool Neighbour::sharesPoint(const TravellerTransform& transform, const glm::dvec3& point) const {
  const WarpedPoint mine = traceToPoint(transform, point);
  const WarpedPoint theirs =
      traceToPoint(traveller->transform, isWarped ? transformPoint(glm::inverse(warp.now), point) : point);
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
    proxies[index] = {&traveller, index, &tree, tree.insert(dbvtVolumeOf(region.bounds.aabb()), &proxies[index])};
  }
}

std::vector<Neighbour> BroadPhase::findNeighbours(const Traveller& self, const std::vector<CollisionRegion>& regions,
                                                  const std::vector<bool>& skip) const {
  std::vector<Neighbour> neighbours;
  for (const CollisionRegion& region : regions) {
    for (const Proxy* proxy : proxiesIn(impl_->trees[region.space->index], region.bounds.aabb())) {
      Traveller* other = proxy->traveller;
      if (other->index == self.index || (!skip.empty() && skip[other->index])) continue;
      MovingTransform warp{region.inverseWarp};
      if (region.nextWarp) warp.next = glm::inverse(*region.nextWarp);
      warp = warp * other->regions[proxy->regionIndex].movingWarp();
      const auto isDuplicate = [&](const Neighbour& known) {
        return known.traveller == other && isSame(known.warp, warp);
      };
      if (std::ranges::any_of(neighbours, isDuplicate)) continue;
      const bool isWarped = !isSame(warp, {});
      neighbours.push_back({other, isWarped ? warp : MovingTransform(), isWarped});
      if (other->transform.ownPortals) neighbours.back().ownShapes = clippedShapesOf(*other, region);
    }
  }
  std::ranges::stable_sort(neighbours, {}, [](const Neighbour& neighbour) { return neighbour.traveller->index; });
  for (Neighbour& neighbour : neighbours) {
    if (!neighbour.isWarped) continue;
    if (!neighbour.ownShapes) neighbour.ownShapes = neighbour.traveller->shapes;
    for (ConvexShape& shape : *neighbour.ownShapes) transformShape(shape, neighbour.warp.now);
  }
  return neighbours;
}

void BroadPhase::forEachIn(const CollisionSpace& space, const Aabb& box,
                           const std::function<void(Traveller&, const CollisionRegion&)>& visit) const {
  if (box.empty()) return;
  for (const Proxy* proxy : proxiesIn(impl_->trees[space.index], box))
    visit(*proxy->traveller, proxy->traveller->regions[proxy->regionIndex]);
}

}  // namespace limen::physics
