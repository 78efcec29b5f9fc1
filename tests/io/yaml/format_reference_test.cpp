// Checks the tables in docs/format.md against the property tables. `./dev docs` regenerates them.
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/yaml_writer.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

std::string rangeCell(const Property& property) {
  const std::string unit = property.unit.empty() || property.unit == "°" ? property.unit : " " + property.unit;
  if (property.min == -property.max) return ", ±" + numberText(property.max) + unit;
  return ", " + numberText(property.min) + " to " + numberText(property.max) + unit;
}

std::string valueCell(const Property& property) {
  switch (property.type) {
    case PropertyType::flag: return "`true`, `false`";
    case PropertyType::integer: return "whole number" + rangeCell(property);
    case PropertyType::number: return "number" + rangeCell(property);
    case PropertyType::vector2: return "`[x, y]`" + rangeCell(property);
    case PropertyType::vector3: return "`[x, y, z]`" + rangeCell(property);
    case PropertyType::color: return "colour";
    case PropertyType::text: return "text";
    case PropertyType::id:
      return std::string(QString("oe").contains(QChar(nameOf(property.refKind)[0])) ? "id of an " : "id of a ") +
             nameOf(property.refKind);
    case PropertyType::ids: return std::string("list of ids of ") + nameOf(property.refKind) + "s";
    case PropertyType::texts: return "list of texts";
    case PropertyType::path: return "path";
    case PropertyType::positions: return "list of `[x, y, z]`" + rangeCell(property);
    case PropertyType::points: return "list of `[x, y]`" + rangeCell(property);
    case PropertyType::integers: return "list of whole numbers" + rangeCell(property);
    case PropertyType::section: return "map";
    case PropertyType::choice: break;
  }
  std::string words;
  for (const std::string& choice : property.choices) words += (words.empty() ? "`" : ", `") + choice + "`";
  return words;
}

std::string defaultCell(Kind kind, const Property& property) {
  if (property.required) return "required";
  if (!property.unsetMeaning.empty()) return property.unsetMeaning;
  const std::string text = yamlValue(defaultOf(kind, property));
  return property.type == PropertyType::section || text == "\"\"" || text == "[]" ? "none" : "`" + text + "`";
}

std::string referenceTable(Kind kind) {
  std::string table = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
  for (const Property& property : propertiesOf(kind)) {
    table += "| `" + property.key + "` | " + valueCell(property) + " | " + defaultCell(kind, property) + " | " +
             property.help + " |\n";
  }
  return table;
}

}  // namespace

class FormatReferenceTest : public QObject {
  Q_OBJECT

 private slots:
  void thePageListsEveryProperty() {
    const std::filesystem::path path = sourcePath("docs/format.md");
    std::string page = readFile(path).value();
    for (std::size_t index = 0; index < kKindCount; ++index) {
      const auto kind = static_cast<Kind>(index);
      const std::string marker = std::string("<!-- generated: ") + nameOf(kind) + " -->\n";
      QVERIFY2(page.find(marker) != std::string::npos, marker.c_str());
      const std::size_t start = page.find(marker) + marker.size();
      page.replace(start, page.find("\n\n", start - 1) + 1 - start, referenceTable(kind));
    }
    if (qEnvironmentVariableIsSet("LIMEN_REWRITE_DOCS")) QVERIFY(writeFile(path, page));
    QVERIFY2(page == readFile(path).value(), "docs/format.md is stale: run ./dev docs");
  }

  void theExampleIsInSavedForm() {
    const QString page = QString::fromStdString(sourceText("docs/format.md"));
    const QString example = page.section("```yaml\n", 1).section("```", 0, 0);
    QCOMPARE(formatted(example.toStdString()), example);
  }
};

LIMEN_TEST(FormatReferenceTest)

}  // namespace limen::test

#include "format_reference_test.moc"
