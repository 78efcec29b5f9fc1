#include "editor/io/yaml/property_reader.h"

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

Result<glm::dvec2> readVector2(const YamlNode& node) {
  return readNumbers(node, 2).map([](const auto& numbers) { return glm::dvec2(numbers[0], numbers[1]); });
}

Result<glm::dvec3> readVector3(const YamlNode& node) {
  return readNumbers(node, 3).map([](const auto& numbers) { return glm::dvec3(numbers[0], numbers[1], numbers[2]); });
}

Result<Color> readColor(const YamlNode& node) {
  if (const auto color = parseColor(node.text())) return *color;
  return mismatch(node, "a colour such as \"#c4504a\"");
}

Result<std::string> readChoice(const Property& property, const YamlNode& node) {
  for (const std::string& choice : property.choices) {
    if (sameButForCase(choice, node.text())) return choice;
  }
  return readText(node);
}

Result<std::vector<glm::dvec2>> readPoints(const YamlNode& node) {
  if (!node.isList()) return mismatch(node, "a list of [x, y] pairs");
  std::vector<glm::dvec2> points;
  for (const YamlNode& item : node.items()) {
    const auto point = readVector2(item);
    if (!point) return tl::unexpected(point.error());
    points.push_back(*point);
  }
  return points;
}

Result<std::vector<int>> readIntegers(const YamlNode& node) {
  if (!node.isList()) return mismatch(node, "a list of whole numbers");
  std::vector<int> integers;
  for (const YamlNode& item : node.items()) {
    const auto number = readNumber(item);
    if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9) return mismatch(item, "whole numbers");
    integers.push_back(static_cast<int>(*number));
  }
  return integers;
}

Result<std::vector<Id>> readIds(const YamlNode& node) {
  if (node.isMap()) return mismatch(node, "a list of ids");
  std::vector<Id> ids;
  // One id alone needs no brackets.
  for (const YamlNode& item : node.isList() ? node.items() : std::span(&node, 1)) {
    const Result<std::string> id = readText(item);
    if (!id) return tl::unexpected(id.error());
    ids.push_back(*id);
  }
  return ids;
}

Result<Value> readUnchecked(const Property& property, const YamlNode& node) {
  switch (property.type) {
    case PropertyType::flag:
    case PropertyType::section: return readFlag(node);
    case PropertyType::integer:
    case PropertyType::number: return readNumber(node);
    case PropertyType::vector2: return readVector2(node);
    case PropertyType::vector3: return readVector3(node);
    case PropertyType::color: return readColor(node);
    case PropertyType::choice: return readChoice(property, node);
    case PropertyType::points: return readPoints(node);
    case PropertyType::integers: return readIntegers(node);
    case PropertyType::ids: return readIds(node);
    case PropertyType::text:
    case PropertyType::id:
    case PropertyType::path: break;
  }
  return readText(node);
}

}  // namespace

Result<Value> readValue(const Property& property, const YamlNode& node) {
  Result<Value> value = readUnchecked(property, node);
  if (!value) {
    value.error().cause = inQuotes(property.key) + " " + value.error().cause;
  } else if (const Result<> checked = checkValue(property, *value); !checked) {
    return tl::unexpected(Failure{checked.error().cause, {}, node.place});
  }
  return value;
}

}  // namespace limen::io
