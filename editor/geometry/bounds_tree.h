// Finds the boxes that a query reaches without looking at the others.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "editor/geometry/solid.h"

namespace limen {

/// A bounding volume hierarchy over named boxes. It is built on the first query; later changes wait in a short
/// list beside it until there are enough of them to be worth building again.
class BoundsTree {
 public:
  void put(const Id& id, const Bounds& bounds);
  void erase(const Id& id);

  /// Visits each box that `reaches` accepts. It must also accept every box that encloses such a box.
  void query(const std::function<bool(const Bounds&)>& reaches, const std::function<void(const Id&)>& visit) const;

  Bounds bounds() const;

 private:
  struct Item {
    Id id;
    Bounds bounds;  // empty once erased
  };
  struct Node {
    Bounds bounds;
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t next = 0;  // the node after this one's subtree
  };
  void build() const;
  void split(std::size_t first, std::size_t last) const;

  mutable std::vector<Item> items_;
  mutable std::vector<Node> nodes_;
  mutable std::unordered_map<Id, std::size_t> indexOf_;
  mutable std::size_t built_ = 0;  // items before this index are in the tree
};

}  // namespace limen
