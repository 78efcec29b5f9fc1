// The structure of a level file, shared by the reader, the writer and the format reference.
#pragma once

#include <span>
#include <string_view>

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

inline constexpr const char* kVersionKey = "limen";
inline constexpr const char* kCustomKey = "properties";
inline constexpr const char* kOverridesKey = "overrides";
/// In a JSON level, points text editors to the schema.
inline constexpr const char* kSchemaKey = "$schema";

/// A map of entries by id.
struct Collection {
  const char* key;
  Kind kind;
  bool holdsInstances = false;  ///< groups that are instances are saved apart from the others
};

/// The collections that an entry of this kind contains, in saved order.
inline std::span<const Collection> collectionsOf(Kind kind) {
  static constexpr std::array<Collection, 7> kOfLevel{{{"materials", Kind::material},
                                                       {"entity_types", Kind::entityType},
                                                       {"prefabs", Kind::prefab},
                                                       {"spaces", Kind::space},
                                                       {"rules", Kind::rule},
                                                       {"bookmarks", Kind::bookmark},
                                                       {"walks", Kind::walk}}};
  static constexpr std::array<Collection, 9> kOfPrefab{{{"groups", Kind::group},
                                                        {"objects", Kind::object},
                                                        {"portals", Kind::portal},
                                                        {"lights", Kind::light},
                                                        {"probes", Kind::probe},
                                                        {"volumes", Kind::volume},
                                                        {"entities", Kind::entity},
                                                        {"instances", Kind::group, true},
                                                        {"rules", Kind::rule}}};
  if (kind == Kind::settings) return kOfLevel;
  if (kind == Kind::prefab) return kOfPrefab;
  return std::span(kOfPrefab).first(kind == Kind::space ? kOfPrefab.size() - 1 : 0);
}

/// The list of items that an entry of this kind has, if any.
inline std::optional<Collection> itemListOf(Kind kind) {
  if (kind == Kind::rule) return Collection{"then", Kind::action};
  if (kind == Kind::object) return Collection{"surfaces", Kind::surface};
  if (kind == Kind::entityType) return Collection{"fields", Kind::field};
  return kind == Kind::walk ? std::optional(Collection{"trail", Kind::waypoint}) : std::nullopt;
}

/// Calls `visit(items)` with the entry's item list. `AnyEntry` is Entry or const Entry.
template <class AnyEntry, class Visit>
void visitItems(Kind kind, AnyEntry& entry, Visit&& visit) {
  constexpr bool kIsConst = std::is_const_v<AnyEntry>;
  if (kind == Kind::rule) visit(static_cast<std::conditional_t<kIsConst, const Rule, Rule>&>(entry).then);
  if constexpr (kIsConst) {
    if (kind == Kind::object) visit(static_cast<const Object&>(entry).surfaces());
  } else {
    if (kind == Kind::object) visit(static_cast<Object&>(entry).edit().surfaces);
  }
  if (kind == Kind::entityType)
    visit(static_cast<std::conditional_t<kIsConst, const EntityType, EntityType>&>(entry).fields);
  if (kind == Kind::walk) visit(static_cast<std::conditional_t<kIsConst, const Walk, Walk>&>(entry).trail);
}

/// Calls `visit(kind, entry)` for the entry itself, and then for each of its items.
template <class AnyEntry, class Visit>
void visitEntryAndItems(Kind kind, AnyEntry& entry, Visit&& visit) {
  visit(kind, entry);
  const std::optional<Collection> list = itemListOf(kind);
  if (!list) return;
  visitItems(kind, entry, [&, itemKind = list->kind](auto& items) {
    for (AnyEntry& item : items) visit(itemKind, item);
  });
}

/// The level, its spaces and its prefabs are saved in YAML block style, one key per line. Other entries take one line.
inline bool isSavedAsBlock(Kind kind) { return !collectionsOf(kind).empty(); }

/// "body" for both "body.mass" and "body"; empty for a key of the entry itself.
inline std::string_view sectionOf(const Property& property) {
  const std::size_t dot = property.key.find('.');
  if (dot == std::string::npos && property.type != PropertyType::section) return {};
  return std::string_view(property.key).substr(0, dot);
}

/// "mass" for "body.mass".
inline std::string_view leafKeyOf(const Property& property) {
  return std::string_view(property.key).substr(property.key.find('.') + 1);
}

}  // namespace limen::inline level
