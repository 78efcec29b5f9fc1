// A BoxTree whose boxes have names.
#pragma once

#include "editor/geometry/solid.h"
#include "renderer/bvh.h"

namespace limen {

class BoundsTree {
 public:
  void put(const Id& id, const Bounds& bounds) {
    const auto [key, isNew] = keys_.try_emplace(id, static_cast<int>(ids_.size()));
    if (isNew) ids_.push_back(id);
    tree_.put(key->second, bounds);
  }

  void erase(const Id& id) {
    if (const auto key = keys_.find(id); key != keys_.end()) tree_.erase(key->second);
  }

  /// Visits each box that `reaches` accepts. It must also accept every box that encloses such a box.
  void query(const std::function<bool(const Bounds&)>& reaches, const std::function<void(const Id&)>& visit) const {
    tree_.settle();
    tree_.query(reaches, [&](int key) { visit(ids_[key]); });
  }

  Bounds bounds() const { return tree_.bounds(); }

 private:
  mutable render::BoxTree tree_;
  std::vector<Id> ids_;
  std::unordered_map<Id, int> keys_;
};

}  // namespace limen
