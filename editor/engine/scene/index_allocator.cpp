#include "editor/engine/scene/index_allocator.h"

#include "renderer/core/scene.h"

namespace limen::scene {

int IndexAllocator::find(const Id& id) const {
  const auto found = indices_.find(id);
  return found == indices_.end() ? renderer::kNone : found->second;
}

const Id& IndexAllocator::idAt(int index) const {
  static const Id none;
  return index >= 0 && index < std::ssize(ids_) ? ids_[index] : none;
}

int IndexAllocator::take(const Id& id) {
  if (const int known = find(id); known != renderer::kNone) return known;
  if (unused_.empty()) {
    unused_.push_back(static_cast<int>(ids_.size()));
    ids_.emplace_back();
  }
  const int index = unused_.back();
  unused_.pop_back();
  ids_[index] = id;
  return indices_[id] = index;
}

void IndexAllocator::giveBack(const Id& id) {
  const int index = find(id);
  if (index == renderer::kNone) return;
  indices_.erase(id);
  ids_[index].clear();
  unused_.push_back(index);
}

}  // namespace limen::scene
