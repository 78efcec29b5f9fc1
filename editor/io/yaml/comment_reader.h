// Assigns the comments of a YAML file to the keys that they belong to.
#pragma once

#include "editor/engine/level/annotations.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// Deals a file's comments to the lines that will be saved, which must ask in the order of the file.
class CommentReader {
 public:
  explicit CommentReader(std::span<const YamlComment> comments) : all_(comments), rest_(comments) {}

  /// For a key whose value is saved on its line: the comments above it and within it.
  Comments takeWhole(const YamlPair& pair);
  /// For a key whose value is saved on the lines below it.
  Comments takeHeading(const YamlNode& key) { return take(key.place, key.place.line); }
  Comments takeAbove(const YamlNode& key) { return take(key.place, key.place.line - 1); }
  Comments takeRest();

  /// Null if the line has none.
  const YamlComment* on(int line) const;

 private:
  Comments take(SourceLocation key, int lastLine);

  std::span<const YamlComment> all_;
  std::span<const YamlComment> rest_;
};

}  // namespace limen::io
