// A DynamicBvh keyed by Id.
#pragma once

#include "editor/engine/geometry/id_index.h"
#include "editor/engine/geometry/solid.h"
#include "renderer/core/bvh.h"

namespace limen::inline geometry {

class IdBvh {
 public:
  void put(const Id& id, const Aabb& bounds) {
    const int* key = findKey(id);
    if (!key) {
      key = &keyById_.add(id, static_cast<int>(idByKey_.size()));
      idByKey_.push_back(id);
    }
    tree_.put(*key, bounds);
  }

  void erase(const Id& id) {
    if (const int* key = findKey(id)) tree_.erase(*key);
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
  const int* findKey(const Id& id) {
    return keyById_.find(id, [&](int key) { return idByKey_[key] == id; });
  }

  mutable renderer::DynamicBvh tree_;
  std::vector<Id> idByKey_;
  IdIndex<int> keyById_;
};

}  // namespace limen::inline geometry
