// A DynamicBvh keyed by Id.
#pragma once

#include "editor/engine/geometry/solid.h"
#include "renderer/core/bvh.h"

namespace limen::inline geometry {

class IdBvh {
 public:
  void put(const Id& id, const Aabb& bounds) {
    const auto [key, isNew] = keyById_.try_emplace(id, static_cast<int>(idByKey_.size()));
    if (isNew) idByKey_.push_back(id);
    tree_.put(key->second, bounds);
  }

  void erase(const Id& id) {
    if (const auto key = keyById_.find(id); key != keyById_.end()) tree_.erase(key->second);
  }

  /// Visits the id of each box for which `accepts` is true. It is also called on BVH nodes, so it must be conservative.
  /// Boxes come roughly nearest to `from` first.
  void query(const std::function<bool(const Aabb&)>& accepts, const std::function<void(const Id&)>& visit,
             const glm::dvec3& from = {}) const {
    tree_.rebuildIfNeeded();
    tree_.query(accepts, [&](int key) { visit(idByKey_[key]); }, from);
  }

  Aabb bounds() const { return tree_.bounds(); }

 private:
  mutable renderer::DynamicBvh tree_;
  std::vector<Id> idByKey_;
  std::unordered_map<Id, int> keyById_;
};

}  // namespace limen::inline geometry
