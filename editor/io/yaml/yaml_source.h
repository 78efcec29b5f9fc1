// What the parser does not tell about a YAML file's text: where its places and comments are.
#pragma once

#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

class YamlSource {
 public:
  /// Decodes the bytes, and refuses what would mislead the parser, such as a control character.
  static Result<YamlSource> decode(std::string_view bytes);

  /// JSON escapes some characters as two UTF-16 surrogates, which yaml-cpp refuses. This joins each such pair.
  void joinSurrogateEscapes();

  const std::string& text() const { return text_; }

  /// Columns count letters, not bytes. It is quick while the offsets ascend.
  SourceLocation placeAt(std::size_t offset);

  /// Takes note of a scalar that starts at `offset`, so that a `#` in it is not taken for a comment.
  /// Returns whether it is quoted; fails if its quote is never closed.
  Result<bool> passScalar(std::size_t offset, std::string_view value);

  /// `null` or `~` where that stands at `offset`, which the parser reports without its spelling.
  std::string_view nullWordAt(std::size_t offset) const;

  bool isIndentedByTab(std::size_t offset) const;
  /// The parser's error at `offset`, or else the tab, conflict marker or unquoted colour that is its likely cause.
  Failure explainSyntaxError(std::size_t offset, const std::string& message);

  /// Outside the scalars passed so far. A run of blank lines counts as one empty comment.
  std::vector<YamlComment> comments();

 private:
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  Result<> checkHazards();
  std::size_t lineEnd(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }

  std::string text_;
  std::vector<Stretch> scalars_;  ///< those that may hold a `#`
  std::size_t cursor_ = 0;
  SourceLocation cursorPlace_{1, 1};
};

inline constexpr const char* kTabCause = "a tab cannot indent YAML; use spaces";
std::string nestingCause();
/// The message for a comment that starts like `#c4504a`; nothing for any other.
std::optional<std::string> unquotedColorCause(std::string_view comment);

}  // namespace limen::io
