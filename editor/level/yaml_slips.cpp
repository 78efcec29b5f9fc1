#include "editor/level/yaml_slips.h"

#include <QString>
#include <algorithm>
#include <array>

#include "editor/level/value_text.h"

namespace limen {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr const char* kConflictCause = "a merge conflict marker; keep one side and remove the markers";
/// More say nothing new, and a file that is no YAML at all is refused the sooner.
constexpr std::size_t kMostSlips = 10000;

bool isAmong(char letter, std::string_view letters) { return letters.find(letter) != kNone; }

std::string_view colorWordOf(std::string_view comment) {
  return comment.substr(0, comment.find_first_of(" \t\r\n,}]"));
}

constexpr std::size_t kEscapeLength = 6;

/// Of the `\uXXXX` that the text starts with; otherwise 0.
char16_t escapedUnit(std::string_view text) {
  if (text.size() < kEscapeLength || !text.starts_with("\\u")) return 0;
  return QByteArrayView(text.substr(2, 4)).toUShort(nullptr, 16);
}

/// A line that holds more than a comment.
struct SourceLine {
  std::size_t start = 0;
  std::size_t first = 0;  ///< past its indentation
  std::size_t end = 0;
};

/// Goes through the text line by line, and knows only of brackets, quotes and comments.
class SlipFinder {
 public:
  explicit SlipFinder(std::string_view text) : text_(text) {}

  std::vector<Slip> find() && {
    for (SourceLine line = lineFrom(0); line.start < text_.size(); line = lineFrom(line.end + 1)) {
      if (!isIndentedByTab(line) && line.first > line.start) usesSpaces_ = true;
    }
    for (std::size_t from = 0; from < text_.size() && slips_.size() - joined_ < kMostSlips;) {
      const SourceLine line = lineFrom(from);
      from = 1 + (line.start >= text_.size() ? line.start : passLine(line));
    }
    return std::move(slips_);
  }

 private:
  std::size_t lineEnd(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }

  SourceLine lineFrom(std::size_t start) const {
    for (; start < text_.size(); start = lineEnd(start) + 1) {
      std::size_t first = start;
      while (first < text_.size() && isAmong(text_[first], " \t\r")) ++first;
      if (first < text_.size() && !isAmong(text_[first], "#\n")) return {start, first, lineEnd(first)};
    }
    return {text_.size(), text_.size(), text_.size()};
  }

  std::string_view indentOf(const SourceLine& line) const { return text_.substr(line.start, line.first - line.start); }
  bool isIndentedByTab(const SourceLine& line) const { return indentOf(line).find('\t') != kNone; }
  bool isMarker(const SourceLine& line, std::string_view marker) const {
    return text_.substr(line.start).starts_with(marker);
  }

  /// These return the end of the last line that they passed.
  std::size_t passLine(const SourceLine& line) {
    if (isMarker(line, "<<<<<<<") || isMarker(line, ">>>>>>>")) {
      inConflict_ = text_[line.start] == '<';
      slips_.push_back({line.start, line.end - line.start, "", kConflictCause, line.start});
      return line.end;
    }
    if (inConflict_ && (isMarker(line, "=======") || isMarker(line, "|||||||"))) return passOtherSide(line);
    if (brackets_.empty()) {
      indent_ = isIndentedByTab(line) ? likelyIndent(line) : line.first - line.start;
      if (isIndentedByTab(line)) {
        slips_.push_back({line.start, line.first - line.start, std::string(indent_, ' '), kTabCause, line.start});
      }
    }
    const std::size_t end = passValues(line);
    closeBrackets(lineFrom(end + 1));
    return brackets_.empty() && startsBlockText_ ? passBlockText(end) : end;
  }

  std::size_t passOtherSide(const SourceLine& line) {
    const std::size_t end = std::min(text_.find("\n>>>>>>>", line.start), text_.size());
    const auto breaks = std::ranges::count(text_.substr(line.start, end - line.start), '\n');
    slips_.push_back({line.start, end - line.start, std::string(breaks, '\n')});
    return end;
  }

  std::size_t passBlockText(std::size_t end) const {
    for (SourceLine line = lineFrom(end + 1); line.first - line.start > indent_; line = lineFrom(end + 1))
      end = line.end;
    return end;
  }

  /// Among lines that are indented by spaces, it goes by its neighbours.
  std::size_t likelyIndent(const SourceLine& line) const {
    const std::size_t widened = indentOf(line).size() + std::ranges::count(indentOf(line), '\t');
    if (!usesSpaces_) return widened;
    const SourceLine next = lineFrom(line.end + 1);
    const std::size_t nextIndent = isIndentedByTab(next) ? 0 : next.first - next.start;
    const bool isHeading = text_[text_.find_last_not_of(" \t\r", line.end - 1)] == ':';
    if (last_ == ':') return !isHeading && nextIndent > indent_ ? nextIndent : indent_ + 2;
    if (!isHeading) return indent_;
    return nextIndent >= 2 ? nextIndent - 2 : widened;
  }

  std::size_t passValues(const SourceLine& line) {
    std::size_t end = line.end;
    if (brackets_.empty()) last_ = ',';
    startsBlockText_ = false;
    for (std::size_t at = line.first; at < end; ++at) {
      const char letter = text_[at];
      if (isAmong(letter, " \t\r")) continue;
      const bool startsValue = isAmong(last_, brackets_.empty() ? ":-" : ",:[{") || at == line.first;
      if (letter == '#' && isAmong(text_[at - 1], " \t:")) {
        if (!passBareColor(at)) break;
      } else if (startsValue && isAmong(letter, "\"'")) {
        at = passQuote(at, end) - 1;
        if (at >= end) end = lineEnd(at);
      } else if (isAmong(letter, "[{") && (startsValue || !brackets_.empty())) {
        brackets_.push_back(at);
      } else if (isAmong(letter, "]}")) {
        passClosingBracket(at);
      } else if (startsValue && letter == '&') {
        at = std::min(text_.find_first_of(" \t\r\n", at), end) - 1;
        continue;
      } else if (startsValue && isAmong(letter, "|>")) {
        startsBlockText_ = true;
      }
      last_ = isAmong(letter, "\"'#") ? letter : text_[at];
      valuesEnd_ = at + 1;
    }
    return end;
  }

