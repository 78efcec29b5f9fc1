// Finds the boxes that a query reaches without looking at the others.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "renderer/box.h"

namespace limen::render {

/// A bounding volume hierarchy over numbered boxes. Changed ones wait in a list beside it, until settle() finds enough
/// of them to be worth building again.
class BoxTree {
 public:
  void put(int key, const Box& box);
  void erase(int key);
  void settle();

  /// Visits each box that `reaches` accepts, roughly in the order of their distance from a point. It must also accept
  /// every box that encloses such a box.
  void query(const std::function<bool(const Box&)>& reaches, const std::function<void(int)>& visit,
             const glm::dvec3& from = {}) const;

  /// Of all that it holds.
  Box bounds() const;

 private:
  struct Item {
    int key = 0;
    Box box;  // empty once erased
  };
  struct Node {
    Box box;
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t next = 0;  // the node after this one's subtree
  };
  void split(std::size_t first, std::size_t last);
  void refit(std::size_t node, std::size_t item);

  std::vector<Item> items_;
  std::vector<Node> nodes_;
  std::unordered_map<int, std::size_t> placeOf_;
  std::size_t built_ = 0;  // items before this place are in the tree
};

}  // namespace limen::render
