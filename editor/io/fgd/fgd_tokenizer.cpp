#include "editor/io/fgd/fgd_tokenizer.h"

namespace limen::io {
namespace {

class FgdTokenizer {
 public:
  explicit FgdTokenizer(std::string_view text) : rest_(text) {}

  Result<std::vector<FgdToken>> run() && {
    while (!rest_.empty()) {
      const SourceLocation start = location_;
      if (static_cast<unsigned char>(rest_[0]) <= ' ') {
        take(1);
      } else if (rest_.starts_with("//")) {
        take(rest_.find_first_of("\r\n"));
      } else if (rest_[0] == '"') {
        if (!readString()) return tl::unexpected(Failure{"this string has no closing quote", {}, start});
      } else if (kPunctuation.find(rest_[0]) != std::string_view::npos) {
        tokens_.push_back({FgdToken::Type::punctuation, take(1), start});
      } else {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(kWordEnds));
        tokens_.push_back({FgdToken::Type::word,
                           take(word.find("//") == std::string_view::npos ? word.size() : word.find("//")), start});
      }
    }
    tokens_.push_back({FgdToken::Type::end, {}, location_});
    return std::move(tokens_);
  }

 private:
  static constexpr std::string_view kPunctuation = "()[]{}=:,+";
  static constexpr std::string_view kWordEnds = "()[]{}=:,\" \t\r\n";

  std::string take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    for (const char byte : taken)
      location_ =
          byte == '\n' ? SourceLocation{location_.line + 1, 1} : SourceLocation{location_.line, location_.column + 1};
    return std::string(taken);
  }

  bool readString() {
    FgdToken token{FgdToken::Type::string, {}, location_};
    for (take(1); !rest_.starts_with('"'); token.text += take(1)) {
      if (rest_.empty()) return false;
      if (rest_.starts_with("\\\"")) take(1);
    }
    take(1);
    if (tokens_.size() >= 2 && tokens_.back().is('+') && tokens_[tokens_.size() - 2].type == FgdToken::Type::string) {
      tokens_.pop_back();
      tokens_.back().text += token.text;
    } else {
      tokens_.push_back(std::move(token));
    }
    return true;
  }

  std::string_view rest_;
  SourceLocation location_{1, 1};
  std::vector<FgdToken> tokens_;
};

}  // namespace

Result<std::vector<FgdToken>> tokenizeFgd(std::string_view text) { return FgdTokenizer(text).run(); }

}  // namespace limen::io
