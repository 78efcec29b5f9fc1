#include "editor/geometry/bounds_tree.h"

#include <algorithm>

namespace limen {

void BoundsTree::put(const Id& id, const Bounds& bounds) {
  const auto [place, isNew] = indexOf_.try_emplace(id, items_.size());
  if (!isNew && place->second >= built_) {
    items_[place->second].bounds = bounds;
    return;
  }
  if (!isNew) items_[place->second].bounds = {};
  place->second = items_.size();
  items_.push_back({id, bounds});
}

void BoundsTree::erase(const Id& id) {
  const auto place = indexOf_.find(id);
  if (place == indexOf_.end()) return;
  items_[place->second].bounds = {};
  indexOf_.erase(place);
}

void BoundsTree::query(const std::function<bool(const Bounds&)>& reaches,
                       const std::function<void(const Id&)>& visit) const {
  if (items_.size() - built_ > 64 + built_ / 16) build();
  const auto scan = [&](std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) {
      if (!items_[index].bounds.empty() && reaches(items_[index].bounds)) visit(items_[index].id);
    }
  };
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    const bool reached = reaches(node.bounds);
    if (reached && node.next == index + 1) scan(node.first, node.last);
    index = reached ? index + 1 : node.next;
  }
  scan(built_, items_.size());
}

Bounds BoundsTree::bounds() const {
  Bounds all;
  for (const Item& item : items_) all.include(item.bounds);
  return all;
}

void BoundsTree::build() const {
  std::erase_if(items_, [](const Item& item) { return item.bounds.empty(); });
  nodes_.clear();
  built_ = items_.size();
  if (built_ > 0) split(0, built_);
  for (std::size_t index = 0; index < built_; ++index) indexOf_[items_[index].id] = index;
}

void BoundsTree::split(std::size_t first, std::size_t last) const {
  Node node{{}, first, last};
  Bounds centres;
  for (std::size_t index = first; index < last; ++index) {
    node.bounds.include(items_[index].bounds);
    centres.include(items_[index].bounds.centre());
  }
  const std::size_t self = nodes_.size();
  nodes_.push_back(node);
  if (last - first > 8) {
    const glm::dvec3 size = centres.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const std::size_t middle = (first + last) / 2;
    std::ranges::nth_element(items_.data() + first, items_.data() + middle, items_.data() + last, {},
                             [axis](const Item& item) { return item.bounds.low[axis] + item.bounds.high[axis]; });
    split(first, middle);
    split(middle, last);
  }
  nodes_[self].next = nodes_.size();
}

}  // namespace limen
