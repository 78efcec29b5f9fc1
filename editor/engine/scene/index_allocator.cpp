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

int IndexAllocator::allocate(const Id& id) {
  if (const int known = find(id); known != renderer::kNone) return known;
  if (freeList_.empty()) {
    freeList_.push_back(static_cast<int>(ids_.size()));
    ids_.emplace_back();
  }
  const int index = freeList_.back();
  freeList_.pop_back();
  ids_[index] = id;
  return indices_[id] = index;
}

void IndexAllocator::release(const Id& id) {
  const int index = find(id);
  if (index == renderer::kNone) return;
  indices_.erase(id);
  ids_[index].clear();
  freeList_.push_back(index);
}

}  // namespace limen::scene
