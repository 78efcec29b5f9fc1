#include "editor/engine/level/entity_values.h"

#include <sstream>

#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

/// They are separated by spaces or commas. A light's colour has its brightness as a fourth.
std::optional<glm::dvec3> parseThreeNumbers(std::string text, bool allowsMore) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  glm::dvec3 vector;
  std::string word;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> number = words >> word ? parseNumber(word) : std::nullopt;
    if (!number) return {};
    vector[axis] = *number;
  }
  return allowsMore || !(words >> word) ? std::optional(vector) : std::nullopt;
}

Result<Value> parseFieldColor(const EntityField& field, const std::string& text) {
  if (const std::optional<Color> color = text.empty() ? Color() : parseColor(text)) return *color;
  const std::optional<glm::dvec3> numbers = parseThreeNumbers(text, true);
  if (!numbers) return fail("a colour such as \"#c4504a\"");
  const glm::u8vec3 bytes = glm::clamp(*numbers * (field.isFractional ? 255.0 : 1.0) + 0.5, 0.0, 255.0);
  return Color{bytes.r, bytes.g, bytes.b};
}

/// A failure says what was expected.
Result<Value> parseUnchecked(const EntityField& field, const std::string& text) {
  const auto isText = [&](std::string_view word) { return equalsIgnoreCase(word, text); };
  switch (field.type) {
    case FieldType::number:
    case FieldType::integer:
      if (text.empty()) return std::clamp(0.0, field.range[0], std::max(field.range[0], field.range[1]));
      if (const std::optional<double> number = parseNumber(text)) return *number;
      return fail("a number");
    case FieldType::flag:
      if (std::ranges::any_of(std::array{"true", "yes", "1"}, isText)) return true;
      if (std::ranges::any_of(std::array{"false", "no", "0", ""}, isText)) return false;
      return fail("true or false");
    case FieldType::vector:
      if (const auto vector = text.empty() ? glm::dvec3(0) : parseThreeNumbers(text, false)) return *vector;
      return fail("three numbers");
    case FieldType::color: return parseFieldColor(field, text);
    case FieldType::choice: return text.empty() && !field.choices.empty() ? field.choices[0] : text;
    case FieldType::text:
    case FieldType::reference: break;
  }
  return text;
}

}  // namespace

const std::string* customValueOf(const Entry& entry, std::string_view name) {
  const auto found = std::ranges::find(entry.properties, name, &CustomProperties::value_type::first);
  return found == entry.properties.end() ? nullptr : &found->second;
}

void setCustomValue(Entry& entry, const std::string& name, const std::string& text) {
  const auto found = std::ranges::find(entry.properties, name, &CustomProperties::value_type::first);
  (found == entry.properties.end() ? entry.properties.emplace_back(name, "") : *found).second = text;
}

std::span<const EntityField> fieldsOf(const Level& level, const Entity& entity) {
  const EntityType* type = level.entityTypes.find(entity.type);
  return type ? std::span(type->fields) : std::span<const EntityField>();
}

Property propertyOf(const EntityField& field) {
  constexpr std::array kTypes{PropertyType::text,   PropertyType::number, PropertyType::integer, PropertyType::flag,
                              PropertyType::choice, PropertyType::color,  PropertyType::vector3, PropertyType::id};
  return {.key = field.name,
          .label = field.label.empty() ? field.name : field.label,
          .type = kTypes[static_cast<std::size_t>(field.type)],
          .min = field.range[0],
          .max = field.range[1],
          .choices = field.choices,
          .choiceLabels = field.choiceLabels,
          .refKind = Kind::entity,
          .help = field.help};
}

Result<Value> parseFieldValue(const EntityField& field, const std::string& text) {
  const Result<Value> value = parseUnchecked(field, text);
  if (!value) return fail(inQuotes(field.name) + " must be " + value.error().cause + ", not " + inQuotes(text));
  return checkValue(propertyOf(field), *value).map([&] { return *value; });
}

std::string fieldText(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return numberText(*number);
  if (const auto* color = std::get_if<Color>(&value)) return colorText(*color);
  if (const auto* vector = std::get_if<glm::dvec3>(&value))
    return numberText(vector->x) + ' ' + numberText(vector->y) + ' ' + numberText(vector->z);
  return std::get<std::string>(value);
}

Value valueOf(const Entity& entity, const EntityField& field) {
  for (const std::string* text : {customValueOf(entity, field.name), &field.defaultText}) {
    if (const Result<Value> value = text ? parseFieldValue(field, *text) : fail({})) return *value;
  }
  return *parseUnchecked(field, {});
}

std::optional<Ref> findEntityTarget(const Level& level, const Id& id) {
  for (const Kind kind : kEntityTargetKinds) {
    if (findEntry(level, {kind, id})) return Ref{kind, id};
  }
  return {};
}

renderer::Aabb localBoundsOf(const Level& level, const Entity& entity) {
  static const EntityType unknown;
  const EntityType* found = level.entityTypes.find(entity.type);
  const EntityType& type = found ? *found : unknown;
  const glm::dvec3 centre = entity.size || type.isVolume ? glm::dvec3(0) : type.centre;
  const glm::dvec3 half = entity.size.value_or(type.size) / 2.0;
  return {centre - half, centre + half};
}

}  // namespace limen::inline level
