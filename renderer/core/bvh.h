// Bounding volume hierarchies: they find the boxes that a query reaches without testing the others.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer/core/aabb.h"

namespace limen::renderer {

/// A tree over items that its owner stores, split at the median of the longest axis.
class Bvh {
 public:
  struct Item {
    int key = 0;
    Aabb box;
  };
  /// It must also accept every box that encloses a box that it accepts.
  using Predicate = std::function<bool(const Aabb&)>;

  Bvh() = default;
  /// Reorders the items. The tree refers to them by their new indices.
  explicit Bvh(std::span<Item> items);

  /// Visits the index of each item in the leaves that `reaches` accepts, roughly by their distance from a point.
  void query(const Predicate& reaches, const std::function<void(std::size_t)>& visit,
             const glm::dvec3& from = {}) const;
  /// Updates the boxes above one item.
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

/// A Bvh whose boxes can change. Changed ones are kept in a list until settle() finds enough for a rebuild.
class DynamicBvh {
 public:
  void put(int key, const Aabb& box);
  void erase(int key);
  void settle();

  /// Visits the key of each box that `reaches` accepts, roughly by their distance from a point.
  void query(const Bvh::Predicate& reaches, const std::function<void(int)>& visit, const glm::dvec3& from = {}) const;
  Aabb bounds() const;

 private:
  Bvh tree_;
  std::vector<Bvh::Item> items_;  // an erased one has an empty box
  std::unordered_map<int, std::size_t> placeOf_;
  std::size_t built_ = 0;  // the items before this index are in the tree
};

}  // namespace limen::renderer
