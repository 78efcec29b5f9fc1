// Splits the text of an FGD file into words, strings and punctuation.
#pragma once

#include <vector>

#include "editor/engine/level/failure.h"

namespace limen::io {

struct FgdToken {
  enum class Type { word, string, punctuation, end };

  Type type = Type::end;
  std::string text;  ///< of a string, without its quotes
  SourceLocation location;

  bool is(char punctuation) const { return type == Type::punctuation && text[0] == punctuation; }
};

/// The last token is the end. Strings that are joined by `+` become one. A failure names no file.
Result<std::vector<FgdToken>> tokenizeFgd(std::string_view text);

}  // namespace limen::io
