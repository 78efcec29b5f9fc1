#include "editor/io/yaml/json_schema.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/level_file.h"

namespace limen::io {
namespace {

QString toQString(std::string_view text) { return QString::fromUtf8(text); }

QJsonObject tupleOf(const QJsonObject& item, int count) {
  return {{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}};
}

/// YAML parsers read an id such as 12 as a number, but Limen accepts any scalar as text.
QJsonObject anyText() { return {{"type", QJsonArray{"string", "number", "boolean", "null"}}}; }

/// An entity's vector is a list.
QJsonObject fieldValueSchema() { return {{"type", QJsonArray{"string", "number", "boolean", "null", "array"}}}; }

/// A section may be left empty.
QJsonObject mapOf(const QJsonObject& value) {
  return {{"type", QJsonArray{"object", "null"}}, {"additionalProperties", value}};
}

QJsonObject mapWith(const QJsonObject& keys) {
  return {{"type", QJsonArray{"object", "null"}},
          {"properties", keys},
          {"patternProperties", QJsonObject{{"^x-", QJsonObject()}}},
          {"additionalProperties", false}};
}

QJsonObject typeSchema(const Property& property) {
  const bool isWhole = property.type == PropertyType::integer || property.type == PropertyType::integers;
  QJsonObject number{{"type", isWhole ? "integer" : "number"}, {"minimum", property.min}, {"maximum", property.max}};
  switch (property.type) {
    case PropertyType::flag: return {{"type", "boolean"}};
    case PropertyType::integer:
    case PropertyType::number: return number;
    case PropertyType::vector2: return tupleOf(number, 2);
    case PropertyType::vector3: return tupleOf(number, 3);
    case PropertyType::points: return {{"type", "array"}, {"items", tupleOf(number, 2)}};
    case PropertyType::positions: return {{"type", "array"}, {"items", tupleOf(number, 3)}};
    case PropertyType::integers: return {{"type", "array"}, {"items", number}};
    case PropertyType::texts:
    case PropertyType::ids: return {{"type", "array"}, {"items", anyText()}};
    case PropertyType::color: return {{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{3}){1,2}$"}};
    case PropertyType::section: return mapWith({});
    case PropertyType::text:
    case PropertyType::id:
    case PropertyType::path: return anyText();
    case PropertyType::choice: break;
  }
  QJsonArray words;
  for (const std::string& choice : property.choices) words.append(toQString(choice));
  return {{"enum", words}};
}

QJsonValue defaultJson(Kind kind, const Property& property) {
  const bool hasDefault = !property.required && property.type != PropertyType::section && property.unsetMeaning.empty();
  const Value value = hasDefault ? defaultOf(kind, property) : Value();
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* pair = std::get_if<glm::dvec2>(&value)) return QJsonArray{pair->x, pair->y};
  if (const auto* triple = std::get_if<glm::dvec3>(&value)) return QJsonArray{triple->x, triple->y, triple->z};
  if (const auto* color = std::get_if<Color>(&value)) return toQString(colorText(*color));
  if (const auto* text = std::get_if<std::string>(&value); text && !text->empty()) return toQString(*text);
  return QJsonValue::Undefined;
}

QJsonObject propertySchema(Kind kind, const Property& property) {
  QJsonObject schema = kind == Kind::field && property.key == "default" ? fieldValueSchema() : typeSchema(property);
  schema["description"] = toQString(property.help + (property.unit.empty() ? "" : " (" + property.unit + ")"));
  schema["default"] = defaultJson(kind, property);
  return schema;
}

QJsonObject entrySchema(Kind kind) {
  QJsonObject keys{{kCustomKey, mapOf(kind == Kind::entity ? fieldValueSchema() : anyText())}};
  if (kind == Kind::group) keys[kOverridesKey] = mapOf(mapOf({}));
  QJsonArray required;
  if (kind == Kind::settings) {
    keys[kVersionKey] = QJsonObject{{"const", kFormatVersion}, {"description", "The format's version."}};
    keys[kSchemaKey] = QJsonObject{{"type", "string"}};
    required = {kVersionKey, "spaces"};
  }
  for (const Collection& collection : collectionsOf(kind)) {
    keys[collection.key] = mapOf({{"$ref", QString("#/definitions/") + nameOf(collection.kind)}});
  }
  if (const auto list = itemListOf(kind)) {
    const QJsonObject item{{"$ref", QString("#/definitions/") + nameOf(list->kind)}};
    keys[list->key] =
        QJsonObject{{"anyOf", QJsonArray{QJsonObject{{"type", QJsonArray{"array", "null"}}, {"items", item}}, item}}};
  }
  for (const Property& property : propertiesOf(kind)) {
    if (property.required) required.append(toQString(property.key));
    if (leafKeyOf(property) == property.key) {
      keys[toQString(property.key)] = propertySchema(kind, property);
      continue;
    }
    QJsonObject section = keys.value(toQString(sectionOf(property))).toObject(mapWith({}));
    QJsonObject children = section.value("properties").toObject();
    children[toQString(leafKeyOf(property))] = propertySchema(kind, property);
    section["properties"] = children;
    keys[toQString(sectionOf(property))] = section;
  }
  QJsonObject schema = mapWith(keys);
  if (!required.empty()) {
    schema["type"] = "object";
    schema["required"] = required;
  }
  return schema;
}

}  // namespace

std::string levelSchema() {
  QJsonObject definitions;
  for (std::size_t index = 1; index < kKindCount; ++index) {
    definitions[nameOf(static_cast<Kind>(index))] = entrySchema(static_cast<Kind>(index));
  }
  QJsonObject schema = entrySchema(Kind::settings);
  schema[kSchemaKey] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "Limen level";
  schema["definitions"] = definitions;
  return QJsonDocument(schema).toJson().toStdString();
}

}  // namespace limen::io
