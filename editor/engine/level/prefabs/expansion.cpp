#include "editor/engine/level/prefabs/expansion.h"

#include <unordered_set>

#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

/// Not those that are copies of members.
std::vector<const Group*> ownInstancesOf(const Level& holder) {
  std::vector<const Group*> groups = holder.groups.inOrder();
  std::erase_if(groups, [](const Group* group) { return !group->isInstance() || !group->owner.empty(); });
  return groups;
}

/// Sorts the prefabs by a depth-first search, and counts what they would expand to.
class PrefabSorter {
 public:
  explicit PrefabSorter(const Level& level) : level_(level) {}

  Result<std::vector<Id>> sort() && {
    for (const Prefab* prefab : level_.prefabs.inOrder()) {
      if (const Result<Size> size = sizeOf(prefab->id); !size) return tl::unexpected(size.error());
    }
    return measure(level_, {}).map([&](const Size& /*size*/) { return std::move(order_); });
  }

 private:
  struct Size {
    std::size_t entries = 0;
    int depth = 0;
  };

  Result<Size> sizeOf(const Id& prefab) {
    if (const auto known = sizes_.find(prefab); known != sizes_.end()) return known->second;
    open_.push_back(prefab);
    const Result<Size> size = measure(contentsOf(level_, prefab), prefab);
    open_.pop_back();
    if (size && level_.prefabs.contains(prefab)) order_.push_back(prefab);
    return size.map([&](const Size& found) { return sizes_[prefab] = found; });
  }

  Result<Size> measure(const Level& holder, const Id& prefab) {
    Size size{entryCountOf(holder)};
    for (const Kind kind : kMemberKinds)
      forEachEntry(holder, kind, [&](const Entry& entry) { size.entries -= entry.owner.empty() ? 0 : 1; });
    for (const Group* instance : ownInstancesOf(holder)) {
      const auto refuse = [&](const std::string& cause) {
        return tl::unexpected(Failure{.cause = cause, .id = instance->id, .key = prefab});
      };
      if (std::ranges::count(open_, instance->prefab) > 0)
        return refuse("the prefab " + inQuotes(instance->prefab) + " contains itself, through the instance " +
                      inQuotes(instance->id));
      Result<Size> inner = std::ssize(open_) > kMaxPrefabDepth ? Size{0, kMaxPrefabDepth} : sizeOf(instance->prefab);
      if (!inner) return inner;
      size = {size.entries + inner->entries, std::max(size.depth, inner->depth + 1)};
      if (size.depth > kMaxPrefabDepth)
        return refuse("the instance " + inQuotes(instance->id) + " nests prefabs deeper than the limit of " +
                      std::to_string(kMaxPrefabDepth));
      // The prefabs are kept expanded too, so together they have a limit of their own.
      if (!prefab.empty()) copiesInPrefabs_ += inner->entries;
      if (std::max(size.entries, copiesInPrefabs_) > kMaxEntries)
        return refuse("the instance " + inQuotes(instance->id) + " expands past the limit of " +
                      std::to_string(kMaxEntries) + " entries");
    }
    return size;
  }

  const Level& level_;
  std::unordered_map<Id, Size> sizes_;
  std::vector<Id> open_;
  std::vector<Id> order_;
  std::size_t copiesInPrefabs_ = 0;
};

class Expander {
 public:
  Expander(const Level& level, const Level& before) : level_(level), before_(before) {}

  /// `old` is the holder as it was last expanded.
  void expand(Level& holder, const Level& old) {
    const Level start = holder;
    std::vector<const Group*> remade;
    std::unordered_set<Id> stale;  // the instances whose copies are all made again, or erased
    for (const Group* instance : ownInstancesOf(start)) {
      const Group* was = old.groups.find(instance->id);
      const bool isSame = was && haveSamePlacement(*was, *instance) && was->overrides == instance->overrides;
      if (isSame && updateCopies(holder, *instance)) continue;
      remade.push_back(instance);
      stale.insert(instance->id);
    }
    for (const Group* was : ownInstancesOf(old)) {
      if (const Group* now = start.groups.find(was->id); !now || !now->isInstance()) stale.insert(was->id);
    }
    if (stale.empty()) return;
    std::set<Ref> leftOver = copiesIn(start, old, std::move(stale));
    for (const Group* instance : remade) makeCopies(holder, *instance, leftOver);
    for (const Ref& ref : leftOver) eraseEntry(holder, ref);
  }

