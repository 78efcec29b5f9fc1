// Reads plain values out of a YamlTree.
#include <algorithm>

#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {
namespace {

constexpr const char* kDecimalAdvice = "; decimals take a point, as in 1.5";

}  // namespace

tl::unexpected<Failure> mismatch(const YamlNode& node, const std::string& wanted, const std::string& advice) {
  return tl::unexpected(Failure{"must be " + wanted + ", not " + describe(node) + advice, {}, node.place});
}

std::string describe(const YamlNode& node) {
  if (node.isText()) return inQuotes(node.text());
  if (node.isList()) return "a list of " + std::to_string(node.count);
  return node.isMap() ? "a map" : "nothing";
}

Result<double> readNumber(const YamlNode& node) {
  if (const auto number = parseNumber(node.text())) return *number;
  const bool hasComma = node.text().find(',') != std::string_view::npos && parseTypedNumber(node.text());
  return mismatch(node, "a finite number", hasComma ? kDecimalAdvice : "");
}

Result<bool> readFlag(const YamlNode& node) {
  const auto is = [&](std::string_view word) { return sameButForCase(node.text(), word); };
  if (is("true") || is("yes") || is("on")) return true;
  if (is("false") || is("no") || is("off")) return false;
  return mismatch(node, "true or false");
}

Result<std::string> readText(const YamlNode& node) {
  if (node.isList() || node.isMap()) return mismatch(node, "text");
  return std::string(node.text());
}

Result<std::vector<double>> readNumbers(const YamlNode& node, std::size_t count) {
  if (node.items().size() != count) {
    const bool tooMany = node.items().size() > count;
    return mismatch(node, "a list of " + std::to_string(count) + " numbers", tooMany ? kDecimalAdvice : "");
  }
  std::vector<double> numbers;
  numbers.reserve(count);
  for (const YamlNode& item : node.items()) {
    const auto number = readNumber(item);
    if (!number) return tl::unexpected(number.error());
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace limen::io
