// Maps ids to small indices, and reuses released ones.
#pragma once

#include <unordered_map>
#include <vector>

#include "editor/engine/level/basic_types.h"

namespace limen::scene {

class IndexAllocator {
 public:
  /// renderer::kNone for an id that has no index.
  int find(const Id& id) const;
  /// Empty for an index that is not in use.
  const Id& idAt(int index) const;
  int allocate(const Id& id);
  void release(const Id& id);
  std::size_t size() const { return ids_.size(); }

 private:
  std::unordered_map<Id, int> indices_;
  std::vector<Id> ids_;
  std::vector<int> freeList_;
};

}  // namespace limen::scene
