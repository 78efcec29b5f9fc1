// A copy-on-write hash table of entries that keeps their insertion order.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

inline const Id& keyOf(const Entry& entry) { return entry.id; }
inline Id lightKeyOf(const Id& space, const Id& light) { return space + '\x1f' + light; }
/// The space and the light's id. Both are empty for an empty key.
inline std::pair<Id, Id> splitLightKey(const Id& key) {
  const std::size_t separator = key.find('\x1f');
  return {key.substr(0, separator), key.substr(separator + 1)};
}
inline Id keyOf(const Light& light) { return lightKeyOf(light.space, light.id); }

/// Copies share unchanged buckets and entries, so copying is O(1), another thread may read a copy, and a diff costs
/// about as much as the changes. A pointer to an entry stays valid while any table holds that entry.
template <class T>
class Table {
 public:
  std::size_t size() const { return root_ ? root_->size : 0; }
  bool empty() const { return size() == 0; }
  bool contains(const Id& key) const { return slotOf(key) != nullptr; }
  /// Whether one is an unchanged copy of the other. It takes constant time.
  bool isCopyOf(const Table& other) const { return root_ == other.root_; }

  const T* find(const Id& key) const {
    const Slot* slot = slotOf(key);
    return slot ? slot->entry.get() : nullptr;
  }

  /// A sort key that gives the order of inOrder(); -1 for a missing key.
  std::int64_t rank(const Id& key) const {
    const Slot* slot = slotOf(key);
    return slot ? slot->rank : -1;
  }

  /// Appends the entry, or replaces the one with the same key in place.
  void put(T entry) {
    const Id key = keyOf(entry);
    replace(key, std::move(entry));
  }

  /// Puts the entry at the position of `oldKey`. Its own key may differ, but must then be unused.
  void replace(const Id& oldKey, T entry) {
    const std::int64_t oldRank = rank(oldKey);
    erase(oldKey);
    const std::size_t hash = hashOf(keyOf(entry));
    Bucket& bucket = detachBucket(hash);
    bucket.insert(std::ranges::lower_bound(bucket, hash, {}, &Slot::hash),
                  Slot{hash, oldRank < 0 ? root_->nextRank++ : oldRank, std::make_shared<const T>(std::move(entry))});
    ++root_->size;
  }

  /// Calls `change(T&)` on a copy of the entry and stores the copy. Returns whether the key exists.
  template <class Change>
  bool edit(const Id& key, Change&& change) {
    const T* old = find(key);
    if (!old) return false;
    T entry = *old;
    change(entry);
    replace(Id(key), std::move(entry));
    return true;
  }

  void erase(const Id& key) {
    const Slot* slot = slotOf(key);
    if (!slot) return;
    const std::size_t hash = slot->hash;
    const auto index = slot - bucketAt(hash % kBuckets)->data();
    Bucket& bucket = detachBucket(hash);
    bucket.erase(bucket.begin() + index);
    --root_->size;
  }

  std::vector<const T*> inOrder() const {
    std::vector<std::pair<std::int64_t, const T*>> ranked;
    ranked.reserve(size());
    forEachSlot([&](const Slot& slot) { ranked.emplace_back(slot.rank, slot.entry.get()); });
    std::ranges::sort(ranked);
    std::vector<const T*> entries(ranked.size());
    std::ranges::transform(ranked, entries.begin(), [](const auto& pair) { return pair.second; });
    return entries;
  }

  /// Visits every entry in no particular order; faster than inOrder(). The table must not change meanwhile.
  template <class Visit>
  void forEach(Visit&& visit) const {
    forEachSlot([&](const Slot& slot) { visit(*slot.entry); });
  }

  /// Calls `visit(before, after)` for each entry that differs. One is null for an added or removed entry.
  template <class Visit>
  void forEachChangeSince(const Table& before, Visit&& visit) const {
    if (isCopyOf(before)) return;
    for (std::size_t index = 0; index < kBuckets; ++index) {
      const Bucket* oldBucket = before.bucketAt(index);
      const Bucket* newBucket = bucketAt(index);
      if (oldBucket == newBucket) continue;
      // An edit leaves most entries of a bucket at their index, where no search is needed.
      const auto isKept = [&](std::size_t at) {
        return at < oldBucket->size() && at < newBucket->size() && (*oldBucket)[at].entry == (*newBucket)[at].entry;
      };
      for (std::size_t at = 0; at < newBucket->size(); ++at) {
        if (isKept(at)) continue;
        const Slot& slot = (*newBucket)[at];
        const Slot* old = findSameKey(*oldBucket, slot);
        if (old && (old->entry == slot.entry || *old->entry == *slot.entry)) continue;
        visit(old ? old->entry.get() : nullptr, slot.entry.get());
      }
      for (std::size_t at = 0; at < oldBucket->size(); ++at) {
        const Slot& slot = (*oldBucket)[at];
        if (!isKept(at) && !findSameKey(*newBucket, slot)) visit(slot.entry.get(), static_cast<const T*>(nullptr));
      }
    }
  }

 private:
  static constexpr std::size_t kBuckets = 256;

  struct Slot {
    std::size_t hash;
    std::int64_t rank;
    std::shared_ptr<const T> entry;
  };
  using Bucket = std::vector<Slot>;  // sorted by hash
  struct Root {
    std::array<std::shared_ptr<Bucket>, kBuckets> buckets;
    std::size_t size = 0;
    std::int64_t nextRank = 0;
  };

  static std::size_t hashOf(const Id& key) { return std::hash<Id>{}(key); }

  template <class Matches>
  static const Slot* search(const Bucket& bucket, std::size_t hash, Matches&& matches) {
    for (const Slot& slot : std::ranges::equal_range(bucket, hash, {}, &Slot::hash)) {
      if (matches(slot)) return &slot;
    }
    return nullptr;
  }

  static const Slot* findSameKey(const Bucket& bucket, const Slot& wanted) {
    return search(bucket, wanted.hash, [&](const Slot& slot) {
      return slot.entry == wanted.entry || keyOf(*slot.entry) == keyOf(*wanted.entry);
    });
  }

  const Bucket* bucketAt(std::size_t index) const {
    static const Bucket none;
    return root_ && root_->buckets[index] ? root_->buckets[index].get() : &none;
  }

  const Slot* slotOf(const Id& key) const {
    const std::size_t hash = hashOf(key);
    return search(*bucketAt(hash % kBuckets), hash, [&](const Slot& slot) { return keyOf(*slot.entry) == key; });
  }

  template <class Visit>
  void forEachSlot(Visit&& visit) const {
    if (!root_) return;
    for (std::size_t index = 0; index < kBuckets; ++index) {
      for (const Slot& slot : *bucketAt(index)) visit(slot);
    }
  }

  template <class Node>
  static Node& detach(std::shared_ptr<Node>& node) {
    if (node.use_count() != 1) node = node ? std::make_shared<Node>(*node) : std::make_shared<Node>();
    return *node;
  }

  Bucket& detachBucket(std::size_t hash) { return detach(detach(root_).buckets[hash % kBuckets]); }

  std::shared_ptr<Root> root_;
};

}  // namespace limen::inline level
