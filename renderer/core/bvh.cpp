#include "renderer/core/bvh.h"

#include <algorithm>
#include <array>

namespace limen::renderer {

Bvh::Bvh(std::span<Item> items) {
  if (!items.empty()) split(items, 0, items.size());
}

void Bvh::split(std::span<Item> items, std::uint32_t first, std::uint32_t last) {
  constexpr std::uint32_t kMaxLeafItems = 8;
  Node node{{}, first, last};
  Aabb centres;
  for (const Item& item : items.subspan(first, last - first)) {
    node.box.include(item.box);
    centres.include(item.box.centre());
  }
  const std::size_t self = nodes_.size();
  nodes_.push_back(node);
  if (last - first > kMaxLeafItems) {
    const glm::dvec3 size = centres.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const std::uint32_t middle = (first + last) / 2;
    std::ranges::nth_element(items.data() + first, items.data() + middle, items.data() + last, {},
                             [axis](const Item& item) { return item.box.min[axis] + item.box.max[axis]; });
    split(items, first, middle);
    split(items, middle, last);
  }
  nodes_[self].next = nodes_.size();
}

void Bvh::refit(std::span<const Item> items, std::size_t item, std::size_t node) {
  Aabb box;
  if (nodes_[node].next == node + 1) {
    for (std::size_t index = nodes_[node].first; index < nodes_[node].last; ++index) box.include(items[index].box);
  } else {
    const std::size_t second = nodes_[node + 1].next;
    refit(items, item, item < nodes_[second].first ? node + 1 : second);
    box = nodes_[node + 1].box;
    box.include(nodes_[second].box);
  }
  nodes_[node].box = box;
}

void Bvh::query(const Predicate& accepts, const std::function<void(std::size_t)>& visit, const glm::dvec3& from) const {
  const auto squaredDistanceTo = [&](std::size_t node) {
    const glm::dvec3 offset = glm::max(glm::max(nodes_[node].box.min - from, from - nodes_[node].box.max), 0.0);
    return glm::dot(offset, offset);
  };
  const auto descend = [&](const auto& self, std::size_t index) -> void {
    const Node& node = nodes_[index];
    if (node.box.empty() || !accepts(node.box)) return;
    if (node.next == index + 1) {
      for (std::size_t item = node.first; item < node.last; ++item) visit(item);
      return;
    }
    std::array<std::size_t, 2> children{index + 1, nodes_[index + 1].next};
    if (squaredDistanceTo(children[1]) < squaredDistanceTo(children[0])) std::swap(children[0], children[1]);
    for (const std::size_t child : children) self(self, child);
  };
  if (!nodes_.empty()) descend(descend, 0);
}

std::vector<DynamicBvh::KeyIndex>::iterator DynamicBvh::lowerBound(int key) {
  return std::ranges::lower_bound(indices_, key, {}, &KeyIndex::key);
}

void DynamicBvh::put(int key, const Aabb& box) {
  auto found = lowerBound(key);
  if (found == indices_.end() || found->key != key) found = indices_.insert(found, {key});
  if (found->index != kErased && found->index >= treeSize_) {
    items_[found->index].box = box;
    return;
  }
  erase(key);
  found->index = items_.size();
  items_.push_back({key, box});
}

void DynamicBvh::erase(int key) {
  const auto found = lowerBound(key);
  if (found == indices_.end() || found->key != key || found->index == kErased) return;
  items_[found->index].box = {};
  if (found->index < treeSize_) tree_.refit(items_, found->index);
  found->index = kErased;
}

void DynamicBvh::query(const Bvh::Predicate& accepts, const std::function<void(int)>& visit,
                       const glm::dvec3& from) const {
  const auto test = [&](std::size_t index) {
    if (!items_[index].box.empty() && accepts(items_[index].box)) visit(items_[index].key);
  };
  for (std::size_t index = treeSize_; index < items_.size(); ++index) test(index);
  tree_.query(accepts, std::cref(test), from);
}

Aabb DynamicBvh::bounds() const {
  Aabb total = tree_.bounds();
  for (std::size_t index = treeSize_; index < items_.size(); ++index) total.include(items_[index].box);
  return total;
}

void DynamicBvh::rebuildIfNeeded() {
  if (items_.size() - treeSize_ <= 32 + treeSize_ / 32) return;
  std::erase_if(items_, [](const Bvh::Item& item) { return item.box.empty(); });
  tree_ = Bvh(items_);
  treeSize_ = items_.size();
  for (KeyIndex& entry : indices_) entry.index = kErased;
  for (std::size_t index = 0; index < treeSize_; ++index) lowerBound(items_[index].key)->index = index;
}

}  // namespace limen::renderer
