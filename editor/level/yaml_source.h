// What the parser does not tell about a YAML file's text: where its places and comments are.
#pragma once

#include "editor/level/yaml_slips.h"
#include "editor/level/yaml_tree.h"

namespace limen {

class YamlSource {
 public:
  /// Decodes the bytes, and refuses what would mislead the parser, such as a control character.
  static Result<YamlSource> decode(std::string_view bytes);

  /// The text as it was likely meant. Its places are still those of the file.
  YamlSource mended(const std::vector<Slip>& slips) const;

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

 private:
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  /// Where a mend stands in the text, and what it replaced in the file.
  struct Mend {
    Stretch now;
    Stretch before;
  };

  Result<> checkHazards();
  std::size_t lineEnd(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }
  std::size_t offsetInFile(std::size_t offset) const;

  std::string text_;
  std::string unmended_;  ///< empty unless there are mends
  std::vector<Mend> mends_;
  std::vector<Stretch> scalars_;  ///< those that may hold a `#`
  std::size_t cursor_ = 0;
  Place cursorPlace_{1, 1};
};

std::string nestingCause();

/// The parser's complaint in a designer's words.
std::string plainerWords(const std::string& complaint);

}  // namespace limen
