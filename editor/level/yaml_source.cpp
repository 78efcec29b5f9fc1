#include "editor/level/yaml_source.h"

#include <QStringDecoder>
#include <algorithm>

#include "editor/level/value_text.h"

namespace limen {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

bool isConflictMarker(std::string_view line) {
  return line.starts_with("<<<<<<< ") || line.starts_with("<<<<<<<\n") || line.starts_with(">>>>>>> ");
}

std::string plainerWords(const std::string& complaint) {
  const auto says = [&](const char* words) { return complaint.find(words) != kNowhere; };
  if (says("end of map flow")) return "expected ',' or '}': a comma is missing, or a '{' is never closed";
  if (says("end of sequence flow")) return "expected ',' or ']': a comma is missing, or a '[' is never closed";
  if (says("illegal flow end")) return "this bracket does not match the last one that was opened";
  if (says("illegal map value")) return "unexpected ':'; check the indentation, and quote text that holds a colon";
  if (says("end of map") || says("end of sequence")) return "unexpected text; check the indentation and the quotes";
  if (says("escape") || says("hex")) return "a backslash in double quotes starts an escape; write paths with '/'";
  if (says("anchor is not defined")) return "this alias names no anchor before it";
  return "this is not valid YAML: " + inQuotes(complaint);
}

}  // namespace

std::optional<std::string> unquotedColorCause(std::string_view comment) {
  const std::string_view word = comment.substr(0, comment.find_first_of(" \t\r\n,}]"));
  if (!parseColor(word)) return {};
  return "a colour needs quotes, or its # starts a comment: write \"" + std::string(word) + "\"";
}

std::string nestingCause() {
  return "lists and maps are nested deeper than the limit of " + std::to_string(kMostNesting);
}

tl::expected<YamlSource, std::vector<Failure>> YamlSource::decode(std::string_view bytes) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  QStringDecoder decoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8),
                         QStringConverter::Flag::Stateless);
  YamlSource source;
  source.text_ = QString(decoder(view)).toStdString();
  if (decoder.hasError()) {
    const Place place = source.placeAt(source.text_.find("\uFFFD"));
    return tl::unexpected(std::vector{Failure{"this is not UTF-8 text; save the file as UTF-8", {}, place}});
  }
  if (auto hazards = source.findHazards(); !hazards.empty()) return tl::unexpected(std::move(hazards));
  return source;
}

std::vector<Failure> YamlSource::findHazards() {
  // The parser queues every token inside a bracket before it reports the first, so runaway nesting is caught here.
  // This count includes brackets in quotes and comments, hence its margin.
  constexpr int kMostOpenBrackets = 100000;
  std::vector<Failure> hazards;
  int brackets = 0;
  std::size_t tooDeep = 0;
  for (std::size_t offset = 0; offset < text_.size(); ++offset) {
    const auto letter = static_cast<unsigned char>(text_[offset]);
    if (letter < ' ' && letter != '\n' && letter != '\r' && letter != '\t') {
      return {{"the file holds a control character; is it a text file?", {}, placeAt(offset)}};
    }
    if ((letter == '[' || letter == '{') && ++brackets == kMostNesting + 1) tooDeep = offset;
    if ((letter == ']' || letter == '}') && brackets > 0) --brackets;
    if (brackets > kMostOpenBrackets) return {{nestingCause(), {}, placeAt(tooDeep)}};
    if ((offset == 0 || text_[offset - 1] == '\n') && isConflictMarker(std::string_view(text_).substr(offset))) {
      hazards.push_back({"a merge conflict marker; keep one side and remove the markers", {}, placeAt(offset)});
    }
  }
  return hazards;
}

Place YamlSource::placeAt(std::size_t offset) {
  offset = std::min(offset, text_.size());
  if (offset < cursor_) {
    cursorPlace_.line -= static_cast<int>(std::count(text_.data() + offset, text_.data() + cursor_, '\n'));
    cursorPlace_.column = 1;
    cursor_ = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
  }
  for (; cursor_ < offset; ++cursor_) {
    if (text_[cursor_] == '\n') {
      cursorPlace_ = {cursorPlace_.line + 1, 1};
    } else if ((text_[cursor_] & 0xc0) != 0x80) {
      ++cursorPlace_.column;
    }
  }
  return cursorPlace_;
}

std::size_t YamlSource::endOfQuote(std::size_t opening) const {
  const char quote = text_[opening];
  for (std::size_t offset = opening + 1; offset < text_.size(); ++offset) {
    const bool escapes = quote == '"' ? text_[offset] == '\\' : text_[offset] == quote && text_[offset + 1] == quote;
    if (escapes) {
      ++offset;
    } else if (text_[offset] == quote) {
      return offset + 1;
    }
  }
  return kNowhere;
}

