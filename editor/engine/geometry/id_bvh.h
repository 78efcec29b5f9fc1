// A DynamicBvh keyed by Id.
#pragma once

#include "editor/engine/geometry/solid.h"
#include "renderer/core/bvh.h"

namespace limen::inline geometry {

class IdBvh {
 public:
  void put(const Id& id, const Aabb& bounds) {
    const auto [key, isNew] = keys_.try_emplace(id, static_cast<int>(ids_.size()));
    if (isNew) ids_.push_back(id);
    tree_.put(key->second, bounds);
  }

  void erase(const Id& id) {
    if (const auto key = keys_.find(id); key != keys_.end()) tree_.erase(key->second);
  }

  /// Visits the id of each box that passes `accepts`, which must also pass any box that encloses such a box.
  void query(const std::function<bool(const Aabb&)>& accepts, const std::function<void(const Id&)>& visit) const {
    tree_.rebuildIfNeeded();
    tree_.query(accepts, [&](int key) { visit(ids_[key]); });
  }

  Aabb bounds() const { return tree_.bounds(); }

 private:
  mutable renderer::DynamicBvh tree_;
  std::vector<Id> ids_;
  std::unordered_map<Id, int> keys_;
};

}  // namespace limen::inline geometry
