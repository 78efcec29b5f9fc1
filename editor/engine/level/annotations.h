// What a file held about an entry besides its values, kept so that saving gives it back.
#pragma once

#include <functional>
#include <map>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// The comments of one line of a saved file.
struct Comments {
  std::vector<std::string> above;  ///< indented from the line's own indentation; an empty one is a blank line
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
  Comments own;                          ///< for the level, those that open the file
  std::map<std::string, Comments> keys;  ///< the level and its spaces write each key on a line of its own
  Comments closing;                      ///< those after it; for the level, those that end the file
  std::vector<UnknownKey> unknown;
  /// The YAML of custom properties, by name and text, where the usual spelling would change their type for others.
  std::map<CustomProperties::value_type, std::string> spellings;

  bool operator==(const Annotations&) const = default;
};

/// Empty ones for an entry that has none.
const Annotations& annotationsOf(const Entry& entry);
/// Copies of an entry share its remarks, so it gets new ones.
void changeAnnotations(Entry& entry, const std::function<void(Annotations&)>& change);

}  // namespace limen::inline level
