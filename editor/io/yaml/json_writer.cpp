#include "editor/io/yaml/json_writer.h"

#include <QJsonArray>
#include <QJsonDocument>

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

std::string jsonString(std::string_view text) {
  // The space keeps a leading U+FEFF from being taken for a byte order mark.
  const QJsonArray holder{QString::fromStdString(std::string(" ").append(text)).sliced(1)};
  return QJsonDocument(holder).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

std::string jsonScalar(const YamlNode& node) {
  if (node.isNull()) return "null";
  if (node.quoted) return jsonString(node.text());
  // An integer may have more digits than a double can hold.
  const bool isInteger = std::to_string(QByteArrayView(node.text()).toLongLong()) == node.text();
  if (isInteger || node.text() == "true" || node.text() == "false") return std::string(node.text());
  const auto number = parseNumber(node.text());
  return number ? numberText(*number) : jsonString(node.text());
}

void appendJson(std::string& text, const YamlNode& node, int keyLine, std::size_t indent) {
  if (node.isList()) {
    text += '[';
    for (const YamlNode& item : node.items()) {
      if (&item != node.items().data()) text += ", ";
      appendJson(text, item, keyLine, indent);
    }
    text += ']';
  } else if (node.isMap()) {
    const bool isBlock = !node.pairs().empty() && node.pairs().front().key.location.line > keyLine;
    text += '{';
    for (const YamlPair& pair : node.pairs()) {
      if (&pair != node.pairs().data()) text += isBlock ? "," : ", ";
      if (isBlock) text.append("\n").append(indent + 2, ' ');
      text.append(jsonString(pair.key.text())).append(": ");
      appendJson(text, pair.value, pair.key.location.line, indent + 2);
    }
    if (isBlock) text.append("\n").append(indent, ' ');
    text += '}';
  } else {
    text += jsonScalar(node);
  }
}

}  // namespace

std::string jsonText(const YamlNode& root) {
  std::string text;
  appendJson(text, root, 0, 0);
  return text + '\n';
}

}  // namespace limen::io
