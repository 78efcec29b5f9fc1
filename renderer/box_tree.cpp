#include "renderer/box_tree.h"

#include <algorithm>

namespace limen::render {

void BoxTree::put(int key, const Box& box) {
  if (const auto place = placeOf_.find(key); place != placeOf_.end() && place->second >= built_) {
    items_[place->second].box = box;
    return;
  }
  erase(key);
  placeOf_[key] = items_.size();
  items_.push_back({key, box});
}

void BoxTree::erase(int key) {
  const auto place = placeOf_.find(key);
  if (place == placeOf_.end()) return;
  items_[place->second].box = {};
  if (place->second < built_) refit(0, place->second);
  placeOf_.erase(place);
}

void BoxTree::refit(std::size_t node, std::size_t item) {
  Box box;
  if (nodes_[node].next == node + 1) {
    for (std::size_t index = nodes_[node].first; index < nodes_[node].last; ++index) box.include(items_[index].box);
  } else {
    const std::size_t second = nodes_[node + 1].next;
    refit(item < nodes_[second].first ? node + 1 : second, item);
    box = nodes_[node + 1].box;
    box.include(nodes_[second].box);
  }
  nodes_[node].box = box;
}

void BoxTree::query(const std::function<bool(const Box&)>& reaches, const std::function<void(int)>& visit,
                    const glm::dvec3& from) const {
  const auto scan = [&](std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) {
      if (!items_[index].box.empty() && reaches(items_[index].box)) visit(items_[index].key);
    }
  };
  const auto awayFrom = [&](std::size_t node) {
    const glm::dvec3 away = glm::max(glm::max(nodes_[node].box.low - from, from - nodes_[node].box.high), 0.0);
    return glm::dot(away, away);
  };
  const auto descend = [&](const auto& self, std::size_t index) -> void {
    const Node& node = nodes_[index];
    if (node.box.empty() || !reaches(node.box)) return;
    if (node.next == index + 1) return scan(node.first, node.last);
    std::array halves{index + 1, nodes_[index + 1].next};
    if (awayFrom(halves[1]) < awayFrom(halves[0])) std::swap(halves[0], halves[1]);
    for (const std::size_t half : halves) self(self, half);
  };
  scan(built_, items_.size());
  if (!nodes_.empty()) descend(descend, 0);
}

Box BoxTree::bounds() const {
  Box all = nodes_.empty() ? Box() : nodes_[0].box;
  for (std::size_t index = built_; index < items_.size(); ++index) all.include(items_[index].box);
  return all;
}

void BoxTree::settle() {
  if (items_.size() - built_ <= 32 + built_ / 32) return;
  std::erase_if(items_, [](const Item& item) { return item.box.empty(); });
  nodes_.clear();
  placeOf_.clear();
  built_ = items_.size();
  if (built_ > 0) split(0, built_);
  for (std::size_t index = 0; index < built_; ++index) placeOf_[items_[index].key] = index;
}

void BoxTree::split(std::size_t first, std::size_t last) {
  Node node{{}, first, last};
  Box centres;
  for (std::size_t index = first; index < last; ++index) {
    node.box.include(items_[index].box);
    centres.include(items_[index].box.centre());
  }
  const std::size_t self = nodes_.size();
  nodes_.push_back(node);
  if (last - first > 8) {
    const glm::dvec3 size = centres.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const std::size_t middle = (first + last) / 2;
    std::ranges::nth_element(items_.data() + first, items_.data() + middle, items_.data() + last, {},
                             [axis](const Item& item) { return item.box.low[axis] + item.box.high[axis]; });
    split(first, middle);
    split(middle, last);
  }
  nodes_[self].next = nodes_.size();
}

}  // namespace limen::render
