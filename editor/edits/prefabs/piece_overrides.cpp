#include "editor/edits/prefabs/piece_overrides.h"

#include "editor/edits/prefabs/member_edits.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/prefabs/overrides.h"

namespace limen::inline edits {
namespace {

struct SplitMember {
  Id prefab;
  Id source;
  Id piece;
  std::set<std::string> ownKeys;  ///< those that the piece does not take from the source
};

/// The member `name` of `prefab`, if it is the source or a nested instance's copy of it. Otherwise null.
const Object* findSource(const Level& level, const Id& prefab, const Id& name, const SplitMember& split) {
  const Level& contents = contentsOf(level, prefab);
  const Object* object = contents.objects.find(name);
  if (!object) return nullptr;
  const bool isNested = !object->owner.empty();
  const Id& definedIn = isNested ? contents.groups.find(object->owner)->prefab : prefab;
  const Id sourceName = isNested ? object->owner + '/' + split.source : split.source;
  return definedIn == split.prefab && name == sourceName ? object : nullptr;
}

/// An instance cannot lack a member, so overrides make it invisible and not solid, or make it cut nothing.
void turnOff(Group& instance, const Id& member, bool isCut) {
  Object values;
  values.edit().cutTargets.emplace();
  values.edit().isSolid = false;
  values.edit().isVisible = false;
  for (const char* key : isCut ? std::vector{"only"} : std::vector{"solid", "visible"})
    setOverride(instance, Kind::object, member, key, values);
}

void copyOverrides(const Level& level, Group& instance, const SplitMember& split) {
  for (const Override& one : std::vector(instance.overrides)) {
    if (!one.values || one.kind != Kind::object) continue;
    const Object* source = findSource(level, instance.prefab, one.member, split);
    if (!source) continue;
    const Id piece = one.member.substr(0, one.member.size() - split.source.size()) + split.piece;
    for (const std::string& key : one.keys) {
      if (!split.ownKeys.contains(key)) setOverride(instance, Kind::object, piece, key, *one.values);
    }
    // A source with a shape of its own has not been split.
    if (one.keys.contains("vertices")) turnOff(instance, piece, source->cut());
  }
}

}  // namespace

void inheritOverrides(Level& level, const Level& edited, const Ref& source, const Ref& piece) {
  const Entry& sourceCopy = *findEntry(edited, source);
  const Group& instance = *edited.groups.find(sourceCopy.owner);
  SplitMember split{instance.prefab,
                    memberRefOf(edited, instance, source).key,
                    memberRefOf(edited, instance, piece).key,
                    {"shape", "size", "vertices", "body"}};
  for (const std::string& key : differingKeys(Kind::object, sourceCopy, *findEntry(edited, piece)))
    split.ownKeys.insert(key);
  split.ownKeys.erase("surfaces");  // each applies to the faces that lie in its plane

  const std::vector<OverriddenKey> overriddenKeys = overriddenKeysOf(level, {source});
  // The piece was made with this instance's values, which the prefab must not take.
  editContents(level, split.prefab, [&](Level& contents) {
    const Object member = *contents.objects.find(split.source);
    contents.objects.edit(split.piece, [&](Object& added) {
      for (const OverriddenKey& overridden : overriddenKeys) {
        if (!split.ownKeys.contains(overridden.key)) copyKey(Kind::object, overridden.key, member, added);
      }
    });
  });
  const auto updateHolder = [&](Level& holder) {
    editAll(holder.groups, [&](Group& group) {
      if (group.owner.empty()) copyOverrides(edited, group, split);
    });
  };
  updateHolder(level);
  edited.prefabs.forEach([&](const Prefab& prefab) { editContents(level, prefab.id, updateHolder); });
}

}  // namespace limen::inline edits
