// The base classes of a level's entries.
#pragma once

#include <vector>

#include "editor/engine/level/basic_types.h"

namespace limen::inline level {

struct Annotations;

/// An entry's comments and unknown keys, which are saved with it. Copies of the entry share them.
struct SharedAnnotations {
  std::shared_ptr<const Annotations> data;  ///< null if there are none

  bool operator==(const SharedAnnotations& other) const;
};

/// User-defined keys and values, in order. Limen stores them but does not interpret them.
using CustomProperties = std::vector<std::pair<std::string, std::string>>;

struct Entry {
  Id id;
  CustomProperties properties;
  std::string intendedProblems;  ///< space-separated codes of the problems that are not to be reported
  SharedAnnotations annotations;
  /// Empty for an entry that is saved where it is. Otherwise, what it is derived from: the innermost instance of a
  /// member, the prefab whose file has a material or a prefab, or the file of an entity type.
  Id owner;

  bool operator==(const Entry&) const = default;
};

/// An entry that belongs to a space.
struct SpaceEntry : Entry {
  Id space;
  Id group;
  bool hidden = false;  ///< in the editor only
  bool locked = false;  ///< in the editor only
  bool absent = false;  ///< of an object, a light or a group: not in play until a rule shows it

  bool operator==(const SpaceEntry&) const = default;
};

struct PlacedEntry : SpaceEntry {
  glm::dvec3 position{0};
  glm::dvec3 rotation{0};  ///< Euler angles: Ry · Rx · Rz
  Id parent;               ///< the object that it follows in play

  bool operator==(const PlacedEntry&) const = default;
};

}  // namespace limen::inline level
