// Properties that name a material, a group or a space that the level lacks.
#include "editor/checks/checks.h"
#include "editor/level/properties.h"

namespace limen {
namespace {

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
      problems.push_back(problemWith(thing, severity, "missing-" + named, predicate + ", which does not exist"));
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
