// Bounding volume hierarchies of AABBs.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "renderer/core/aabb.h"

namespace limen::renderer {

/// A static BVH over items that its owner stores, split at the median of the longest axis.
class Bvh {
 public:
  struct Item {
    int key = 0;
    Aabb box;
  };
  /// Rejecting a box rejects all that is inside it.
  using Predicate = std::function<bool(const Aabb&)>;

  Bvh() = default;
  /// Reorders the items. The tree refers to them by their new indices.
  explicit Bvh(std::span<Item> items);

  /// Visits the index of each item in the accepted leaves, roughly nearest to `from` first.
  void query(const Predicate& accepts, const std::function<void(std::size_t)>& visit,
             const glm::dvec3& from = {}) const;
  /// Recomputes the bounds of one item's ancestors.
  void refit(std::span<const Item> items, std::size_t item, std::size_t node = 0);
  Aabb bounds() const { return nodes_.empty() ? Aabb() : nodes_[0].box; }

 private:
  struct Node {
    Aabb box;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t next = 0;  // the node after this one's subtree
  };

  void split(std::span<Item> items, std::uint32_t first, std::uint32_t last);

  std::vector<Node> nodes_;
};

/// A Bvh whose boxes can change. Changed boxes are scanned linearly until there are enough to warrant a rebuild.
class DynamicBvh {
 public:
  /// It is fastest if new keys come in ascending order.
  void put(int key, const Aabb& box);
  void erase(int key);
  void rebuildIfNeeded();

  /// Visits the key of each accepted box, roughly nearest to `from` first.
  void query(const Bvh::Predicate& accepts, const std::function<void(int)>& visit, const glm::dvec3& from = {}) const;
  Aabb bounds() const;

 private:
  static constexpr std::uint32_t kErased = UINT32_MAX;
  struct KeyIndex {
    int key = 0;
    std::uint32_t index = kErased;  // in items_
  };

  std::vector<KeyIndex>::iterator lowerBound(int key);

  Bvh tree_;
  std::vector<Bvh::Item> items_;   // an erased item has an empty box
  std::vector<KeyIndex> indices_;  // sorted by key
  std::size_t treeSize_ = 0;       // the items before this index are in the tree
};

}  // namespace limen::renderer
