// Checks for properties that refer to a missing entry, such as a material, a group or a space.
#include "editor/checks/checks.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::checks {
namespace {

/// A missing material is created. Any other dangling reference is removed.
Fix referenceFix(const Ref& ref, const Property& property, const Ref& missing) {
  if (missing.kind == Kind::material && checkId(missing.key)) {
    return {"Add the Material", [id = missing.key](Level& level) { level.materials.put(Material{{id}}); }};
  }
  if (missing.kind == Kind::prefab || missing.kind == Kind::entityType) return {};
  const bool isList = property.type == PropertyType::ids;
  const auto removeName = [&property, isList, id = missing.key](Entry& entry) {
    Value value = isList ? property.get(entry) : Value(Id());
    if (isList) std::erase(std::get<std::vector<Id>>(value), id);
    property.set(entry, value);
  };
  return {isList ? "Remove the Name" : "Clear the Name", [=](Level& level) { editEntry(level, ref, removeName); }};
}

std::vector<Id> idsIn(const Value& value) {
  if (const auto* id = std::get_if<Id>(&value)) return {*id};
  const auto* ids = std::get_if<std::vector<Id>>(&value);
  return ids ? *ids : std::vector<Id>();
}

/// `item` is the entry itself, or one of its actions.
template <class T>
void checkReferencesOf(const Level& level, const T& entry, const Ref& itemRef, const Entry& item, Problems& problems) {
  for (const Property& property : propertiesOf(itemRef.kind)) {
    // Links have a check of their own.
    if ((property.type != PropertyType::id && property.type != PropertyType::ids) || property.key == "link") continue;
    for (const Id& id : idsIn(property.get(item))) {
      const Ref target = property.type == PropertyType::id ? referenceOf(property, item) : Ref{property.refKind, id};
      if (id.empty() || findEntry(level, target) || !property.applies(item)) continue;
      // The file's own problem is reported, and not each of its entities.
      if (property.refKind == Kind::entityType && !level.settings.entityFileError.empty()) continue;
      const std::string kindName = nameOf(property.refKind);
      const bool isError =
          property.refKind == Kind::material || property.refKind == Kind::prefab || std::is_same_v<T, Rule>;
      std::string detail = "names the " + kindName + " " + inQuotes(id);
      if (property.key != kindName && property.refKind != Kind::entityType) detail += " in " + inQuotes(property.key);
      addProblem(problems, entry, isError ? Severity::error : Severity::warning, "missing-" + kindName,
                 detail + ", which does not exist", referenceFix(itemRef, property, target));
    }
  }
}

}  // namespace

void checkReferences(const Level& level, Problems& problems) {
  const auto checkAll = [&](auto table) {
    (level.*table).forEach([&](const auto& entry) { checkReferencesOf(level, entry, refOf(entry), entry, problems); });
  };
  forEachSpaceEntryTable(checkAll);
  level.objects.forEach([&](const Object& object) {
    std::set<Id> missing;
    for (const SurfaceStyle& surface : object.surfaces()) {
      if (surface.material.empty() || level.materials.contains(surface.material) ||
          !missing.insert(surface.material).second)
        continue;
      addProblem(
          problems, object, Severity::error, "missing-material",
          "has the material " + inQuotes(surface.material) + " in 'surfaces', which does not exist",
          referenceFix(refOf(object), *findProperty(Kind::surface, "material"), {Kind::material, surface.material}));
    }
  });
  checkAll(&Level::bookmarks);
  checkAll(&Level::rules);
  checkAll(&Level::walks);
  level.rules.forEach([&](const Rule& rule) {
    for (std::size_t index = 0; index < rule.then.size(); ++index) {
      checkReferencesOf(level, rule, actionRef(rule.id, index), rule.then[index], problems);
    }
  });
}

}  // namespace limen::checks
