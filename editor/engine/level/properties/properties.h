// Reflection tables for entries. They drive reading, writing, the Properties dock and the format reference.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// The limit for an id, or any other key in a file.
inline constexpr std::size_t kMaxKeyBytes = 200;

enum class PropertyType {
  flag,       ///< bool
  integer,    ///< double, with a whole value
  number,     ///< double
  vector2,    ///< glm::dvec2
  vector3,    ///< glm::dvec3
  color,      ///< Color
  text,       ///< std::string
  choice,     ///< std::string, one of Property::choices
  id,         ///< std::string, the id of an entry of Property::refKind, or empty
  ids,        ///< std::vector<Id>, of entries of Property::refKind
  texts,      ///< std::vector<std::string>
  path,       ///< std::string, relative to the level
  points,     ///< std::vector<glm::dvec2>
  positions,  ///< std::vector<glm::dvec3>
  integers,   ///< std::vector<int>
  section,    ///< bool: whether an optional map such as `body` is present
};

/// std::monostate is an optional property that is left out.
using Value = std::variant<std::monostate, bool, double, glm::dvec2, glm::dvec3, Color, std::string,
                           std::vector<glm::dvec2>, std::vector<int>, std::vector<Id>, std::vector<glm::dvec3>>;

/// A `folder` has no asset to load. It stands for the files that are read with the level too.
enum class AssetKind { model, image, folder };

struct Property {
  std::string key;  ///< dotted inside a section: "body.mass"
  std::string label;
  PropertyType type = PropertyType::number;
  std::string unit;
  double min = 0;  ///< for a number, or for each component of a vector
  double max = 0;
  std::size_t maxCount = 64;  ///< for a list of points
  std::vector<std::string> choices;
  std::vector<std::string> choiceLabels;  ///< shown in place of the choices, if there are any
  Kind refKind = Kind::settings;
  std::string unsetMeaning;  ///< such as "assigned"; empty unless the value may be std::monostate
  bool required = false;
  bool isHiddenInForm = false;  ///< set by the editor, not typed by the user
  std::string help;

  /// The entry must be of the kind whose table has this property.
  std::function<Value(const Entry&)> get;
  std::function<void(Entry&, const Value&)> set;
  /// Whether the property is relevant to this entry, as `steps` is only to stairs.
  std::function<bool(const Entry&)> applies = [](const Entry&) { return true; };

  // For paths only: the kind of asset, and accessors for its loaded data.
  AssetKind assetKind = AssetKind::model;
  std::function<SharedAsset(const Entry&)> getAsset;
  std::function<void(Entry&, SharedAsset)> setAsset;
};

std::span<const Property> propertiesOf(Kind kind);
const Property* findProperty(Kind kind, std::string_view key);
Value defaultOf(Kind kind, const Property& property);

/// The entry that a PropertyType::id property names; its key is empty for none. A light is named with its space.
Ref referenceOf(const Property& property, const Entry& entry);
void setReference(const Property& property, Entry& entry, const Id& key);

/// Rejects a value of the wrong type or out of range, with a message for the user.
Result<> checkValue(const Property& property, const Value& value);

/// Rejects an id or custom property name that is empty, too long, or has control characters.
Result<> checkId(std::string_view id);

/// Rejects an entry with an invalid id or value, or with contradictory values such as a sphere's unequal diameters.
/// Dangling references are allowed.
Result<> checkEntry(Kind kind, const Entry& entry);

/// The groups that contain themselves, directly or indirectly. A valid level has none.
std::vector<const Group*> groupsInCycles(const Level& level);
/// The same for the objects that follow themselves, by `parent`.
std::vector<const Object*> parentsInCycles(const Level& level);

}  // namespace limen::inline level
