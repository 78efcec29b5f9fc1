#include "editor/io/yaml/yaml_source.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <algorithm>

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

constexpr std::size_t kNotFound = std::string::npos;

/// The offset just past the quote that closes the one at `opening`. yaml-cpp accepts an unclosed quote.
std::size_t endOfQuote(std::string_view text, std::size_t opening) {
  const char quote = text[opening];
  bool pastKey = false;
  for (std::size_t offset = opening + 1; offset < text.size(); ++offset) {
    if (quote == '"' ? text[offset] == '\\' : text.substr(offset).starts_with("''")) {
      ++offset;
    } else if (text[offset] == quote) {
      // After a line break or a key, a quote directly followed by text opens another scalar.
      const bool opensAnother = pastKey && text.find_first_not_of(" \t\r\n,:]}", offset + 1) == offset + 1;
      return opensAnother ? kNotFound : offset + 1;
    }
    pastKey |= text[offset] == '\n' || text.substr(offset).starts_with(": ");
  }
  return kNotFound;
}

std::string friendlyParserError(const std::string& message) {
  const auto contains = [&](const char* words) { return message.find(words) != kNotFound; };
  if (contains("end of map flow")) return "expected ',' or '}': a comma is missing, or a '{' is never closed";
  if (contains("end of sequence flow")) return "expected ',' or ']': a comma is missing, or a '[' is never closed";
  if (contains("illegal flow end")) return "this bracket does not match the last one that was opened";
  if (contains("illegal map value")) return "unexpected ':'; check the indentation, and quote text that holds a colon";
  if (contains("end of map") || contains("end of sequence"))
    return "unexpected text; check the indentation and the quotes";
  if (contains("escape") || contains("hex"))
    return "a backslash in double quotes starts an escape; write paths with '/'";
  if (contains("anchor is not defined")) return "this alias names no anchor before it";
  return "this is not valid YAML: " + inQuotes(message);
}

}  // namespace

std::optional<std::string> unquotedColorCause(std::string_view comment) {
  const std::string word(comment.substr(0, comment.find_first_of(" \t\r\n,}]")));
  if (!parseColor(word)) return {};
  return "a colour needs quotes, or its # starts a comment: write \"" + word + "\"";
}

std::string nestingCause() {
  return "lists and maps are nested deeper than the limit of " + std::to_string(kMaxNesting);
}

Result<YamlSource> YamlSource::decode(std::string_view bytes) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  QStringDecoder decoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8),
                         QStringConverter::Flag::Stateless);
  YamlSource source;
  source.text_ = QString(decoder(view)).toStdString();
  // YAML allows a lone CR as a line ending, but yaml-cpp does not.
  if (source.text_.find('\n') == kNotFound) std::ranges::replace(source.text_, '\r', '\n');
  if (decoder.hasError())
    return failAt(source.locationAt(source.text_.find("\uFFFD")), "this is not UTF-8 text; save the file as UTF-8");
  return source.checkParserSafety().map([&] { return std::move(source); });
}

Result<> YamlSource::checkParserSafety() {
  // yaml-cpp queues every token inside a bracket before it reports the first, so runaway nesting is caught here. The
  // count includes brackets in quotes and comments, so the limit is generous.
  constexpr int kMaxOpenBrackets = 100000;
  int brackets = 0;
  std::size_t tooDeep = 0;
  for (std::size_t offset = 0; offset < text_.size(); ++offset) {
    const auto character = static_cast<unsigned char>(text_[offset]);
    if (character < ' ' && character != '\n' && character != '\r' && character != '\t') {
      return failAt(locationAt(offset), "the file holds a control character; is it a text file?");
    }
    if ((character == '[' || character == '{') && ++brackets == kMaxNesting + 1) tooDeep = offset;
    if ((character == ']' || character == '}') && brackets > 0) --brackets;
    if (brackets > kMaxOpenBrackets) return failAt(locationAt(tooDeep), nestingCause());
  }
  return {};
}

