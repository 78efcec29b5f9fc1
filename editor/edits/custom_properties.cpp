#include "editor/edits/custom_properties.h"

#include <map>

#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

auto findCustom(Entry& entry, const std::string& name) {
  return std::ranges::find(entry.properties, name, &CustomProperties::value_type::first);
}

}  // namespace

std::vector<SharedCustom> customsOf(const Level& level, const Selection& entries) {
  std::vector<SharedCustom> shared;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> holders;
  for (const Ref& ref : entries) {
    const Entry* entry = findEntry(level, ref);
    if (!entry) continue;
    for (const auto& [name, text] : entry->properties) {
      ++holders[{name, text}];
      if (std::ranges::find(shared, name, &SharedCustom::name) == shared.end()) shared.push_back({name, text});
    }
  }
  for (SharedCustom& custom : shared) {
    if (holders.at({custom.name, *custom.text}) < entries.size()) custom.text.reset();
  }
  return shared;
}

void setCustom(Level& level, const Selection& entries, const std::string& name, const std::string& text) {
  for (const Ref& ref : entries) {
    editEntry(level, ref, [&](Entry& entry) {
      if (const auto found = findCustom(entry, name); found != entry.properties.end()) {
        found->second = text;
      } else {
        entry.properties.emplace_back(name, text);
      }
    });
  }
}

Result<> nameCustom(Level& level, const Selection& entries, const std::string& from, const std::string& to) {
  if (from == to) return {};
  if (Result<> sound = checkId(to); !sound) return sound;
  if (std::ranges::count(customsOf(level, entries), to, &SharedCustom::name) > 0) {
    return fail("There is a custom property named " + inQuotes(to) + " already.");
  }
  if (from.empty()) setCustom(level, entries, to, {});
  for (const Ref& ref : entries) {
    editEntry(level, ref, [&](Entry& entry) {
      if (const auto found = findCustom(entry, from); found != entry.properties.end()) found->first = to;
    });
  }
  return {};
}

void removeCustom(Level& level, const Selection& entries, const std::string& name) {
  for (const Ref& ref : entries) {
    editEntry(level, ref, [&](Entry& entry) {
      std::erase_if(entry.properties, [&](const auto& custom) { return custom.first == name; });
    });
  }
}

}  // namespace limen::inline edits
