#include "editor/engine/level/prefabs/definitions.h"

#include "editor/engine/level/references.h"

namespace limen::inline level {
namespace {

void collectDefinitionsIn(const Level& level, const Level& holder, std::set<Ref>& used);

void collectDefinition(const Level& level, const Ref& ref, std::set<Ref>& used) {
  if (std::ranges::count(kDefinitionKinds, ref.kind) == 0 || !used.insert(ref).second || ref.kind != Kind::prefab)
    return;
  collectDefinitionsIn(level, contentsOf(level, ref.key), used);
  for (const Kind kind : kDefinitionKinds) {
    forEachEntry(level, kind, [&](const Entry& entry) {
      if (entry.owner == ref.key) collectDefinition(level, {kind, entry.id}, used);
    });
  }
}

void collectDefinitionsIn(const Level& level, const Level& holder, std::set<Ref>& used) {
  for (const Kind kind : kMemberKinds) {
    forEachEntry(holder, kind, [&](const Entry& entry) {
      for (const Ref& ref : referencesOf(level, kind, entry)) collectDefinition(level, ref, used);
    });
  }
}

}  // namespace

void copyUsedDefinitions(const Level& level, Level& fragment) {
  std::set<Ref> used;
  collectDefinitionsIn(level, fragment, used);
  for (const Kind kind : kDefinitionKinds) {
    forEachEntry(fragment, kind, [&](const Entry& entry) { collectDefinition(level, {kind, entry.id}, used); });
  }
  for (const Kind kind : kDefinitionKinds) {
    for (const Entry* entry : entriesOf(level, kind)) {
      if (!used.contains({kind, entry->id})) continue;
      const std::shared_ptr<Entry> copy = cloneEntry(kind, *entry);
      if (!used.contains({Kind::prefab, copy->owner})) copy->owner.clear();
      putEntry(fragment, kind, *copy);
    }
  }
}

Level withRenamedDefinitions(const Level& level, const std::function<Id(const Ref&)>& idFor) {
  const auto rename = [&](Kind kind, Id& id) {
    if ((kind == Kind::material || kind == Kind::prefab) && findEntry(level, {kind, id})) id = idFor({kind, id});
  };
  Level referring = level;
  changeAllReferences(referring, rename);
  Level renamed = referring;
  renamed.materials = {};
  renamed.prefabs = {};
  for (const Kind kind : kDefinitionKinds) {
    for (const Entry* entry : entriesOf(referring, kind)) {
      const std::shared_ptr<Entry> copy = cloneEntry(kind, *entry);
      rename(kind, copy->id);
      rename(Kind::prefab, copy->owner);
      putEntry(renamed, kind, *copy);
    }
  }
  return renamed;
}

void copyOwnEntries(const Level& holder, Level& target, const Id& space) {
  for (const Kind kind : kMemberKinds) {
    for (const Entry* entry : entriesOf(holder, kind)) {
      if (!entry->owner.empty()) continue;
      const std::shared_ptr<Entry> copy = cloneEntry(kind, *entry);
      if (isSpaceEntry(kind)) static_cast<SpaceEntry&>(*copy).space = space;
      changeReferences(holder, kind, *copy, [&](Kind named, Id& key) {
        if (named == Kind::light && holder.lights.contains(key)) key = lightKeyOf(space, splitLightKey(key).second);
      });
      putEntry(target, kind, *copy);
    }
  }
}

}  // namespace limen::inline level
