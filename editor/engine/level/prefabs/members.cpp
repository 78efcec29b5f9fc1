#include "editor/engine/level/prefabs/members.h"

#include "editor/engine/level/annotations.h"
#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/warp.h"

namespace limen::inline level {
namespace {

Id ownerOfCopy(const Level& holder, const Group& instance, const Level& contents, const Entry& member) {
  return member.owner.empty() ? instance.id : copyRefOf(holder, instance, contents, {Kind::group, member.owner}).key;
}

/// A timer that the prefab both starts and waits for runs separately in each instance.
bool isOwnTimer(const Level& contents, const std::string& name) {
  bool isStarted = false;
  bool isWatched = false;
  contents.rules.forEach([&](const Rule& rule) {
    isWatched = isWatched || (rule.when.event == Event::timer && rule.when.timerOrCounter == name);
    for (const Action& action : rule.then)
      isStarted = isStarted || (action.as<TimerAction>() && action.as<TimerAction>()->name == name);
  });
  return isStarted && isWatched;
}

void prefixOwnTimers(const Group& instance, const Level& contents, Rule& rule) {
  const auto prefix = [&](std::string& name) {
    if (isOwnTimer(contents, name)) name.insert(0, instance.id + '/');
  };
  if (rule.when.event == Event::timer) prefix(rule.when.timerOrCounter);
  for (Action& action : rule.then) {
    if (auto* timer = action.as<TimerAction>()) prefix(timer->name);
  }
}

/// What follows nothing in the prefab follows the instance's parent. A body is loose unless it is hinged.
void inheritParent(const Group& instance, Kind kind, SpaceEntry& copy) {
  if (kind == Kind::probe || (kind == Kind::group && !static_cast<Group&>(copy).isInstance())) return;
  if (kind == Kind::object && static_cast<Object&>(copy).body() && !static_cast<Object&>(copy).hinge()) return;
  Id& parent = kind == Kind::group ? static_cast<Group&>(copy).parent : static_cast<PlacedEntry&>(copy).parent;
  if (parent.empty()) parent = instance.parent;
}

}  // namespace

glm::dmat4 matrixOf(const Group& instance) {
  return poseOf(instance.position, instance.rotation) *
         glm::dmat4((instance.isMirrored ? kFlipX : glm::dmat3(1)) * instance.scale);
}

std::vector<const Group*> instancesAround(const Level& holder, const Entry& entry) {
  std::vector<const Group*> instances;
  for (const Entry* inner = &entry; !inner->owner.empty();) {
    const Group* instance = holder.groups.find(inner->owner);
    if (!instance || std::ranges::count(instances, instance) > 0) break;
    inner = instances.emplace_back(instance);
  }
  return instances;
}

Id enclosingInstanceOf(const Level& level, const SpaceEntry& entry) {
  const std::vector<const Group*> groups = ancestorGroups(level, entry);
  const auto found = std::ranges::find_if(groups, &Group::isInstance);
  return found == groups.end() ? Id() : (*found)->id;
}

bool isMemberOf(const Level& holder, const Entry& entry, const Id& instance) {
  return !entry.owner.empty() &&
         (entry.owner == instance || std::ranges::count(instancesAround(holder, entry), instance, &Group::id) > 0);
}

Ref copyRefOf(const Level& holder, const Group& instance, const Level& contents, const Ref& member) {
  const Entry* entry = findEntry(contents, member);
  const Id owner = entry ? ownerOfCopy(holder, instance, contents, *entry) : instance.id;
  const auto isTakenBy = [&](Kind kind, const Id& key) {
    const Entry* other = findEntry(holder, {kind, key});
    return other && other->owner != owner && !isMemberOf(holder, *other, instance.id);
  };
  // Objects and portals share their ids.
  const Kind rival = member.kind == Kind::object ? Kind::portal : Kind::object;
  const bool hasRival = member.kind == Kind::object || member.kind == Kind::portal;
  Ref copy = refIn(instance.space, member.kind, instance.id + '/' + idOf(member));
  while (isTakenBy(copy.kind, copy.key) || (hasRival && isTakenBy(rival, copy.key))) copy.key += '~';
  return copy;
}

Ref memberRefOf(const Level& level, const Group& instance, const Ref& copy) {
  const Id id = idOf(copy);
  Ref member = refIn({}, copy.kind, id.substr(std::min(instance.id.size() + 1, id.size())));
  while (member.key.ends_with('~') && !findEntry(contentsOf(level, instance.prefab), member)) member.key.pop_back();
  return member;
}

std::shared_ptr<Entry> copyOfMember(const Level& level, const Level& holder, const Group& instance,
                                    const Level& contents, Kind kind, const Entry& member) {
  std::shared_ptr<Entry> copy = cloneEntry(kind, member);
  changeReferences(level, kind, *copy, [&](Kind named, Id& key) {
    if (findEntry(contents, {named, key})) key = copyRefOf(holder, instance, contents, {named, key}).key;
  });
  if (kind == Kind::rule) prefixOwnTimers(instance, contents, static_cast<Rule&>(*copy));
  if (const Override* replaced = findOverride(instance, kind, member.id)) applyOverride(*replaced, *copy);
  transformEntry(kind, *copy, matrixOf(instance));
  copy->id = idOf(copyRefOf(holder, instance, contents, refOf(kind, member)));
  copy->owner = ownerOfCopy(holder, instance, contents, member);
  if (copy->annotations.data)
    changeAnnotations(*copy, [](Annotations& annotations) { annotations.own = annotations.trailing = {}; });
  if (kind == Kind::rule) return copy;
  auto& placed = static_cast<SpaceEntry&>(*copy);
  placed.space = instance.space;
  if (placed.group.empty()) placed.group = copy->owner;
  inheritParent(instance, kind, placed);
  if (kind == Kind::object) static_cast<Object&>(placed).shareDataIfEqual(static_cast<const Object&>(member));
  return copy;
}

std::vector<std::pair<Kind, const Entry*>> findMembers(const Level& level, const Id& prefab, const Id& name) {
  const Level& contents = contentsOf(level, prefab);
  std::vector<std::pair<Kind, const Entry*>> members;
  for (const Kind kind : kMemberKinds) {
    if (const Entry* member = findEntry(contents, refIn({}, kind, name))) members.emplace_back(kind, member);
  }
  for (std::size_t slash = name.find('/'); members.empty() && slash != Id::npos; slash = name.find('/', slash + 1)) {
    const Group* nested = contents.groups.find(name.substr(0, slash));
    if (nested && nested->isInstance()) return findMembers(level, nested->prefab, name.substr(slash + 1));
  }
  return members;
}

}  // namespace limen::inline level
