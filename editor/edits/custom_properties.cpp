#include "editor/edits/custom_properties.h"

#include <map>

#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

auto findCustom(Entry& entry, const std::string& name) {
  return std::ranges::find(entry.properties, name, &CustomProperties::value_type::first);
}

void editEach(Level& level, const Selection& entries, const std::function<void(Entry&)>& change) {
  for (const Ref& ref : entries) editEntry(level, ref, change);
}

}  // namespace

std::vector<SharedCustomProperty> customPropertiesOf(const Level& level, const Selection& entries) {
  std::vector<SharedCustomProperty> shared;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> counts;
  for (const Ref& ref : entries) {
    const Entry* entry = findEntry(level, ref);
    if (!entry) continue;
    for (const auto& [name, text] : entry->properties) {
      ++counts[{name, text}];
      if (std::ranges::find(shared, name, &SharedCustomProperty::name) == shared.end()) shared.push_back({name, text});
    }
  }
  for (SharedCustomProperty& custom : shared) {
    if (counts.at({custom.name, *custom.text}) < entries.size()) custom.text.reset();
  }
  return shared;
}

void setCustomProperty(Level& level, const Selection& entries, const std::string& name, const std::string& text) {
  editEach(level, entries, [&](Entry& entry) { setCustomValue(entry, name, text); });
}

Result<> renameCustomProperty(Level& level, const Selection& entries, const std::string& from, const std::string& to) {
  if (from == to) return {};
  if (Result<> valid = checkId(to); !valid) return valid;
  if (std::ranges::count(customPropertiesOf(level, entries), to, &SharedCustomProperty::name) > 0) {
    return fail("There is a custom property named " + inQuotes(to) + " already.");
  }
  if (from.empty()) setCustomProperty(level, entries, to, {});
  editEach(level, entries, [&](Entry& entry) {
    if (const auto found = findCustom(entry, from); found != entry.properties.end()) found->first = to;
  });
  return {};
}

void removeCustomProperty(Level& level, const Selection& entries, const std::string& name) {
  const auto isNamed = [&](const auto& custom) { return custom.first == name; };
  editEach(level, entries, [&](Entry& entry) { std::erase_if(entry.properties, isNamed); });
}

}  // namespace limen::inline edits
