#include "editor/edits/expression_parser.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

namespace limen::inline edits {
namespace {

/// A recursive descent parser. A syntax error gives NaN, which propagates to the result.
class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : rest_(text) {}

  double parse() {
    const double value = sum();
    skipSpaces();
    return rest_.empty() ? value : kInvalid;
  }

 private:
  static constexpr double kInvalid = std::numeric_limits<double>::quiet_NaN();

  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

  /// Consumes and returns the next character if it is one of `symbols`. Otherwise returns 0.
  char accept(std::string_view symbols) {
    skipSpaces();
    return rest_.find_first_of(symbols) == 0 ? std::exchange(rest_, rest_.substr(1)).front() : '\0';
  }

  double sum() {
    double value = product();
    while (const char symbol = accept("+-")) value = symbol == '+' ? value + product() : value - product();
    return value;
  }

  double product() {
    double value = factor();
    while (const char symbol = accept("*/")) value = symbol == '*' ? value * factor() : value / factor();
    return value;
  }

  double factor() {
    if (accept("-")) return -factor();
    if (accept("+")) return factor();
    if (accept("(")) {
      const double value = sum();
      return accept(")") ? value : kInvalid;
    }
    double value = kInvalid;
    rest_.remove_prefix(fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr - rest_.data());
    return value;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<double> evaluate(std::string_view text) {
  constexpr std::size_t kMaxLength = 500;  // bounds the recursion depth
  if (text.size() > kMaxLength) return {};
  std::string normalized(text);
  std::ranges::replace(normalized, ',', '.');
  const double value = ExpressionParser(normalized).parse();
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::function<double(double)> parseAdjustment(std::string_view text) {
  const std::optional<double> amount = text.size() > 2 && text[1] == '=' ? evaluate(text.substr(2)) : std::nullopt;
  if (!amount) return {};
  switch (text[0]) {
    case '+': return [by = *amount](double number) { return number + by; };
    case '-': return [by = *amount](double number) { return number - by; };
    case '*': return [by = *amount](double number) { return number * by; };
    case '/': return [by = *amount](double number) { return number / by; };
    default: return {};
  }
}

}  // namespace limen::inline edits
