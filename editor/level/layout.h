// Where a level's entries stand in its file, which reading, writing and the format reference agree on.
#pragma once

#include <span>
#include <string_view>

#include "editor/level/properties.h"

namespace limen {

inline constexpr const char* kVersionKey = "limen";
inline constexpr const char* kCustomKey = "properties";
/// Tells a text editor where the schema of a level in JSON is.
inline constexpr const char* kSchemaKey = "$schema";

/// A map of entries by id.
struct Collection {
  const char* key;
  Kind kind;
};

/// Those that an entry of this kind holds, in the order in which they are saved.
inline std::span<const Collection> collectionsOf(Kind kind) {
  static constexpr std::array<Collection, 3> kOfLevel{
      {{"materials", Kind::material}, {"spaces", Kind::space}, {"bookmarks", Kind::bookmark}}};
  static constexpr std::array<Collection, 5> kOfSpace{{{"groups", Kind::group},
                                                       {"objects", Kind::object},
                                                       {"portals", Kind::portal},
                                                       {"lights", Kind::light},
                                                       {"probes", Kind::probe}}};
  if (kind == Kind::settings) return kOfLevel;
  return kind == Kind::space ? kOfSpace : std::span<const Collection>();
}

/// The level and its spaces are saved a key to a line; everything else takes one line.
inline bool isSavedAsBlock(Kind kind) { return !collectionsOf(kind).empty(); }

/// "body" for both "body.mass" and "body"; empty for a key of the entry itself.
inline std::string_view sectionOf(const Property& property) {
  const std::size_t dot = property.key.find('.');
  if (dot == std::string::npos && property.type != Type::section) return {};
  return std::string_view(property.key).substr(0, dot);
}

/// "mass" for "body.mass".
inline std::string_view leafOf(const Property& property) {
  return std::string_view(property.key).substr(property.key.find('.') + 1);
}

}  // namespace limen