  /// Outside brackets it breaks nothing, and the level's reader knows whether a colour belongs there.
  bool passBareColor(std::size_t& at) {
    const std::string_view word = colorWordOf(text_.substr(at));
    const auto cause = last_ == ':' && !brackets_.empty() ? unquotedColorCause(word) : std::nullopt;
    if (!cause) return false;
    slips_.push_back({at, word.size(), std::string(" '").append(word) + "'", *cause, at});
    at += word.size() - 1;
    return true;
  }

  /// Returns where the quoted text ends, or likely should.
  std::size_t passQuote(std::size_t opening, std::size_t end) {
    if (const std::size_t closed = endOfQuote(text_, opening); closed != kNone) {
      if (text_[opening] == '"') joinSurrogates(opening, closed);
      return closed;
    }
    const std::string_view rest = text_.substr(opening, end - opening);
    const std::size_t length = std::min(
        {rest.find_first_of(brackets_.empty() ? "\r" : ",]}\r"), rest.size(), last_ == ':' ? kNone : rest.find(": ")});
    const bool closesLater = rest.find(rest[0], 1) < length;
    slips_.push_back({opening, length, closesLater ? "''" : std::string(rest.substr(0, length)) + rest[0],
                      "this quote is never closed", opening, true});
    return opening + length;
  }

  /// JSON escapes a letter beyond U+FFFF in two halves, which the parser refuses.
  void joinSurrogates(std::size_t opening, std::size_t closed) {
    const std::string_view quoted = text_.substr(0, closed);
    for (std::size_t at = quoted.find('\\', opening); at != kNone; at = quoted.find('\\', at + 2)) {
      const char16_t high = escapedUnit(quoted.substr(at));
      const char16_t low = QChar::isHighSurrogate(high) ? escapedUnit(quoted.substr(at + kEscapeLength)) : 0;
      if (!QChar::isLowSurrogate(low)) continue;
      slips_.push_back({at, 2 * kEscapeLength, QString::fromUtf16(std::array{high, low}.data(), 2).toStdString()});
      ++joined_;
    }
  }

  char closerOf(std::size_t bracket) const { return text_[bracket] == '[' ? ']' : '}'; }

  void addOpenBracket(std::size_t closeAt) {
    const std::size_t bracket = brackets_.back();
    brackets_.pop_back();
    slips_.push_back({closeAt, 0, std::string(1, closerOf(bracket)),
                      text_[bracket] == '[' ? "this '[' is never closed" : "this '{' is never closed", bracket, true});
  }

  void passClosingBracket(std::size_t at) {
    if (brackets_.size() > 1 && closerOf(brackets_.back()) != text_[at] &&
        closerOf(brackets_[brackets_.size() - 2]) == text_[at]) {
      addOpenBracket(at);
    }
    if (!brackets_.empty()) brackets_.pop_back();
  }

  /// A bracket that was opened after a key cannot go on in a line that is indented no deeper than the key.
  void closeBrackets(const SourceLine& next) {
    if (brackets_.empty() || isAmong(last_, ",[{") || brackets_.front() == firstLetter_) return;
    const bool goesOn = next.start < text_.size() && (next.first - next.start > indent_ || isIndentedByTab(next) ||
                                                      isAmong(text_[next.first], ",]}<=|>"));
    while (!goesOn && !brackets_.empty()) addOpenBracket(valuesEnd_);
  }

  std::string_view text_;
  std::size_t firstLetter_ = lineFrom(0).first;
  bool usesSpaces_ = false;
  bool inConflict_ = false;
  bool startsBlockText_ = false;
  std::size_t indent_ = 0;  // of the last line that began outside brackets
  char last_ = ',';         // but for spaces and comments
  std::size_t valuesEnd_ = 0;
  std::vector<std::size_t> brackets_;
  std::vector<Slip> slips_;
  std::size_t joined_ = 0;  // of the slips, which are no faults
};

}  // namespace

bool hasConflictMarker(std::string_view text) {
  return text.starts_with("<<<<<<<") || text.find("\n<<<<<<<") != kNone || text.find("\n>>>>>>>") != kNone;
}

std::vector<Slip> findSlips(std::string_view text) { return SlipFinder(text).find(); }

std::size_t endOfQuote(std::string_view text, std::size_t opening) {
  const char quote = text[opening];
  bool ranOn = false;
  for (std::size_t offset = opening + 1; offset < text.size(); ++offset) {
    const std::string_view rest = text.substr(offset);
    if (quote == '"' ? rest[0] == '\\' : rest.starts_with("''")) {
      ++offset;
    } else if (rest[0] == quote) {
      const bool opensAnother = ranOn && rest.size() > 1 && !isAmong(rest[1], " \t\r\n,:]}");
      return opensAnother ? kNone : offset + 1;
    }
    ranOn |= rest[0] == '\n' || rest.starts_with(": ");
  }
  return kNone;
}

std::optional<std::string> unquotedColorCause(std::string_view comment) {
  const std::string_view word = colorWordOf(comment);
  if (!parseColor(word)) return {};
  return "a colour needs quotes, or its # starts a comment: write \"" + std::string(word) + "\"";
}

}  // namespace limen
