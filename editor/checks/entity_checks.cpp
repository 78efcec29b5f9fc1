// Checks entities' values against their types.
#include "editor/checks/checks.h"
#include "editor/edits/custom_properties.h"
#include "editor/engine/level/entity_values.h"

namespace limen::checks {
namespace {

/// An imported map may give several entities one `targetname`, and only the first has it as its id.
std::set<std::string> targetNamesIn(const Level& level) {
  std::set<std::string> names;
  for (const Kind kind : kSpaceEntryKinds) {
    forEachEntry(level, kind, [&](const Entry& entry) {
      if (const std::string* name = customValueOf(entry, "targetname")) names.insert(*name);
    });
  }
  return names;
}

void checkEntity(const Level& level, const Entity& entity, const std::set<std::string>& targetNames,
                 Problems& problems) {
  const std::span<const EntityField> fields = fieldsOf(level, entity);
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), &EntityField::name);
  for (const auto& [name, text] : entity.properties) {
    const Fix reset{"Use the Default",
                    [ref = refOf(entity), key = name](Level& fixed) { removeCustomProperty(fixed, {ref}, key); }};
    const auto field = std::ranges::find(fields, name, &EntityField::name);
    if (field == fields.end()) {
      // Other keys are allowed, so only one that looks misspelt is reported.
      if (const std::string suggestion = didYouMean(name, names); !suggestion.empty())
        addWarning(problems, entity, "unknown-field",
                   "has the property " + inQuotes(name) + ", which its type does not define" + suggestion);
    } else if (const Result<Value> value = parseFieldValue(*field, text); !value) {
      addProblem(problems, entity, Severity::error, "invalid-value", "has an invalid value: " + value.error().cause,
                 reset);
    } else if (field->type == FieldType::reference && !text.empty() && !findEntityTarget(level, text) &&
               !targetNames.contains(text)) {
      addWarning(problems, entity, "missing-target",
                 "names " + inQuotes(text) + " in " + inQuotes(name) + ", which does not exist", reset);
    }
  }
}

}  // namespace

void checkEntities(const Level& level, Problems& problems) {
  if (level.entities.empty()) return;
  const std::set<std::string> targetNames = targetNamesIn(level);
  level.entities.forEach([&](const Entity& entity) { checkEntity(level, entity, targetNames, problems); });
}

}  // namespace limen::checks
