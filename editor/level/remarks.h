// What a file held about an entry besides its values, kept so that saving gives it back.
#pragma once

#include <functional>
#include <map>

#include "editor/level/things.h"
#include "editor/level/yaml_tree.h"

namespace limen {

/// The comments of one line of a saved file.
struct Comments {
  std::vector<std::string> above;  ///< indented from the line's own indentation; an empty one is a blank line
  std::string beside;

  bool empty() const { return above.empty() && beside.empty(); }
};

struct UnknownKey {
  std::string section;  ///< such as "body"; empty for the entry itself
  std::string key;      ///< as YAML
  std::string value;    ///< as YAML
};

struct Remarks {
  Comments own;                          ///< for the level, those that open the file
  std::map<std::string, Comments> keys;  ///< the level and its spaces write each key on a line of its own
  Comments closing;                      ///< those after it; for the level, those that end the file
  std::vector<UnknownKey> unknown;
  std::map<std::string, Place> places;  ///< of the keys of the level or a space
  /// The YAML of custom properties, by name and text, where the usual spelling would change their type for others.
  std::map<CustomProperties::value_type, std::string> spellings;

  bool empty() const {
    return own.empty() && keys.empty() && closing.empty() && unknown.empty() && places.empty() && spellings.empty();
  }
};

/// Empty ones for an entry that has none.
const Remarks& remarksOf(const Entry& entry);
/// Copies of an entry share its remarks, so it gets new ones.
void changeRemarks(Entry& entry, const std::function<void(Remarks&)>& change);

/// Where a key of the level or of a space stood in the file; otherwise where the entry did.
Place placeOfKey(const Entry& entry, const std::string& key);

/// Deals a file's comments to the lines that will be saved, which must ask in the order of the file.
class CommentDealer {
 public:
  explicit CommentDealer(std::span<const YamlComment> comments) : all_(comments), rest_(comments) {}

  /// For a key whose value is saved on its line: the comments above it and within it.
  Comments takeWhole(const YamlPair& pair);
  /// For a key whose value is saved on the lines below it.
  Comments takeHeading(const YamlNode& key) { return take(key.place, key.place.line); }
  Comments takeAbove(const YamlNode& key) { return take(key.place, key.place.line - 1); }
  Comments takeRest();

  /// Null if the line has none.
  const YamlComment* on(int line) const;

 private:
  Comments take(Place key, int lastLine);

  std::span<const YamlComment> all_;
  std::span<const YamlComment> rest_;
};

}  // namespace limen
