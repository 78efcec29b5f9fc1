#include "editor/edits/expression_parser.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

namespace limen::inline edits {
namespace {

/// Anything that does not parse is NaN, which every operation passes on.
class Calculator {
 public:
  explicit Calculator(std::string_view text) : rest_(text) {}

  double whole() {
    const double value = sum();
    skipSpaces();
    return rest_.empty() ? value : kWrong;
  }

 private:
  static constexpr double kWrong = std::numeric_limits<double>::quiet_NaN();

  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

  bool take(char sign) {
    skipSpaces();
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  double sum() {
    for (double value = product();;) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    for (double value = factor();;) {
      if (take('*')) {
        value *= factor();
      } else if (take('/')) {
        value /= factor();
      } else {
        return value;
      }
    }
  }

  double factor() {
    if (take('-')) return -factor();
    if (take('+')) return factor();
    if (take('(')) {
      const double value = sum();
      return take(')') ? value : kWrong;
    }
    double value = kWrong;
    rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr - rest_.data());
    return value;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<double> evaluate(std::string_view text) {
  constexpr std::size_t kLongest = 500;  // which bounds the depth of brackets
  if (text.size() > kLongest) return {};
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  const double value = Calculator(pointed).whole();
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::function<double(double)> adjustmentIn(std::string_view text) {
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
