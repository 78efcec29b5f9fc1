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
  return typeMismatch(node, "a colour such as \"#c4504a\"");
}

Result<std::string> readChoice(const Property& property, const YamlNode& node) {
  for (const std::string& choice : property.choices) {
    if (equalsIgnoreCase(choice, node.text())) return choice;
  }
  return readText(node);
}

Result<int> readInteger(const YamlNode& node) {
  const auto number = readNumber(node);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9) return typeMismatch(node, "whole numbers");
  return static_cast<int>(*number);
}

Result<Value> readUnchecked(const Property& property, const YamlNode& node) {
  switch (property.type) {
    case PropertyType::flag:
    case PropertyType::section: return readBool(node);
    case PropertyType::integer:
    case PropertyType::number: return readNumber(node);
    case PropertyType::vector2: return readVector2(node);
    case PropertyType::vector3: return readVector3(node);
    case PropertyType::color: return readColor(node);
    case PropertyType::choice: return readChoice(property, node);
    case PropertyType::points:
      if (!node.isList()) return typeMismatch(node, "a list of [x, y] pairs");
      return readEach(node.items(), readVector2);
    case PropertyType::positions:
      if (!node.isList()) return typeMismatch(node, "a list of [x, y, z] points");
      return readEach(node.items(), readVector3);
    case PropertyType::integers:
      if (!node.isList()) return typeMismatch(node, "a list of whole numbers");
      return readEach(node.items(), readInteger);
    case PropertyType::ids:
      if (node.isMap()) return typeMismatch(node, "a list of ids");
      return readEach(node.isList() ? node.items() : std::span(&node, 1), readText);  // one id needs no brackets
    case PropertyType::texts:
      if (!node.isList()) return typeMismatch(node, "a list");
      return readEach(node.items(), readText);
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
    return failAt(node.location, checked.error().cause);
  }
  return value;
}

}  // namespace limen::io
