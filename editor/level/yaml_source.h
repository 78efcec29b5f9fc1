// What the parser does not tell about a YAML file's text: where its comments are, and what likely broke it.
#pragma once

#include <optional>

#include "editor/level/yaml_tree.h"

namespace limen {

class YamlSource {
 public:
  /// Decodes the bytes, and refuses what would mislead the parser, such as the markers of a merge conflict.
  static tl::expected<YamlSource, std::vector<Failure>> decode(std::string_view bytes);

  const std::string& text() const { return text_; }

  /// Columns count letters, not bytes. It is quick while the offsets ascend.
  Place placeAt(std::size_t offset);

  /// Takes note of a scalar that starts at `offset`, so that a `#` in it is not taken for a comment.
  /// Returns whether it is quoted; fails if its quote is never closed.
  Result<bool> passScalar(std::size_t offset, std::string_view value);

  /// `null` or `~` where that stands at `offset`, which the parser reports without its spelling.
  std::string_view nullWordAt(std::size_t offset) const;

  bool isIndentedByTab(std::size_t offset) const;

  /// Outside the scalars passed so far. A run of blank lines counts as one empty comment.
  std::vector<YamlComment> comments();

  /// The likely causes of the parser's complaint, which often lie some way before the place where it gave up.
  /// `bracket` is the outermost that is still open, if one is.
  std::vector<Failure> explain(const std::string& complaint, std::size_t offset, Place bracket);

  static constexpr const char* kTabCause = "a tab cannot indent YAML; use spaces";

 private:
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  std::vector<Failure> findHazards();
  std::size_t lineEnd(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }
  std::size_t endOfQuote(std::size_t opening) const;

  std::string text_;
  std::vector<Stretch> scalars_;  ///< those that may hold a `#`
  std::size_t lastScalar_ = 0;
  std::size_t cursor_ = 0;
  Place cursorPlace_{1, 1};
};

/// The message for a comment that starts like `#c4504a`; nothing for any other.
std::optional<std::string> unquotedColorCause(std::string_view comment);

std::string nestingCause();

}  // namespace limen
