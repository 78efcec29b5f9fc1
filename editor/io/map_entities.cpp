#include "editor/io/map_entities.h"

#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

std::int64_t packedBitsOf(const Entry& entry, const std::string& key) {
  const std::string* text = customValueOf(entry, key);
  return text ? static_cast<std::int64_t>(std::clamp(parseNumber(*text).value_or(0), 0.0, 4294967295.0)) : 0;
}

void eraseCustomValue(Entry& entry, const std::string& name) {
  std::erase_if(entry.properties, [&](const auto& property) { return property.first == name; });
}

std::string mapValueText(const EntityField& field, const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "1" : "0";
  const auto* color = std::get_if<Color>(&value);
  if (!color) return fieldText(value);
  const glm::dvec3 bytes(color->red, color->green, color->blue);
  return fieldText(field.isFractional ? glm::round(bytes / 255.0 * 1e4) / 1e4 : bytes);
}

}  // namespace

CustomProperties mapKeysOf(const Level& level, const Entity& entity) {
  Entry keys{.properties = entity.properties};
  for (const EntityField& field : fieldsOf(level, entity)) {
    const std::string* own = customValueOf(entity, field.name);
    const Value value = valueOf(entity, field);
    if (field.type == FieldType::flag && !field.packedIn.empty()) {
      const std::int64_t others = packedBitsOf(keys, field.packedIn) & ~std::int64_t{field.bit};
      eraseCustomValue(keys, field.name);
      setCustomValue(keys, field.packedIn, std::to_string(others | (std::get<bool>(value) ? field.bit : 0)));
    } else if (const std::string& text = own ? *own : field.defaultText; !text.empty()) {
      // A colour that is numbers already may have a brightness after them.
      const bool isKept = !parseFieldValue(field, text) || (field.type == FieldType::color && !parseColor(text));
      setCustomValue(keys, field.name, isKept ? text : mapValueText(field, value));
    }
  }
  return keys.properties;
}

CustomProperties entityValuesOf(const EntityType& type, const CustomProperties& keys) {
  const Entry source{.properties = keys};
  Entry values = source;
  for (const EntityField& field : type.fields) {
    const std::string* text = customValueOf(source, field.name);
    Result<Value> value = text ? parseFieldValue(field, *text) : fail({});
    if (field.type == FieldType::flag && !field.packedIn.empty()) {
      value = (packedBitsOf(source, field.packedIn) & field.bit) != 0;
      const std::int64_t others = packedBitsOf(values, field.packedIn) & ~std::int64_t{field.bit};
      others == 0 ? eraseCustomValue(values, field.packedIn)
                  : setCustomValue(values, field.packedIn, std::to_string(others));
    }
    if (!value || (field.type == FieldType::color && std::ranges::count(*text, ' ') > 2)) continue;
    const bool isDefault = *value == valueOf({}, field) && (!field.defaultText.empty() || !field.packedIn.empty());
    isDefault ? eraseCustomValue(values, field.name) : setCustomValue(values, field.name, fieldText(*value));
  }
  return values.properties;
}

glm::dvec3 mapAnglesOf(const glm::dvec3& rotation) {
  return roundNoise({-rotation.x, std::remainder(rotation.y - 90, 360) + 180, -rotation.z});
}

glm::dvec3 rotationOfMapAngles(const glm::dvec3& angles) {
  return roundNoise(
      {-std::remainder(angles.x, 360), std::remainder(angles.y - 90, 360), -std::remainder(angles.z, 360)});
}

}  // namespace limen::io
