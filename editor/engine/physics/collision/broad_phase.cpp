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

struct ProxyHit {
  const Proxy* proxy;
  glm::dvec3 offset;  ///< of its copy, in a space that wraps
};

struct ProxyCollector : btDbvt::ICollide {
  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override { found.push_back({static_cast<const Proxy*>(leaf->data), offset}); }

  glm::dvec3 offset{0};
  std::vector<ProxyHit> found;
};

btDbvtVolume dbvtVolumeOf(const Aabb& box) { return btDbvtVolume::FromMM(toBullet(box.min), toBullet(box.max)); }

std::vector<ProxyHit> proxiesIn(const btDbvt& tree, const Lattice& lattice, const Aabb& box) {
  ProxyCollector collector;
  if (!tree.m_root) return {};
  const Aabb all{fromBullet(tree.m_root->volume.Mins()), fromBullet(tree.m_root->volume.Maxs())};
  lattice.forEachOverlap(all, box, [&](const glm::dvec3& offset) {
    collector.offset = offset;
    tree.collideTV(tree.m_root, dbvtVolumeOf(box.moved(-offset)), collector);
  });
  return std::move(collector.found);
}

/// A body that carries portals never lies in one, so its shapes are all in the region's space.
std::vector<ConvexShape> clippedShapesOf(const Traveller& carrier, const glm::dvec3& offset,
                                         const CollisionRegion& region) {
  std::vector<ConvexShape> pieces;
  for (ConvexShape shape : carrier.shapes) {
    transformShape(shape, translation(offset));
    const auto clipped = shape.isRound() ? std::nullopt : clipToRegion(shape, region);
    std::ranges::copy(clipped.value_or(std::vector{shape}), std::back_inserter(pieces));
  }
  for (ConvexShape& piece : pieces) transformShape(piece, translation(-offset));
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
  transform.cellShifts.clear();
  transform.portalVelocity = transform.portalAngularVelocity = {};
  previous = transform;
}

bool Neighbour::sharesPoint(const TravellerTransform& transform, const glm::dvec3& point) const {
  const WarpedPoint mine = traceToPoint(transform, point);
  const WarpedPoint theirs =
      traceToPoint(traveller->transform, isWarped ? transformPoint(glm::inverse(warp.now), point) : point);
  return mine.space == theirs.space && glm::length(mine.space->lattice.wrapped(mine.point - theirs.point)) < 1e-5;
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
    const CollisionSpace& space = *region.space;
    for (const auto& [proxy, offset] : proxiesIn(impl_->trees[space.index], space.lattice, region.bounds.aabb())) {
      Traveller* other = proxy->traveller;
      if (other->index == self.index || (!skip.empty() && skip[other->index])) continue;
      MovingTransform warp{region.inverseWarp};
      if (region.nextWarp) warp.next = glm::inverse(*region.nextWarp);
      if (offset != glm::dvec3(0)) warp = warp * MovingTransform{translation(offset)};
      warp = warp * other->regions[proxy->regionIndex].movingWarp();
      const auto isDuplicate = [&](const Neighbour& known) {
        return known.traveller == other && isSame(known.warp, warp);
      };
      if (std::ranges::any_of(neighbours, isDuplicate)) continue;
      const bool isWarped = !isSame(warp, {});
      neighbours.push_back({other, isWarped ? warp : MovingTransform(), isWarped});
      if (other->transform.ownPortals) neighbours.back().ownShapes = clippedShapesOf(*other, offset, region);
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

void BroadPhase::forEachIn(
    const CollisionSpace& space, const Aabb& box,
    const std::function<void(Traveller&, const CollisionRegion&, const glm::dvec3&)>& visit) const {
  if (box.empty()) return;
  for (const auto& [proxy, offset] : proxiesIn(impl_->trees[space.index], space.lattice, box))
    visit(*proxy->traveller, proxy->traveller->regions[proxy->regionIndex], -offset);
}

}  // namespace limen::physics
