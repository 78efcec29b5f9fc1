// Reads numbers, booleans and text from YAML nodes.
#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

tl::unexpected<Failure> typeMismatch(const YamlNode& node, const std::string& expected, const std::string& advice) {
  return failAt(node.location, "must be " + expected + ", not " + describe(node) + advice);
}

std::string describe(const YamlNode& node) {
  if (node.isScalar()) return inQuotes(node.text());
  if (node.isList()) return "a list of " + std::to_string(node.count);
  return node.isMap() ? "a map" : "nothing";
}

Result<double> readNumber(const YamlNode& node) {
  if (const auto number = parseNumber(node.text())) return *number;
  const bool hasComma = node.text().find(',') != std::string_view::npos && parseTypedNumber(node.text());
  return typeMismatch(node, "a finite number", hasComma ? kDecimalAdvice : "");
}

Result<bool> readBool(const YamlNode& node) {
  const auto is = [&](std::string_view word) { return equalsIgnoreCase(node.text(), word); };
  if (is("true") || is("yes") || is("on")) return true;
  if (is("false") || is("no") || is("off")) return false;
  return typeMismatch(node, "true or false");
}

Result<std::string> readText(const YamlNode& node) {
  if (node.isList() || node.isMap()) return typeMismatch(node, "text");
  return std::string(node.text());
}

Result<std::vector<double>> readNumbers(const YamlNode& node, std::size_t count) {
  if (node.items().size() != count) {
    const bool tooMany = node.items().size() > count;
    return typeMismatch(node, "a list of " + std::to_string(count) + " numbers", tooMany ? kDecimalAdvice : "");
  }
  return readEach(node.items(), readNumber);
}

}  // namespace limen::io
