// Gives ids small numbers, and reuses those that were given back.
#pragma once

#include <unordered_map>
#include <vector>

#include "editor/engine/level/basic_types.h"

namespace limen::scene {

class IndexAllocator {
 public:
  /// render::kNone for an id that has no number.
  int find(const Id& id) const;
  /// Empty for a number that is not in use.
  const Id& idAt(int index) const;
  int take(const Id& id);
  void giveBack(const Id& id);
  std::size_t size() const { return ids_.size(); }

 private:
  std::unordered_map<Id, int> indices_;
  std::vector<Id> ids_;
  std::vector<int> unused_;
};

}  // namespace limen::scene
