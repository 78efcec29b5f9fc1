#include "editor/engine/level/references.h"

#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/file_layout.h"

namespace limen::inline level {
namespace {

/// Simple, but too slow for the kinds that a level has thousands of.
void changeReferencesByTable(Kind kind, Entry& entry, const ReferenceChange& change) {
  visitEntryAndItems(kind, entry, [&](Kind itemKind, Entry& item) {
    for (const Property& property : propertiesOf(itemKind)) {
      if (property.type != PropertyType::id) continue;
      const Id before = referenceOf(property, item).key;
      Id after = before;
      if (!before.empty()) change(property.refKind, after);
      if (after != before) setReference(property, item, after);
    }
  });
}

void changeFieldReferences(const Level& level, Entity& entity, const ReferenceChange& change) {
  for (const EntityField& field : fieldsOf(level, entity)) {
    const std::string* text = field.type == FieldType::reference ? customValueOf(entity, field.name) : nullptr;
    if (!text || text->empty()) continue;
    for (const Kind kind : kEntityTargetKinds) {
      Id id = *text;
      change(kind, id);
      if (id == *text) continue;
      setCustomValue(entity, field.name, id);
      break;
    }
  }
}

void changeSpaceEntryReferences(const Level& level, Kind kind, SpaceEntry& entry, const ReferenceChange& change) {
  const auto changeOne = [&](Kind named, Id& id) {
    if (!id.empty()) change(named, id);
  };
  const auto changeList = [&](std::optional<std::vector<Id>>& objects) {
    if (!objects) return;
    for (Id& id : *objects) changeOne(Kind::object, id);
    std::erase(*objects, Id());
  };
  changeOne(Kind::group, entry.group);
  if (kind != Kind::group) changeOne(Kind::object, static_cast<PlacedEntry&>(entry).parent);
  if (kind == Kind::object) {
    auto& object = static_cast<Object&>(entry);
    ObjectData data = object.data();
    forEachMaterial(data, [&](Id& material) { changeOne(Kind::material, material); });
    changeList(data.cutTargets);
    if (data != object.data()) object.edit() = std::move(data);
  } else if (kind == Kind::portal) {
    auto& portal = static_cast<Portal&>(entry);
    changeOne(Kind::portal, portal.link);
    changeOne(Kind::material, portal.frameMaterial);
    const bool hadHost = portal.mountedOn && !portal.mountedOn->empty();
    changeList(portal.mountedOn);
    if (hadHost && portal.mountedOn->empty()) portal.mountedOn.reset();
  } else if (kind == Kind::entity) {
    changeFieldReferences(level, static_cast<Entity&>(entry), change);
    changeOne(Kind::entityType, static_cast<Entity&>(entry).type);
  } else if (kind == Kind::group) {
    auto& group = static_cast<Group&>(entry);
    changeOne(Kind::prefab, group.prefab);
    changeOne(Kind::object, group.parent);
    for (Override& one : group.overrides) {
      if (!one.values) continue;
      const std::shared_ptr<Entry> values = cloneEntry(one.kind, *one.values);
      changeReferences(level, one.kind, *values, change);
      one.values = values;
    }
  }
}

}  // namespace

void changeReferences(const Level& level, Kind kind, Entry& entry, const ReferenceChange& change) {
  if (isSpaceEntry(kind)) return changeSpaceEntryReferences(level, kind, static_cast<SpaceEntry&>(entry), change);
  changeReferencesByTable(kind, entry, change);
}

std::vector<Ref> referencesOf(const Level& level, Kind kind, const Entry& entry) {
  std::vector<Ref> refs;
  changeReferences(level, kind, *cloneEntry(kind, entry),
                   [&](Kind named, const Id& key) { refs.push_back({named, key}); });
  return refs;
}

void changeAllReferences(Level& level, const ReferenceChange& change) {
  const Level before = level;
  const auto changeTable = [&](auto table) {
    (before.*table).forEach([&](const auto& entry) {
      auto changed = entry;
      changeReferences(before, refOf(entry).kind, changed, change);
      if (changed != entry) (level.*table).put(std::move(changed));
    });
  };
  forEachSpaceEntryTable(changeTable);
  changeTable(&Level::rules);
  changeTable(&Level::walks);
  changeTable(&Level::bookmarks);
  before.prefabs.forEach([&](const Prefab& prefab) {
    const auto changeOutside = [&](Kind kind, Id& key) {
      if (!findEntry(contentsOf(before, prefab.id), {kind, key})) change(kind, key);
    };
    editContents(level, prefab.id, [&](Level& contents) { changeAllReferences(contents, changeOutside); });
  });
}

const Level& contentsOf(const Level& level, const Id& prefab) {
  static const Level none;
  const Prefab* found = level.prefabs.find(prefab);
  return found && found->contents ? *found->contents : none;
}

void editContents(Level& level, const Id& prefab, const std::function<void(Level&)>& change) {
  Level contents = contentsOf(level, prefab);
  contents.entityTypes = level.entityTypes;
  change(contents);
  contents.entityTypes = {};
  if (changesBetween(contentsOf(level, prefab), contents).empty()) return;
  level.prefabs.edit(prefab, [&](Prefab& changed) { changed.contents = std::make_shared<const Level>(contents); });
}

}  // namespace limen::inline level