 private:
  struct PrefabChanges {
    Changes members;
    bool needsAllCopies = false;  ///< a member has come or gone, or a rule has changed, so names may mean other things
  };

  static bool overridesInstance(const Override& one) { return one.values && one.kind == Kind::group; }

  static std::set<Ref> copiesIn(const Level& holder, const Level& old, std::unordered_set<Id> instances) {
    for (const Level* version : {&holder, &old}) {
      version->groups.forEach([&](const Group& group) {
        const auto isListed = [&](const Group* outer) { return instances.contains(outer->id); };
        if (group.isInstance() && std::ranges::any_of(instancesAround(*version, group), isListed))
          instances.insert(group.id);
      });
    }
    std::set<Ref> copies;
    for (const Kind kind : kMemberKinds) {
      forEachEntry(holder, kind, [&](const Entry& entry) {
        if (!entry.owner.empty() && instances.contains(entry.owner)) copies.insert(refOf(kind, entry));
      });
    }
    return copies;
  }

  const PrefabChanges& changesOf(const Id& prefab) {
    const auto [found, isNew] = changes_.try_emplace(prefab);
    if (!isNew) return found->second;
    const Level& old = contentsOf(before_, prefab);
    const Level& now = contentsOf(level_, prefab);
    found->second.members = changesBetween(old, now);
    found->second.needsAllCopies = std::ranges::any_of(found->second.members, [&](const Ref& ref) {
      return ref.kind == Kind::rule || !findEntry(old, ref) || !findEntry(now, ref) ||
             findEntry(old, ref)->owner != findEntry(now, ref)->owner;
    });
    return found->second;
  }

  /// Returns false if that is not enough.
  bool updateCopies(Level& holder, const Group& instance) {
    const PrefabChanges& changes = changesOf(instance.prefab);
    if (changes.members.empty()) return true;
    if (changes.needsAllCopies || std::ranges::any_of(instance.overrides, overridesInstance)) return false;
    const Level& contents = contentsOf(level_, instance.prefab);
    for (const Ref& ref : changes.members)
      putEntry(holder, ref.kind,
               *copyOfMember(level_, holder, instance, contents, ref.kind, *findEntry(contents, ref)));
    return true;
  }

  /// An override that moves a nested instance moves that instance's members too.
  Level contentsFor(const Group& instance) const {
    const Level& original = contentsOf(level_, instance.prefab);
    Level contents = original;
    for (const Override& one : instance.overrides) {
      if (overridesInstance(one)) contents.groups.edit(one.member, [&](Group& nested) { applyOverride(one, nested); });
    }
    if (std::ranges::any_of(instance.overrides, overridesInstance)) Expander(level_, level_).expand(contents, original);
    return contents;
  }

  void makeCopies(Level& holder, const Group& instance, std::set<Ref>& leftOver) {
    const Level contents = contentsFor(instance);
    for (const Kind kind : kMemberKinds) {
      for (const Entry* member : entriesOf(contents, kind)) {
        const std::shared_ptr<Entry> copy = copyOfMember(level_, holder, instance, contents, kind, *member);
        if (!leftOver.empty()) leftOver.erase(refOf(kind, *copy));
        putEntry(holder, kind, *copy);
      }
    }
  }

  const Level& level_;
  const Level& before_;
  std::unordered_map<Id, PrefabChanges> changes_;
};

}  // namespace

Result<std::vector<Id>> orderPrefabs(const Level& level) { return PrefabSorter(level).sort(); }

bool haveSamePlacement(const Group& one, const Group& other) {
  return one.prefab == other.prefab && one.space == other.space && one.position == other.position &&
         one.rotation == other.rotation && one.scale == other.scale && one.isMirrored == other.isMirrored &&
         one.parent == other.parent;
}

Result<> expandInstances(Level& level, const Level& before) {
  if (level.prefabs.empty() && before.prefabs.empty()) return {};
  return orderPrefabs(level).map([&](const std::vector<Id>& order) {
    Expander expander(level, before);
    for (const Id& prefab : order)
      editContents(level, prefab, [&](Level& contents) { expander.expand(contents, contentsOf(before, prefab)); });
    expander.expand(level, before);
    resolveLightSpaces(level);
  });
}

Level withoutMembers(const Level& holder) {
  Level own = holder;
  for (const Kind kind : kMemberKinds) {
    forEachEntry(holder, kind, [&](const Entry& entry) {
      if (!entry.owner.empty()) eraseEntry(own, refOf(kind, entry));
    });
  }
  return own;
}

}  // namespace limen::inline level
