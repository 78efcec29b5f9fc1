#include "editor/io/yaml/known_keys.h"

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

std::vector<KnownKey> listKeys(Kind kind) {
  std::vector<KnownKey> keys{{kCustomKey}};
  if (kind == Kind::settings) keys.push_back({kVersionKey});
  if (kind == Kind::group) keys.push_back({kOverridesKey});
  for (const Collection& collection : collectionsOf(kind)) keys.push_back({collection.key, nullptr, &collection});
  if (const auto list = itemListOf(kind)) keys.push_back({.name = list->key, .itemKind = list->kind});
  for (const Property& property : propertiesOf(kind)) {
    if (leafKeyOf(property) == property.key) {
      keys.push_back({property.key, &property});
      continue;
    }
    if (keys.back().name != sectionOf(property)) keys.push_back({std::string(sectionOf(property))});
    keys.back().children.push_back({std::string(leafKeyOf(property)), &property});
  }
  return keys;
}

}  // namespace

const std::vector<KnownKey>& keysOf(Kind kind) {
  static const auto tables = [] {
    std::array<std::vector<KnownKey>, kKindCount> all;
    for (std::size_t index = 0; index < all.size(); ++index) all[index] = listKeys(static_cast<Kind>(index));
    return all;
  }();
  return tables[static_cast<std::size_t>(kind)];
}

const YamlPair* findPair(const YamlNode& map, std::string_view key) {
  const YamlPair* merged = nullptr;
  for (const YamlPair& pair : map.pairs()) {
    if (!equalsIgnoreCase(pair.key.text(), key)) continue;
    if (!pair.key.merged) return &pair;
    if (!merged) merged = &pair;
  }
  return merged;
}

}  // namespace limen::io
