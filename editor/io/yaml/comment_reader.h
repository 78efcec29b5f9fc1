// Assigns the comments of a YAML file to the keys that they belong to.
#pragma once

#include "editor/engine/level/annotations.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// Hands out a file's comments to the lines that will be saved. Calls must come in file order.
class CommentReader {
 public:
  explicit CommentReader(std::span<const YamlComment> comments) : all_(comments), rest_(comments) {}

  /// For a key whose value is saved on the same line: the comments above the key and inside the value.
  Comments takeForPair(const YamlPair& pair);
  /// For a key whose value is saved on the lines below it.
  Comments takeForKey(const YamlNode& key) { return take(key.location, key.location.line); }
  Comments takeAbove(const YamlNode& key) { return take(key.location, key.location.line - 1); }
  Comments takeRest();

  /// Null if the line has no comment.
  const YamlComment* commentOnLine(int line) const;

 private:
  Comments take(SourceLocation key, int lastLine);

  std::span<const YamlComment> all_;
  std::span<const YamlComment> rest_;
};

}  // namespace limen::io
