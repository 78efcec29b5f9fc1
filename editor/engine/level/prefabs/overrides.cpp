#include "editor/engine/level/prefabs/overrides.h"

#include "editor/engine/level/annotations.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/file_layout.h"

namespace limen::inline level {
namespace {

bool haveSameItems(Kind kind, const Entry& one, const Entry& other) {
  if (kind == Kind::rule) return static_cast<const Rule&>(one).then == static_cast<const Rule&>(other).then;
  return kind != Kind::object ||
         static_cast<const Object&>(one).surfaces() == static_cast<const Object&>(other).surfaces();
}

void copyCustomProperty(const std::string& name, const Entry& from, Entry& to) {
  if (const std::string* text = customValueOf(from, name)) return setCustomValue(to, name, *text);
  std::erase_if(to.properties, [&](const auto& property) { return property.first == name; });
}

/// An entity's properties can only be searched for references if its type is known.
void copyEntityType(Kind kind, const Entry& from, Entry& to) {
  if (kind == Kind::entity) static_cast<Entity&>(to).type = static_cast<const Entity&>(from).type;
}

}  // namespace

std::string overrideKeyOf(const Property& property) { return property.key.substr(0, property.key.find('.')); }

std::vector<std::string> differingKeys(Kind kind, const Entry& one, const Entry& other) {
  std::vector<std::string> keys;
  const auto add = [&](std::string key) {
    if (std::ranges::count(keys, key) == 0) keys.push_back(std::move(key));
  };
  for (const Property& property : propertiesOf(kind)) {
    if (property.get(one) != property.get(other)) add(overrideKeyOf(property));
  }
  if (const auto list = itemListOf(kind); list && !haveSameItems(kind, one, other)) add(list->key);
  for (const auto& [first, second] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    for (const auto& [name, text] : first->properties) {
      const std::string* otherText = customValueOf(*second, name);
      if (!otherText || *otherText != text) add(std::string(kCustomKeyPrefix) + name);
    }
  }
  return keys;
}

void copyKey(Kind kind, const std::string& key, const Entry& from, Entry& to) {
  if (key.starts_with(kCustomKeyPrefix)) return copyCustomProperty(key.substr(kCustomKeyPrefix.size()), from, to);
  if (const auto list = itemListOf(kind); list && key == list->key) {
    if (kind == Kind::rule) static_cast<Rule&>(to).then = static_cast<const Rule&>(from).then;
    if (kind == Kind::object) static_cast<Object&>(to).edit().surfaces = static_cast<const Object&>(from).surfaces();
    return;
  }
  for (const Property& property : propertiesOf(kind)) {
    if (!property.key.starts_with(key) || overrideKeyOf(property) != key) continue;
    const Value value = property.get(from);
    property.set(to, value);
    // Setting a key of a section would add the section again.
    if (property.type == PropertyType::section && !std::get<bool>(value)) return;
  }
}

std::shared_ptr<Entry> withOnlyKey(Kind kind, const std::string& key, const Entry& entry) {
  std::shared_ptr<Entry> only = makeEntry(kind);
  copyEntityType(kind, entry, *only);
  copyKey(kind, key, entry, *only);
  return only;
}

const Override* findOverride(const Group& instance, Kind kind, const Id& member) {
  const auto found = std::ranges::find_if(
      instance.overrides, [&](const Override& one) { return one.values && one.kind == kind && one.member == member; });
  return found == instance.overrides.end() ? nullptr : &*found;
}

void setOverride(Group& instance, Kind kind, const Id& member, const std::string& key, const Entry& from) {
  const Override* old = findOverride(instance, kind, member);
  const std::shared_ptr<Entry> values = old ? cloneEntry(kind, *old->values) : makeEntry(kind);
  copyEntityType(kind, from, *values);
  copyKey(kind, key, from, *values);
  if (!old) std::erase_if(instance.overrides, [&](const Override& one) { return !one.values && one.member == member; });
  Override& changed = old ? instance.overrides[old - instance.overrides.data()]
                          : instance.overrides.emplace_back(Override{member, kind});
  changed.values = values;
  changed.keys.insert(key);
}

void removeOverride(Group& instance, Kind kind, const Id& member, const std::string& key) {
  const Override* old = findOverride(instance, kind, member);
  if (!old || !old->keys.contains(key)) return;
  const auto changed = instance.overrides.begin() + (old - instance.overrides.data());
  const std::shared_ptr<Entry> values = cloneEntry(kind, *changed->values);
  copyKey(kind, key, *makeEntry(kind), *values);
  changed->values = values;
  changed->keys.erase(key);
  if (changed->keys.empty() && annotationsOf(*values).unknownKeys.empty()) instance.overrides.erase(changed);
}

void applyOverride(const Override& one, Entry& member) {
  for (const std::string& key : one.keys) copyKey(one.kind, key, *one.values, member);
}

}  // namespace limen::inline level
