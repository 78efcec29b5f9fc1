#include "editor/io/yaml/yaml_writer.h"

#include <QByteArray>

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

bool isLetter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }

/// Whether the text is safe as a plain (unquoted) scalar, both as a key and in flow style.
bool isPlainSafe(std::string_view text) {
  const auto isSafe = [](char character) {
    return isLetter(character) || (character >= '0' && character <= '9') ||
           std::string_view("_-+./ ").find(character) != std::string_view::npos;
  };
  return !text.empty() && std::ranges::all_of(text, isSafe) && !text.starts_with(' ') && !text.ends_with(' ') &&
         text != "-" && !text.starts_with("- ") && !text.starts_with("---") && !text.starts_with("...");
}

bool isKeyword(std::string_view text) {
  constexpr std::array kKeywords{"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
  return text.size() <= 5 && std::ranges::any_of(kKeywords, [&](auto word) { return equalsIgnoreCase(text, word); });
}

std::string doubleQuoted(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    if (character == '"' || character == '\\') {
      quoted += {'\\', character};
    } else if (character == '\n') {
      quoted += "\\n";
    } else if (code < ' ' || code == 0x7f) {
      quoted += {'\\', 'x', kDigits[code / 16], kDigits[code % 16]};
    } else {
      quoted += character;
    }
  }
  return quoted + '"';
}

/// Includes a trailing space. Characters that a tag cannot contain are percent-encoded.
std::string tagText(std::string_view tag) {
  constexpr std::string_view kStandard = "tag:yaml.org,2002:";
  const bool isStandard = tag.starts_with(kStandard);
  const std::string name(tag.substr(isStandard ? kStandard.size() : 1));
  if ((isStandard || tag[0] == '!') && isPlainSafe(name) && name.find(' ') == std::string::npos) {
    return (isStandard ? "!!" : "!") + name + ' ';
  }
  return "!<" + QByteArrayView(tag).toByteArray().toPercentEncoding("#;/?:@&=+$,!*'()[]%").toStdString() + "> ";
}

template <class Items, class Write>
std::string bracketed(const Items& items, Write write, char opening = '[', char closing = ']') {
  std::string text(1, opening);
  for (const auto& item : items) {
    if (text.size() > 1) text += ", ";
    text += write(item);
  }
  return text + closing;
}

struct ValueWriter {
  std::string operator()(std::monostate /*nothing*/) const { return "null"; }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(double number) const { return numberText(number); }
  std::string operator()(const glm::dvec2& xy) const { return bracketed(std::array{xy.x, xy.y}, *this); }
  std::string operator()(const glm::dvec3& xyz) const { return bracketed(std::array{xyz.x, xyz.y, xyz.z}, *this); }
  std::string operator()(Color color) const { return doubleQuoted(colorText(color)); }
  std::string operator()(const std::string& text) const { return yamlText(text); }
  std::string operator()(const std::vector<glm::dvec2>& points) const { return bracketed(points, *this); }
  std::string operator()(const std::vector<glm::dvec3>& points) const { return bracketed(points, *this); }
  std::string operator()(const std::vector<int>& integers) const { return bracketed(integers, numberText); }
  std::string operator()(const std::vector<Id>& ids) const { return bracketed(ids, yamlText); }
};

}  // namespace

std::string yamlText(std::string_view text) {
  const bool isPlain = isPlainSafe(text) && (isLetter(text[0]) || text[0] == '_') && !isKeyword(text);
  return isPlain ? std::string(text) : doubleQuoted(text);
}

std::string yamlCustomValue(std::string_view text) {
  const auto number = parseNumber(text);
  const bool isPlain = text == "true" || text == "false" || (number && numberText(*number) == text);
  return isPlain ? std::string(text) : yamlText(text);
}

std::string yamlValue(const Value& value) { return std::visit(ValueWriter(), value); }

std::string yamlNode(const YamlNode& node) {
  const auto writePair = [](const YamlPair& pair) { return yamlNode(pair.key) + ": " + yamlNode(pair.value); };
  const std::string tag = node.tag ? tagText(node.tag) : "";
  if (node.isMap()) return tag + bracketed(node.pairs(), writePair, '{', '}');
  if (node.isList()) return tag + bracketed(node.items(), yamlNode);
  if (node.isNull()) return "null";
  return tag + (!node.quoted && isPlainSafe(node.text()) ? std::string(node.text()) : doubleQuoted(node.text()));
}

}  // namespace limen::io
