#include "editor/io/yaml/comment_reader.h"

#include <algorithm>
#include <climits>

namespace limen::io {
namespace {

int lastLineOf(const YamlNode& node) {
  int line = node.location.line;
  for (const YamlNode& item : node.items()) line = std::max(line, lastLineOf(item));
  for (const YamlPair& pair : node.pairs()) line = std::max(line, lastLineOf(pair.value));
  return line;
}

}  // namespace

Comments CommentReader::takeForPair(const YamlPair& pair) {
  return rest_.empty() ? Comments() : take(pair.key.location, lastLineOf(pair.value));
}

Comments CommentReader::takeRest() { return take({INT_MAX, 1}, INT_MAX); }

const YamlComment* CommentReader::commentOnLine(int line) const {
  const auto found = std::ranges::lower_bound(all_, SourceLocation{line, 0}, {}, &YamlComment::location);
  return found != all_.end() && found->location.line == line ? &*found : nullptr;
}

Comments CommentReader::take(SourceLocation key, int lastLine) {
  Comments taken;
  for (; !rest_.empty() && rest_.front().location.line <= lastLine; rest_ = rest_.subspan(1)) {
    const YamlComment& comment = rest_.front();
    if (comment.location.line < key.line) {
      const int indent =
          comment.ownLine && !comment.text.empty() ? std::max(comment.location.column - key.column, 0) : 0;
      taken.above.push_back(std::string(indent, ' ') + comment.text);
    } else if (!comment.ownLine && taken.beside.empty()) {
      taken.beside = comment.text;
    } else if (!comment.text.empty()) {
      taken.above.push_back(comment.text);
    }
  }
  return taken;
}

}  // namespace limen::io
