// Things of one kind, found by key and kept in the order in which they were added.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

inline const Id& keyOf(const Entry& entry) { return entry.id; }
inline Id keyOf(const Light& light) { return light.space + '\x1f' + light.id; }

/// Copies share whatever neither has changed. So a copy costs nothing, another thread may read one, and
/// comparing two costs about as much as their difference. A pointer to a thing lasts while some table holds it.
template <class T>
class Table {
 public:
  std::size_t size() const { return root_ ? root_->size : 0; }
  bool empty() const { return size() == 0; }
  bool contains(const Id& key) const { return slotOf(key) != nullptr; }

  const T* find(const Id& key) const {
    const Slot* slot = slotOf(key);
    return slot ? slot->thing.get() : nullptr;
  }

  /// A number that sorts things as inOrder() does; -1 for a missing key.
  std::int64_t rank(const Id& key) const {
    const Slot* slot = slotOf(key);
    return slot ? slot->rank : -1;
  }

  /// Adds the thing at the end, or replaces the one with its key in place.
  void put(T thing) {
    const Id key = keyOf(thing);
    replace(key, std::move(thing));
  }

  /// Puts the thing where `oldKey` stood, though its own key may be another, unused one.
  void replace(const Id& oldKey, T thing) {
    const std::int64_t oldRank = rank(oldKey);
    erase(oldKey);
    const std::size_t hash = hashOf(keyOf(thing));
    Bucket& bucket = ownBucket(hash);
    bucket.insert(std::ranges::lower_bound(bucket, hash, {}, &Slot::hash),
                  Slot{hash, oldRank < 0 ? root_->nextRank++ : oldRank, std::make_shared<const T>(std::move(thing))});
    ++root_->size;
  }

  /// Calls `change(T&)` on a copy of the thing and stores that. Returns whether the key was there.
  template <class Change>
  bool edit(const Id& key, Change&& change) {
    const T* old = find(key);
    if (!old) return false;
    T thing = *old;
    change(thing);
    replace(Id(key), std::move(thing));
    return true;
  }

  void erase(const Id& key) {
    const Slot* slot = slotOf(key);
    if (!slot) return;
    const std::size_t hash = slot->hash;
    const auto index = slot - bucketAt(hash % kBuckets)->data();
    Bucket& bucket = ownBucket(hash);
    bucket.erase(bucket.begin() + index);
    --root_->size;
  }

  std::vector<const T*> inOrder() const {
    std::vector<std::pair<std::int64_t, const T*>> ranked;
    ranked.reserve(size());
    forEachSlot([&](const Slot& slot) { ranked.emplace_back(slot.rank, slot.thing.get()); });
    std::ranges::sort(ranked);
    std::vector<const T*> things(ranked.size());
    std::ranges::transform(ranked, things.begin(), [](const auto& pair) { return pair.second; });
    return things;
  }

  /// Visits every thing in no particular order, which is quicker. The table must not change meanwhile.
  template <class Visit>
  void forEach(Visit&& visit) const {
    forEachSlot([&](const Slot& slot) { visit(*slot.thing); });
  }

  /// Calls `visit(before, after)` for each thing that differs; one of them is null where it was added or removed.
  template <class Visit>
  void forEachChangeSince(const Table& before, Visit&& visit) const {
    if (root_ == before.root_) return;
    for (std::size_t index = 0; index < kBuckets; ++index) {
      const Bucket* then = before.bucketAt(index);
      const Bucket* now = bucketAt(index);
      if (then == now) continue;
      for (const Slot& slot : *now) {
        const Slot* old = match(*then, slot);
        if (old && (old->thing == slot.thing || *old->thing == *slot.thing)) continue;
        visit(old ? old->thing.get() : nullptr, slot.thing.get());
      }
      for (const Slot& slot : *then) {
        if (!match(*now, slot)) visit(slot.thing.get(), static_cast<const T*>(nullptr));
      }
    }
  }

 private:
  static constexpr std::size_t kBuckets = 256;

  struct Slot {
    std::size_t hash;
    std::int64_t rank;
    std::shared_ptr<const T> thing;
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

  static const Slot* match(const Bucket& bucket, const Slot& wanted) {
    return search(bucket, wanted.hash, [&](const Slot& slot) {
      return slot.thing == wanted.thing || keyOf(*slot.thing) == keyOf(*wanted.thing);
    });
  }

  const Bucket* bucketAt(std::size_t index) const {
    static const Bucket none;
    return root_ && root_->buckets[index] ? root_->buckets[index].get() : &none;
  }

  const Slot* slotOf(const Id& key) const {
    const std::size_t hash = hashOf(key);
    return search(*bucketAt(hash % kBuckets), hash, [&](const Slot& slot) { return keyOf(*slot.thing) == key; });
  }

  template <class Visit>
  void forEachSlot(Visit&& visit) const {
    if (!root_) return;
    for (std::size_t index = 0; index < kBuckets; ++index) {
      for (const Slot& slot : *bucketAt(index)) visit(slot);
    }
  }

  template <class Part>
  static Part& own(std::shared_ptr<Part>& part) {
    if (part.use_count() != 1) part = part ? std::make_shared<Part>(*part) : std::make_shared<Part>();
    return *part;
  }

  Bucket& ownBucket(std::size_t hash) { return own(own(root_).buckets[hash % kBuckets]); }

  std::shared_ptr<Root> root_;
};

}  // namespace limen::inline level
