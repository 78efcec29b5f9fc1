// Properties that name a material, a group or a space that the level lacks.
#include "editor/checks/checks.h"
#include "editor/level/properties.h"

namespace limen {
namespace {

/// A material is made, since the name says what was meant. Any other name is dropped.
Fix mending(const Ref& thing, const Property& property, const Ref& missing) {
  if (missing.kind == Kind::material && checkId(missing.key)) {
    return {"Add the Material", [id = missing.key](Level& level) { level.materials.put(Material{{id}}); }};
  }
  return {"Clear the Name", [thing, &property](Level& level) {
            editEntry(level, thing, [&](Entry& entry) { property.set(entry, std::string()); });
          }};
}

template <class Thing>
void checkNamesIn(const Level& level, Kind kind, const Table<Thing>& table, Problems& problems) {
  for (const Property& property : propertiesOf(kind)) {
    // Links have a check of their own.
    if (property.type != Type::id || property.names == Kind::portal) continue;
    const std::string named = nameOf(property.names);
    const Severity severity = property.names == Kind::material ? Severity::error : Severity::warning;
    table.forEach([&](const Thing& thing) {
      const Ref target{property.names, std::get<std::string>(property.get(thing))};
      if (target.key.empty() || findEntry(level, target) || !property.applies(thing)) return;
      std::string predicate = "names the " + named + " " + inQuotes(target.key);
      if (property.key != named) predicate += " in " + inQuotes(property.key);
      problems.push_back(problemWith(thing, severity, "missing-" + named, predicate + ", which does not exist",
                                     mending(refOf(thing), property, target)));
    });
  }
}

}  // namespace

void checkNames(const Level& level, Problems& problems) {
  for (const Kind kind : {Kind::group, Kind::object, Kind::portal, Kind::light, Kind::probe, Kind::bookmark}) {
    visitTable(level, kind, [&](const auto& table) { checkNamesIn(level, kind, table, problems); });
  }
}

}  // namespace limen
