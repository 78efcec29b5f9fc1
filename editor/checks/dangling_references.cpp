// Properties that name a material, a group or a space that the level lacks.
#include "editor/checks/checks.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::checks {
namespace {

/// A material is made, since the name says what was meant. Any other name is dropped.
Fix mending(const Ref& thing, const Property& property, const Ref& missing) {
  if (missing.kind == Kind::material && checkId(missing.key)) {
    return {"Add the Material", [id = missing.key](Level& level) { level.materials.put(Material{{id}}); }};
  }
  if (property.type == PropertyType::ids) {
    return {"Remove the Name", [thing, &property, id = missing.key](Level& level) {
              editEntry(level, thing, [&](Entry& entry) {
                auto ids = std::get<std::vector<Id>>(property.get(entry));
                std::erase(ids, id);
                property.set(entry, ids);
              });
            }};
  }
  return {"Clear the Name", [thing, &property](Level& level) {
            editEntry(level, thing, [&](Entry& entry) { property.set(entry, std::string()); });
          }};
}

std::vector<Id> idsIn(const Value& value) {
  if (const auto* id = std::get_if<Id>(&value)) return {*id};
  const auto* ids = std::get_if<std::vector<Id>>(&value);
  return ids ? *ids : std::vector<Id>();
}

/// `part` is the thing, or one of its actions.
template <class Thing>
void checkNamesOf(const Level& level, const Thing& thing, const Ref& partRef, const Entry& part, Problems& problems) {
  for (const Property& property : propertiesOf(partRef.kind)) {
    // Links have a check of their own.
    if ((property.type != PropertyType::id && property.type != PropertyType::ids) || property.key == "link") continue;
    for (const Id& id : idsIn(property.get(part))) {
      const Ref target{property.names, id};
      if (id.empty() || findEntry(level, target) || !property.applies(part)) continue;
      const std::string named = nameOf(property.names);
      const bool isError = property.names == Kind::material || std::is_same_v<Thing, Rule>;
      std::string predicate = "names the " + named + " " + inQuotes(id);
      if (property.key != named) predicate += " in " + inQuotes(property.key);
      problems.push_back(problemWith(thing, isError ? Severity::error : Severity::warning, "missing-" + named,
                                     predicate + ", which does not exist", mending(partRef, property, target)));
    }
  }
}

}  // namespace

void checkNames(const Level& level, Problems& problems) {
  const auto checkAll = [&](auto table) {
    (level.*table).forEach([&](const auto& thing) { checkNamesOf(level, thing, refOf(thing), thing, problems); });
  };
  forEachMemberTable(checkAll);
  checkAll(&Level::bookmarks);
  checkAll(&Level::rules);
  checkAll(&Level::walks);
  level.rules.forEach([&](const Rule& rule) {
    for (std::size_t index = 0; index < rule.then.size(); ++index) {
      checkNamesOf(level, rule, actionRef(rule.id, index), rule.then[index], problems);
    }
  });
}

}  // namespace limen::checks
