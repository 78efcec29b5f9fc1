// Entities: things of the game's own, which Limen places and exports but does not play.
#pragma once

#include "editor/engine/level/entries.h"

namespace limen::inline level {

enum class FieldType { text, number, integer, flag, choice, color, vector, reference };

/// An item of EntityType::fields: one typed property of its entities.
struct EntityField : Entry {
  std::string name;
  FieldType type = FieldType::text;
  std::string label;
  std::string help;
  std::string defaultText;
  glm::dvec2 range{-1e12, 1e12};
  std::vector<std::string> choices;
  std::vector<std::string> choiceLabels;
  std::string packedIn;       ///< the key of a Quake map whose number has this flag as a bit
  int bit = 1;                ///< that bit's value
  bool isFractional = false;  ///< a map gives this colour from 0 to 1

  bool operator==(const EntityField&) const = default;
};

struct EntityType : Entry {
  std::string help;
  bool isVolume = false;
  glm::dvec3 size{0.5};  ///< of a point's marker, or of a new volume
  glm::dvec3 centre{0};  ///< of a point's marker, from its position
  Color color{0x7c, 0xe0, 0xc8};
  AssetRef icon;
  AssetRef model;
  std::vector<EntityField> fields;

  bool operator==(const EntityType&) const = default;
};

/// The values of its fields are its custom properties, so they are kept whatever happens to its type.
struct Entity : PlacedEntry {
  Id type;
  std::optional<glm::dvec3> size;  ///< of a volume

  bool operator==(const Entity&) const = default;
};

}  // namespace limen::inline level
