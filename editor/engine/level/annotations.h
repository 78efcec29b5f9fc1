// An entry's comments and unknown keys, kept so that saving preserves them.
#pragma once

#include <functional>
#include <map>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// The comments of one line of a saved file.
struct Comments {
  std::vector<std::string> above;  ///< indented relative to the line; an empty string is a blank line
  std::string beside;

  bool empty() const { return above.empty() && beside.empty(); }
  bool operator==(const Comments&) const = default;
};

struct UnknownKey {
  std::string section;  ///< such as "body"; empty for the entry itself
  std::string key;      ///< as YAML
  std::string value;    ///< as YAML

  bool operator==(const UnknownKey&) const = default;
};

struct Annotations {
  Comments own;                                 ///< of the entry's line; for the level, the file's leading comments
  std::map<std::string, Comments> keyComments;  ///< only for the level and spaces, which are saved one key per line
  Comments trailing;                            ///< after the entry; for the level, the file's trailing comments
  std::vector<UnknownKey> unknownKeys;
  /// The original YAML of custom properties, by name and value, where the default would change their YAML type.
  std::map<CustomProperties::value_type, std::string> originalYaml;

  bool operator==(const Annotations&) const = default;
};

/// Empty if the entry has none.
const Annotations& annotationsOf(const Entry& entry);
/// Copy-on-write, because copies of an entry share their annotations.
void changeAnnotations(Entry& entry, const std::function<void(Annotations&)>& change);

}  // namespace limen::inline level
