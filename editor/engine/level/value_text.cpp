#include "editor/engine/level/value_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace limen::inline level {
namespace {

char toLowerAscii(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

/// Damerau–Levenshtein distance (optimal string alignment). A change of case costs nothing.
std::size_t editDistance(std::string_view one, std::string_view other) {
  const std::size_t width = other.size() + 1;
  std::vector<std::size_t> costs((one.size() + 1) * width);
  for (std::size_t row = 0; row <= one.size(); ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t cell = row * width + column;
      if (row == 0 || column == 0) {
        costs[cell] = row + column;
        continue;
      }
      const std::size_t change = toLowerAscii(one[row - 1]) == toLowerAscii(other[column - 1]) ? 0 : 1;
      costs[cell] = std::min({costs[cell - 1] + 1, costs[cell - width] + 1, costs[cell - width - 1] + change});
      if (row > 1 && column > 1 && one[row - 1] == other[column - 2] && one[row - 2] == other[column - 1]) {
        costs[cell] = std::min(costs[cell], costs[cell - 2 * width - 2] + 1);
      }
    }
  }
  return costs.back();
}

}  // namespace

std::string numberText(double number) {
  if (number == 0) return "0";
  const bool extreme = std::abs(number) < 1e-7 || std::abs(number) >= 1e16;
  std::array<char, 48> digits{};
  const auto format = extreme ? std::chars_format::scientific : std::chars_format::fixed;
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr);
  // YAML 1.1 parsers read an exponent as a number only if there is a decimal point.
  const std::size_t exponent = text.find('e');
  if (exponent != std::string::npos && text.find('.') == std::string::npos) text.insert(exponent, ".0");
  return text;
}

std::string lengthText(double metres) {
  const auto inTenths = [](double number) { return numberText(std::round(number * 10) / 10); };
  if (std::abs(metres) < 0.00995) return inTenths(metres * 1000) + " mm";
  return std::abs(metres) < 0.9995 ? inTenths(metres * 100) + " cm" : numberText(std::round(metres * 100) / 100) + " m";
}

std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::optional<double> parseTypedNumber(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos) return {};
  std::string plain(text.substr(first, text.find_last_not_of(' ') - first + 1));
  std::ranges::replace(plain, ',', '.');
  return parseNumber(plain);
}

std::string colorText(Color color) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "#";
  for (const unsigned channel : {color.red, color.green, color.blue})
    text += {kDigits[channel / 16], kDigits[channel % 16]};
  return text;
}

std::optional<Color> parseColor(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return {};
  unsigned bits = 0;
  if (std::from_chars(text.data() + 1, text.data() + text.size(), bits, 16).ptr != text.data() + text.size()) return {};
  const auto channel = [&](int index) {
    return static_cast<std::uint8_t>(text.size() == 4 ? (bits >> 4 * index & 15) * 17 : bits >> 8 * index);
  };
  return Color{channel(2), channel(1), channel(0)};
}

bool equalsIgnoreCase(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, toLowerAscii, toLowerAscii);
}

std::string toSingleLine(std::string_view text, std::size_t maxBytes) {
  std::size_t length = std::min(text.size(), maxBytes);
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char character) { return character < ' ' || character == 0x7f; }, ' ');
  return length < text.size() ? shown + "..." : shown;
}

std::string inQuotes(std::string_view text) { return "'" + toSingleLine(text, 80) + "'"; }

std::string didYouMean(std::string_view word, std::span<const std::string> known) {
  const std::string* nearest = nullptr;
  std::size_t bestDistance = word.size() < 6 ? 2 : 3;
  for (const std::string& candidate : known) {
    if (candidate.size() + bestDistance <= word.size() || word.size() + bestDistance <= candidate.size()) continue;
    const std::size_t distance = editDistance(word, candidate);
    if (distance >= bestDistance) continue;
    bestDistance = distance;
    nearest = &candidate;
  }
  return nearest ? "; did you mean " + inQuotes(*nearest) + "?" : "";
}

}  // namespace limen::inline level