void YamlSource::joinSurrogateEscapes() {
  // An escaped backslash is matched too, so that a "u" after it is left alone.
  static const QRegularExpression escape(R"(\\u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2})|\\\\)");
  // Only a double-quoted scalar has escapes. Single-quoted ones and comments are matched in order to skip them.
  static const QRegularExpression token(R"re((?<![^\s\[{,:])(?:"(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+'|#.*))re");
  QString text = QString::fromStdString(text_);
  for (const QRegularExpressionMatch& scalar : token.globalMatch(QString(text))) {
    for (const QRegularExpressionMatch& match : escape.globalMatch(scalar.captured())) {
      if (!match.hasCaptured(1) || !scalar.captured().startsWith('"')) continue;
      const uint code =
          QChar::surrogateToUcs4(match.captured(1).toUShort(nullptr, 16), match.captured(2).toUShort(nullptr, 16));
      // Padded to the old length, which keeps the later offsets.
      text.replace(scalar.capturedStart() + match.capturedStart(), 12,
                   QString("\\U%1\1\1").arg(code, 8, 16, QChar('0')));
    }
  }
  *this = {};
  text_ = text.remove('\1').toStdString();
}

Failure YamlSource::explainSyntaxError(std::size_t offset, const std::string& message) {
  offset = std::min(offset, text_.size());
  if (const std::size_t marker = ('\n' + text_).find("\n<<<<<<< "); marker <= offset)
    return {"a merge conflict starts here; keep one side, and delete the markers", {}, locationAt(marker)};
  const std::size_t lineStart = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
  if (const std::string line = text_.substr(lineStart, 7); line == "=======" || line == ">>>>>>>")
    return {"this is a marker of a merge conflict; delete it", {}, locationAt(lineStart)};
  if (!message.ends_with("flow not found") && isIndentedByTab(text_.find_first_not_of(" \t", lineStart)))
    return {kTabCause, {}, {locationAt(offset).line, 1}};
  // In flow style, an unquoted colour starts a comment that also hides the closing bracket.
  for (std::size_t at = text_.find(": #"); message.ends_with("flow not found") && at < offset;
       at = text_.find(": #", at + 1)) {
    const auto cause = unquotedColorCause(std::string_view(text_).substr(at + 2));
    if (const std::size_t before = text_.find_last_of("[{,\n", at);
        cause && before != std::string::npos && text_[before] != '\n')
      return {*cause, {}, locationAt(at + 2)};
  }
  return {friendlyParserError(message), {}, locationAt(offset)};
}

SourceLocation YamlSource::locationAt(std::size_t offset) {
  offset = std::min(offset, text_.size());
  if (offset < cursor_) {
    cursorLocation_.line -= static_cast<int>(std::count(text_.data() + offset, text_.data() + cursor_, '\n'));
    cursorLocation_.column = 1;
    cursor_ = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
  }
  for (; cursor_ < offset; ++cursor_) {
    if (text_[cursor_] == '\n') {
      cursorLocation_ = {cursorLocation_.line + 1, 1};
    } else if ((text_[cursor_] & 0xc0) != 0x80) {
      ++cursorLocation_.column;
    }
  }
  return cursorLocation_;
}

Result<bool> YamlSource::recordScalar(std::size_t offset, std::string_view value) {
  // An anchor or a tag may come first.
  while (offset < text_.size() && (text_[offset] == '&' || text_[offset] == '!' || text_[offset] == '#')) {
    const std::size_t end = text_[offset] == '#' ? lineEnd(offset) : text_.find_first_of(" \t\r\n,]}", offset);
    offset = text_.find_first_not_of(" \t\r\n", end);
  }
  if (offset >= text_.size()) return false;
  if (text_[offset] == '"' || text_[offset] == '\'') {
    const std::size_t end = endOfQuote(text_, offset);
    if (end == kNotFound) return failAt(locationAt(offset), "this quote is never closed");
    scalars_.push_back({offset, end});
    return true;
  }
  const bool isBlock = text_[offset] == '|' || text_[offset] == '>';
  ByteRange range{isBlock ? lineEnd(offset) : offset};
  range.end = range.begin;
  for (auto hashes = std::ranges::count(value, '#'); hashes > 0; --hashes) {
    range.end = std::min(text_.find('#', range.end), text_.size() - 1) + 1;
  }
  if (range.end > range.begin) scalars_.push_back(range);
  return isBlock;
}

std::string_view YamlSource::nullWordAt(std::size_t offset) const {
  const std::string_view rest = std::string_view(text_).substr(std::min(offset, text_.size()));
  if (rest.starts_with('~')) return rest.substr(0, 1);
  return equalsIgnoreCase(rest.substr(0, 4), "null") ? rest.substr(0, 4) : std::string_view();
}

bool YamlSource::isIndentedByTab(std::size_t offset) const {
  bool tab = false;
  for (offset = std::min(offset, text_.size()); offset > 0 && text_[offset - 1] != '\n'; --offset) {
    if (text_[offset - 1] != ' ' && text_[offset - 1] != '\t') return false;
    tab = tab || text_[offset - 1] == '\t';
  }
  return tab;
}

std::vector<YamlComment> YamlSource::comments() {
  std::vector<YamlComment> found;
  auto scalar = scalars_.begin();
  bool blank = true;
  bool afterBlankLine = true;
  for (std::size_t offset = 0; offset < text_.size(); ++offset) {
    const char character = text_[offset];
    if (scalar != scalars_.end() && offset >= scalar->begin) {
      offset = std::max(offset, (scalar++)->end - 1);
      blank = false;
    } else if (character == '#') {
      const std::size_t end = lineEnd(offset);
      const std::size_t last = text_.find_last_not_of(" \t\r", end - 1);
      found.push_back({locationAt(offset), text_.substr(offset, last + 1 - offset), blank});
      offset = end - 1;
      blank = false;
    } else if (character == '\n') {
      if (blank && !afterBlankLine) found.push_back({locationAt(offset), {}, true});
      afterBlankLine = std::exchange(blank, true);
    } else if (character != ' ' && character != '\t' && character != '\r') {
      blank = false;
    }
  }
  return found;
}

}  // namespace limen::io