Result<bool> YamlSource::passScalar(std::size_t offset, std::string_view value) {
  // An anchor or a tag may come first.
  while (offset < text_.size() && (text_[offset] == '&' || text_[offset] == '!' || text_[offset] == '#')) {
    const std::size_t end = text_[offset] == '#' ? lineEnd(offset) : text_.find_first_of(" \t\r\n,]}", offset);
    offset = text_.find_first_not_of(" \t\r\n", end);
  }
  if (offset >= text_.size()) return false;
  lastScalar_ = offset;
  if (text_[offset] == '"' || text_[offset] == '\'') {
    const std::size_t end = endOfQuote(offset);
    // A quote that runs on until text follows its end has met the opening of another.
    const auto metAnother = [&] {
      return text_.find_first_not_of(" \t\r\n,:]}", end) == end &&
             std::string_view(text_).substr(offset, end - offset).find('\n') != kNowhere;
    };
    if (end == kNowhere || metAnother())
      return tl::unexpected(Failure{"this quote is never closed", {}, placeAt(offset)});
    scalars_.push_back({offset, end});
    return true;
  }
  const bool isBlock = text_[offset] == '|' || text_[offset] == '>';
  Stretch stretch{isBlock ? lineEnd(offset) : offset};
  stretch.end = stretch.begin;
  for (auto hashes = std::ranges::count(value, '#'); hashes > 0; --hashes) {
    stretch.end = std::min(text_.find('#', stretch.end), text_.size() - 1) + 1;
  }
  if (stretch.end > stretch.begin) scalars_.push_back(stretch);
  return isBlock;
}

std::string_view YamlSource::nullWordAt(std::size_t offset) const {
  const std::string_view rest = std::string_view(text_).substr(std::min(offset, text_.size()));
  if (rest.starts_with('~')) return rest.substr(0, 1);
  return sameButForCase(rest.substr(0, 4), "null") ? rest.substr(0, 4) : std::string_view();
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
    const char letter = text_[offset];
    if (scalar != scalars_.end() && offset >= scalar->begin) {
      offset = std::max(offset, (scalar++)->end - 1);
      blank = false;
    } else if (letter == '#') {
      const std::size_t end = lineEnd(offset);
      const std::size_t last = text_.find_last_not_of(" \t\r", end - 1);
      found.push_back({placeAt(offset), text_.substr(offset, last + 1 - offset), blank});
      offset = end - 1;
      blank = false;
    } else if (letter == '\n') {
      if (blank && !afterBlankLine) found.push_back({placeAt(offset), {}, true});
      afterBlankLine = std::exchange(blank, true);
    } else if (letter != ' ' && letter != '\t' && letter != '\r') {
      blank = false;
    }
  }
  return found;
}

std::vector<Failure> YamlSource::explain(const std::string& complaint, std::size_t offset, Place bracket) {
  std::vector<Failure> causes;
  // The parser reads ahead of what it reports, so the fault lies anywhere from the last scalar's line on, or from that
  // of a bracket that is still open.
  const int lastLine = placeAt(lastScalar_).line;
  std::size_t from = 0;
  for (int line = 1; line < (bracket.line > 0 ? std::min(bracket.line, lastLine) : lastLine); ++line)
    from = lineEnd(from) + 1;
  const bool isJson = text_.find('{') == text_.find_first_not_of(" \t\r\n");
  bool quoteFound = false;
  for (std::size_t start = from; start < text_.size(); start = lineEnd(start) + 1) {
    const std::size_t end = lineEnd(start);
    const std::size_t first = text_.find_first_not_of(" \t\r", start);
    if (first >= end || text_[first] == '#') continue;
    if (!isJson && isIndentedByTab(first)) causes.push_back({kTabCause, {}, placeAt(start)});
    char before = ',';
    for (std::size_t at = first; at < end; ++at) {
      const char letter = text_[at];
      if (letter == '#' && (before == ':' || text_[at - 1] == ' ')) {
        const auto cause = unquotedColorCause(std::string_view(text_).substr(at, end - at));
        if (cause && before == ':') causes.push_back({*cause, {}, placeAt(at)});
        break;
      }
      if ((letter == '"' || letter == '\'') && std::string_view(",:[{-").find(before) != kNowhere) {
        const std::size_t closed = endOfQuote(at);
        if (closed > end) {
          if (!quoteFound && at <= offset) causes.push_back({"this quote is not closed on its line", {}, placeAt(at)});
          quoteFound = true;
          break;
        }
        at = closed - 1;
      }
      if (letter != ' ' && letter != '\t') before = letter;
    }
  }
  if (causes.empty() || placeAt(offset).line < causes.front().place.line) {
    const Place place = placeAt(offset);
    const bool openedEarlier = bracket.line > 0 && bracket.line < place.line;
    const std::string since =
        openedEarlier ? " (a bracket is open since line " + std::to_string(bracket.line) + ")" : "";
    causes.insert(causes.begin(), {plainerWords(complaint) + since, {}, place});
  }
  return causes;
}

}  // namespace limen
