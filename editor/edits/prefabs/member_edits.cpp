#include "editor/edits/prefabs/member_edits.h"

#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/prefabs/overrides.h"

namespace limen::inline edits {
namespace {

/// The instances around a copy, innermost first.
using InstanceChain = std::vector<const Group*>;

bool isWithin(const Level& level, const Ref& ref, const Group& instance) {
  const Entry* entry = isMemberKind(ref.kind) ? findEntry(level, ref) : nullptr;
  return entry && isMemberOf(level, *entry, instance.id);
}

void stripTimerPrefixes(Rule& rule, const Id& instance) {
  const auto strip = [&](std::string& name) {
    if (name.starts_with(instance + '/')) name.erase(0, instance.size() + 1);
  };
  if (rule.when.event == Event::timer) strip(rule.when.timerOrCounter);
  for (Action& action : rule.then) {
    if (auto* timer = action.as<TimerAction>()) strip(timer->name);
  }
}

/// A copy in the coordinates of `frame`'s prefab, with ids as `scope`'s prefab has them; without one, as the level
/// does.
std::shared_ptr<Entry> localized(const Level& level, Kind kind, const Entry& copy, const Group& frame,
                                 const Group* scope) {
  std::shared_ptr<Entry> member = cloneEntry(kind, copy);
  transformEntry(kind, *member, glm::inverse(matrixOf(frame)));
  if (isSpaceEntry(kind)) {
    auto& placed = static_cast<SpaceEntry&>(*member);
    placed.space.clear();
    if (placed.group == frame.id) placed.group.clear();
  }
  member->owner.clear();
  if (!scope) return member;
  if (kind == Kind::rule) stripTimerPrefixes(static_cast<Rule&>(*member), scope->id);
  changeReferences(level, kind, *member, [&](Kind named, Id& key) {
    if (!isMemberKind(named) || !exists(level, {named, key})) return;
    key = isWithin(level, {named, key}, *scope) ? memberRefOf(level, *scope, {named, key}).key : Id();
  });
  return member;
}

/// Edits an instance of the chain where it is saved: in the level, or in the prefab of the next one.
void editInstance(Level& level, const Level& edited, const InstanceChain& chain, std::size_t index,
                  const std::function<void(Group&)>& change) {
  if (index + 1 == chain.size()) {
    level.groups.edit(chain[index]->id, change);
    return;
  }
  const Ref member = memberRefOf(edited, *chain[index + 1], refOf(*chain[index]));
  editContents(level, chain[index + 1]->prefab, [&](Level& contents) { contents.groups.edit(member.key, change); });
}

bool isOverriddenBy(const Level& level, const Group& instance, const OverriddenKey& overridden) {
  const Override* found =
      findOverride(instance, overridden.copy.kind, idOf(memberRefOf(level, instance, overridden.copy)));
  return found && found->keys.contains(overridden.key);
}

/// A `depth` of 0 is the prefab of the innermost instance, 1 is that instance's overrides, and so on outward.
void storeAtDepth(Level& level, const Level& edited, const OverriddenKey& stored, const InstanceChain& chain,
                  std::size_t depth) {
  const Kind kind = stored.copy.kind;
  const Group& frame = *chain[std::max<std::size_t>(depth, 1) - 1];
  const Ref member = memberRefOf(edited, frame, stored.copy);
  const std::shared_ptr<Entry> values =
      localized(edited, kind, *findEntry(edited, stored.copy), frame, depth < chain.size() ? chain[depth] : nullptr);
  if (depth == 0) {
    editContents(level, frame.prefab, [&](Level& contents) {
      editEntry(contents, member, [&](Entry& entry) { copyKey(kind, stored.key, *values, entry); });
    });
    return;
  }
  // An override cannot remove a custom property.
  const bool isRemoved =
      stored.key.starts_with(kCustomKeyPrefix) && withOnlyKey(kind, stored.key, *values)->properties.empty();
  editInstance(level, edited, chain, depth - 1, [&](Group& instance) {
    isRemoved ? removeOverride(instance, kind, idOf(member), stored.key)
              : setOverride(instance, kind, idOf(member), stored.key, *values);
  });
}

/// The outermost override, or with `all` every one.
void removeOverrides(Level& level, const Level& before, const OverriddenKey& overridden, bool all) {
  const InstanceChain chain = instancesAround(before, *findEntry(before, overridden.copy));
  for (std::size_t index = chain.size(); index-- > 0;) {
    if (!isOverriddenBy(before, *chain[index], overridden)) continue;
    const Id member = idOf(memberRefOf(before, *chain[index], overridden.copy));
    editInstance(level, before, chain, index,
                 [&](Group& instance) { removeOverride(instance, overridden.copy.kind, member, overridden.key); });
    if (!all) return;
  }
}

}  // namespace

bool refersOutside(const Level& level, Kind kind, const Entry& entry, const Group& instance) {
  return std::ranges::any_of(referencesOf(level, kind, entry), [&](const Ref& ref) {
    if (ref == refOf(instance) && isSpaceEntry(kind)) return false;
    return (isMemberKind(ref.kind) || ref.kind == Kind::space) && exists(level, ref) &&
           ref != Ref{Kind::space, instance.space} && !isWithin(level, ref, instance);
  });
}

std::shared_ptr<Entry> asMember(const Level& level, Kind kind, const Entry& copy, const Group& instance) {
  return localized(level, kind, copy, instance, &instance);
}

void storeMemberKey(Level& level, const Level& edited, const Ref& copy, const std::string& key, EditScope scope) {
  const Entry& entry = *findEntry(edited, copy);
  const InstanceChain chain = instancesAround(edited, entry);
  // Which prefab a nested instance places cannot be overridden.
  std::size_t depth = key != "prefab" && (scope == EditScope::instance || isPerInstanceKey(key)) ? chain.size() : 0;
  for (std::size_t index = depth; index < chain.size(); ++index) {
    if (isOverriddenBy(edited, *chain[index], {copy, key})) depth = index + 1;
  }
  const std::shared_ptr<Entry> value = withOnlyKey(copy.kind, key, entry);
  while (depth < chain.size() && refersOutside(edited, copy.kind, *value, *chain[depth])) ++depth;
  storeAtDepth(level, edited, {copy, key}, chain, depth);
}

void dropIdleOverrides(const Level& level, Group& instance) {
  for (const Override& one : std::vector(instance.overrides)) {
    const Entry* member =
        one.values ? findEntry(contentsOf(level, instance.prefab), refIn({}, one.kind, one.member)) : nullptr;
    for (const std::string& key : member ? one.keys : std::set<std::string>()) {
      if (!isPerInstanceKey(key) && key != "link" && key != "parent" && key != "mounted_on") continue;
      const Property& property = *findProperty(one.kind, key);
      const Value unset = defaultOf(one.kind, property);
      if (property.get(*one.values) == unset && property.get(*member) == unset)
        removeOverride(instance, one.kind, one.member, key);
    }
  }
}

std::vector<OverriddenKey> overriddenKeysOf(const Level& level, const Selection& selection) {
  const std::set<Ref> selected(selection.begin(), selection.end());
  std::set<const Group*> instances;
  for (const Ref& ref : selection) {
    const Entry* entry = isMemberKind(ref.kind) ? findEntry(level, ref) : nullptr;
    if (!entry) continue;
    for (const Group* instance : instancesAround(level, *entry)) instances.insert(instance);
    if (ref.kind == Kind::group) instances.insert(level.groups.find(ref.key));
  }
  std::set<OverriddenKey> keys;
  for (const Group* instance : instances) {
    for (const Override& one : instance->overrides) {
      if (!one.values) continue;
      const Ref copy =
          copyRefOf(level, *instance, contentsOf(level, instance->prefab), refIn({}, one.kind, one.member));
      const Entry* entry = findEntry(level, copy);
      const auto isSelected = [&](const Group* around) { return selected.contains(refOf(*around)); };
      if (!entry || (!selected.contains(copy) && std::ranges::none_of(instancesAround(level, *entry), isSelected)))
        continue;
      for (const std::string& key : one.keys) keys.insert({copy, key});
    }
  }
  return {keys.begin(), keys.end()};
}

Result<> revertOverrides(Level& level, const std::vector<OverriddenKey>& keys) {
  if (keys.empty()) return fail("The selection overrides nothing.");
  const Level before = level;
  for (const OverriddenKey& overridden : keys) removeOverrides(level, before, overridden, false);
  return {};
}

Result<> applyOverridesToPrefab(Level& level, const std::vector<OverriddenKey>& keys) {
  if (keys.empty()) return fail("The selection overrides nothing.");
  const Level before = level;
  bool isAnyApplied = false;
  for (const OverriddenKey& overridden : keys) {
    const Entry& entry = *findEntry(before, overridden.copy);
    const InstanceChain chain = instancesAround(before, entry);
    if (refersOutside(before, overridden.copy.kind, *withOnlyKey(overridden.copy.kind, overridden.key, entry),
                      *chain[0]))
      continue;
    removeOverrides(level, before, overridden, true);
    storeAtDepth(level, before, overridden, chain, 0);
    isAnyApplied = true;
  }
  return isAnyApplied ? Result<>() : fail("A prefab cannot name what is outside it, so that stays an override.");
}

}  // namespace limen::inline edits
