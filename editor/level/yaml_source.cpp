#include "editor/level/yaml_source.h"

#include <QStringDecoder>
#include <algorithm>

#include "editor/level/value_text.h"

namespace limen {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

}  // namespace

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

std::string nestingCause() {
  return "lists and maps are nested deeper than the limit of " + std::to_string(kMostNesting);
}

Result<YamlSource> YamlSource::decode(std::string_view bytes) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  QStringDecoder decoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8),
                         QStringConverter::Flag::Stateless);
  YamlSource source;
  source.text_ = QString(decoder(view)).toStdString();
  // YAML lets CR alone end a line, which the parser does not know.
  if (source.text_.find('\n') == kNowhere) std::ranges::replace(source.text_, '\r', '\n');
  if (decoder.hasError()) {
    const Place place = source.placeAt(source.text_.find("\uFFFD"));
    return tl::unexpected(Failure{"this is not UTF-8 text; save the file as UTF-8", {}, place});
  }
  return source.checkHazards().map([&] { return std::move(source); });
}

Result<> YamlSource::checkHazards() {
  // The parser queues every token inside a bracket before it reports the first, so runaway nesting is caught here.
  // This count includes brackets in quotes and comments, hence its margin.
  constexpr int kMostOpenBrackets = 100000;
  int brackets = 0;
  std::size_t tooDeep = 0;
  for (std::size_t offset = 0; offset < text_.size(); ++offset) {
    const auto letter = static_cast<unsigned char>(text_[offset]);
    if (letter < ' ' && letter != '\n' && letter != '\r' && letter != '\t') {
      return tl::unexpected(Failure{"the file holds a control character; is it a text file?", {}, placeAt(offset)});
    }
    if ((letter == '[' || letter == '{') && ++brackets == kMostNesting + 1) tooDeep = offset;
    if ((letter == ']' || letter == '}') && brackets > 0) --brackets;
    if (brackets > kMostOpenBrackets) return tl::unexpected(Failure{nestingCause(), {}, placeAt(tooDeep)});
  }
  return {};
}

YamlSource YamlSource::mended(const std::vector<Slip>& slips) const {
  YamlSource source;
  source.unmended_ = text_;
  std::size_t from = 0;
  for (const Slip& slip : slips) {
    source.text_.append(text_, from, slip.offset - from);
    from = slip.offset + slip.length;
    source.mends_.push_back({{source.text_.size(), source.text_.size() + slip.mend.size()}, {slip.offset, from}});
    source.text_ += slip.mend;
  }
  source.text_.append(text_, from);
  return source;
}

std::size_t YamlSource::offsetInFile(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(mends_, offset, {}, [](const Mend& mend) { return mend.now.begin; });
  if (next == mends_.begin()) return offset;
  const Mend& mend = *std::prev(next);
  return offset < mend.now.end ? mend.before.begin : mend.before.end + (offset - mend.now.end);
}

Place YamlSource::placeAt(std::size_t offset) {
  const std::string& file = mends_.empty() ? text_ : unmended_;
  offset = std::min(offsetInFile(offset), file.size());
  if (offset < cursor_) {
    cursorPlace_.line -= static_cast<int>(std::count(file.data() + offset, file.data() + cursor_, '\n'));
    cursorPlace_.column = 1;
    cursor_ = offset == 0 ? 0 : file.rfind('\n', offset - 1) + 1;
  }
  for (; cursor_ < offset; ++cursor_) {
    if (file[cursor_] == '\n') {
      cursorPlace_ = {cursorPlace_.line + 1, 1};
    } else if ((file[cursor_] & 0xc0) != 0x80) {
      ++cursorPlace_.column;
    }
  }
  return cursorPlace_;
}

Result<bool> YamlSource::passScalar(std::size_t offset, std::string_view value) {
  // An anchor or a tag may come first.
  while (offset < text_.size() && (text_[offset] == '&' || text_[offset] == '!' || text_[offset] == '#')) {
    const std::size_t end = text_[offset] == '#' ? lineEnd(offset) : text_.find_first_of(" \t\r\n,]}", offset);
    offset = text_.find_first_not_of(" \t\r\n", end);
  }
  if (offset >= text_.size()) return false;
  if (text_[offset] == '"' || text_[offset] == '\'') {
    const std::size_t end = endOfQuote(text_, offset);
    if (end == kNowhere) return tl::unexpected(Failure{"this quote is never closed", {}, placeAt(offset)});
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

}  // namespace limen
