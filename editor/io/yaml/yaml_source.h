// The text of a YAML file, and what yaml-cpp does not report about it: locations, comments and likely causes of errors.
#pragma once

#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

class YamlSource {
 public:
  /// Decodes to UTF-8, and rejects input that yaml-cpp mishandles, such as control characters.
  static Result<YamlSource> decode(std::string_view bytes);

  /// Joins each pair of UTF-16 surrogate escapes into one escape. JSON uses such pairs, but yaml-cpp rejects them.
  void joinSurrogateEscapes();

  const std::string& text() const { return text_; }

  /// Columns count characters, not bytes. Fastest with ascending offsets.
  SourceLocation locationAt(std::size_t offset);

  /// Records a scalar that starts at `offset`, so that a `#` in it is not mistaken for a comment. Returns whether it is
  /// quoted; fails if its quote is never closed.
  Result<bool> recordScalar(std::size_t offset, std::string_view value);

  /// The `null` or `~` at `offset`, if any. yaml-cpp reports a null without its spelling.
  std::string_view nullWordAt(std::size_t offset) const;

  bool isIndentedByTab(std::size_t offset) const;
  /// The parser's error at `offset`, or else the tab, conflict marker or unquoted colour that is its likely cause.
  Failure explainSyntaxError(std::size_t offset, const std::string& message);

  /// The comments outside the recorded scalars. A run of blank lines counts as one empty comment.
  std::vector<YamlComment> comments();

 private:
  struct ByteRange {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  Result<> checkParserSafety();
  std::size_t lineEnd(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }

  std::string text_;
  std::vector<ByteRange> scalars_;  ///< only those that may contain a `#`
  std::size_t cursor_ = 0;
  SourceLocation cursorLocation_{1, 1};
};

inline constexpr const char* kTabCause = "a tab cannot indent YAML; use spaces";
std::string nestingCause();
/// The error message if the comment starts with a colour such as `#c4504a`.
std::optional<std::string> unquotedColorCause(std::string_view comment);

}  // namespace limen::io
