// A hash index of items that are stored elsewhere.
#pragma once

#include <unordered_map>

#include "editor/engine/level/basic_types.h"

namespace limen::inline geometry {

/// Maps an id to where its item is stored. It keeps only the id's hash, which takes a third of the memory of a map
/// keyed by id. So each lookup is given `isMatch(location)`, which says whether the item there is the wanted one.
template <class Location>
class IdIndex {
 public:
  Location& add(const Id& id, const Location& location) { return locations_.emplace(hashOf(id), location)->second; }

  /// Null if there is none.
  template <class IsMatch>
  Location* find(const Id& id, const IsMatch& isMatch) {
    const auto found = search(id, isMatch);
    return found == locations_.end() ? nullptr : &found->second;
  }

  template <class IsMatch>
  void erase(const Id& id, const IsMatch& isMatch) {
    if (const auto found = search(id, isMatch); found != locations_.end()) locations_.erase(found);
  }

 private:
  static std::size_t hashOf(const Id& id) { return std::hash<Id>{}(id); }

  template <class IsMatch>
  auto search(const Id& id, const IsMatch& isMatch) {
    for (auto [candidate, end] = locations_.equal_range(hashOf(id)); candidate != end; ++candidate) {
      if (isMatch(candidate->second)) return candidate;
    }
    return locations_.end();
  }

  std::unordered_multimap<std::size_t, Location> locations_;
};

}  // namespace limen::inline geometry
