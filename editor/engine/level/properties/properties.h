// The table of properties. It drives reading, writing, the Properties dock and the format reference.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// Of an id, or any other key of a file.
inline constexpr std::size_t kMaxKeyBytes = 200;

enum class PropertyType {
  flag,      ///< bool
  integer,   ///< double, without a fraction
  number,    ///< double
  vector2,   ///< glm::dvec2
  vector3,   ///< glm::dvec3
  color,     ///< Color
  text,      ///< std::string
  choice,    ///< std::string, one of Property::choices
  id,        ///< std::string, naming an entry of Property::names, or empty
  ids,       ///< std::vector<Id>, each naming an entry of Property::names
  path,      ///< std::string, relative to the level
  points,    ///< std::vector<glm::dvec2>
  integers,  ///< std::vector<int>
  section,   ///< bool: whether an optional map such as `body` is there at all
};

/// std::monostate is an optional property that is left out.
using Value = std::variant<std::monostate, bool, double, glm::dvec2, glm::dvec3, Color, std::string,
                           std::vector<glm::dvec2>, std::vector<int>, std::vector<Id>>;

enum class AssetKind { model, image, folder };

struct Property {
  std::string key;  ///< with a dot where it stands in a map: "body.mass"
  std::string label;
  PropertyType type = PropertyType::number;
  std::string unit;
  double least = 0;  ///< of a number, or of each of a vector's numbers
  double most = 0;
  std::vector<std::string> choices;
  Kind names = Kind::settings;
  std::string unset;  ///< what leaving it out means, such as "assigned"; empty unless it may be std::monostate
  bool required = false;
  bool isRecorded = false;  ///< and so not for a form to show
  std::string help;

  /// The entry must be of the kind whose table holds this row.
  std::function<Value(const Entry&)> get;
  std::function<void(Entry&, const Value&)> set;
  /// Whether it means anything for this entry, as `steps` does only for stairs.
  std::function<bool(const Entry&)> applies = [](const Entry&) { return true; };

  // Of a path: what it leads to, and what was loaded from there.
  AssetKind assetKind = AssetKind::model;
  std::function<SharedAsset(const Entry&)> loaded;
  std::function<void(Entry&, SharedAsset)> setLoaded;
};

std::span<const Property> propertiesOf(Kind kind);
const Property* findProperty(Kind kind, std::string_view key);
Value defaultOf(Kind kind, const Property& property);

/// Refuses a value of the wrong type or out of range, with a cause that a designer understands.
Result<> checkValue(const Property& property, const Value& value);

/// Refuses what cannot be an id or the name of a custom property: nothing, too much, or control characters.
Result<> checkId(std::string_view id);

/// Refuses an entry that a file could not hold: a bad id or value, or values that contradict each other, such as a
/// sphere's unequal diameters. Names that lead nowhere are no failure.
Result<> checkEntry(Kind kind, const Entry& entry);

/// The groups that lie, through any number of others, in themselves. A file may hold none.
std::vector<const Group*> groupsInCycles(const Level& level);

}  // namespace limen::inline level
