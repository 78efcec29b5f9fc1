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

/// Whether an instance of `prefab` calls the source `name`, as its own member or that of a nested instance.
bool namesSource(const Level& level, const Id& prefab, const Id& name, const SplitMember& split) {
  const Level& contents = contentsOf(level, prefab);
  const Object* object = contents.objects.find(name);
  if (!object) return false;
  if (object->owner.empty()) return prefab == split.prefab && name == split.source;
  return contents.groups.find(object->owner)->prefab == split.prefab && name == object->owner + '/' + split.source;
}

void copyOverrides(const Level& level, Group& instance, const SplitMember& split) {
  for (const Override& one : std::vector(instance.overrides)) {
    if (!one.values || one.kind != Kind::object || !namesSource(level, instance.prefab, one.member, split)) continue;
    const Id piece = one.member.substr(0, one.member.size() - split.source.size()) + split.piece;
    for (const std::string& key : one.keys) {
      if (!split.ownKeys.contains(key)) setOverride(instance, Kind::object, piece, key, *one.values);
    }
    if (!one.keys.contains("vertices")) continue;
    Object unused;
    unused.edit().isSolid = false;
    unused.edit().isVisible = false;
    for (const char* key : {"solid", "visible"}) setOverride(instance, Kind::object, piece, key, unused);
  }
}

}  // namespace

void inheritOverrides(Level& level, const Level& edited, const Ref& source, const Ref& piece) {
  const Entry& sourceCopy = *findEntry(edited, source);
  const Group& instance = *edited.groups.find(sourceCopy.owner);
  SplitMember split{instance.prefab,
                    memberRefOf(edited, instance, source).key,
                    memberRefOf(edited, instance, piece).key,
                    {"shape", "size", "vertices", "surfaces"}};
  for (const std::string& key : differingKeys(Kind::object, sourceCopy, *findEntry(edited, piece)))
    split.ownKeys.insert(key);

  // The piece was made with this instance's values, which the prefab must not take.
  editContents(level, split.prefab, [&](Level& contents) {
    const Object member = *contents.objects.find(split.source);
    contents.objects.edit(split.piece, [&](Object& added) {
      for (const OverriddenKey& overridden : overriddenKeysOf(edited, {source})) {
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
