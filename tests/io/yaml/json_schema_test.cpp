// Tests the JSON Schema with a real validator, and checks its published copy. `./dev docs` regenerates that.
#include "editor/io/yaml/json_schema.h"

#include <QDir>
#include <QProcess>

#include "editor/io/file_io.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/export_folder.h"
#include "tests/support/suite.h"

namespace limen::test {

class JsonSchemaTest : public QObject {
  Q_OBJECT

  /// "done", then the sorted paths of the values that the schema rejects.
  static QString rejectedPaths(const std::string& level) {
    const ExportFolder folder;
    folder.write("schema.json", levelSchema());
    QProcess python;
    python.setProcessChannelMode(QProcess::MergedChannels);
    python.start("/usr/bin/python3",
                 {"-c",
                  "import sys, json, yaml, jsonschema\n"
                  "schema = json.load(open(sys.argv[1], 'rb'))\n"
                  "jsonschema.Draft7Validator.check_schema(schema)\n"
                  "for error in jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(sys.stdin.buffer)):\n"
                  "  print(*error.path, sep='/')\n"
                  "print('done')",
                  QString::fromStdString((folder / "schema.json").string())});
    python.write(QByteArray::fromStdString(level));
    python.closeWriteChannel();
    python.waitForFinished();
    QStringList lines = QString(python.readAll()).split('\n', Qt::SkipEmptyParts);
    lines.sort();
    return lines.join(' ');
  }

 private slots:
  void thePublishedCopyIsUpToDate() {
    const std::filesystem::path path = sourcePath("resources/level.schema.json");
    if (qEnvironmentVariableIsSet("LIMEN_REWRITE_DOCS")) QVERIFY(writeFile(path, levelSchema()));
    QVERIFY2(readFile(path) == levelSchema(), "resources/level.schema.json is stale: run ./dev docs");
  }

  void theSamplesAndEveryKeyPass() {
    for (const char* folder : {"samples", "tests/io/yaml"}) {
      for (const QFileInfo& file : QDir(sourcePath(folder)).entryInfoList({"*.yaml"})) {
        QCOMPARE(rejectedPaths(readFile(file.filesystemFilePath()).value()), "done");
      }
    }
  }

  void errorsAreReportedAtTheirPaths() {
    QCOMPARE(rejectedPaths(withObjects("      a: {shape: blob, size: [1, 1, 1], x-mine: 1}\n"
                                       "      b: {shape: box, size: [1, 0, 1]}\n"
                                       "      c: {shape: box, size: [1, 1, 1], body: {mas: 1}}\n"
                                       "      d: {size: [1, 1, 1]}\n")),
             "done spaces/s/objects/a/shape spaces/s/objects/b/size/1 spaces/s/objects/c/body spaces/s/objects/d");
  }

  void bothKindsOfSchemaReferenceSurviveWithoutAWarning() {
    const std::string text = "# yaml-language-server: $schema=level.schema.json\nlimen: 1\nspaces: {}\n";
    QCOMPARE(formatted(text), QString::fromStdString(text));
    const auto parsed = readLevel(R"({"$schema": "level.schema.json", "limen": 1, "spaces": {}})", "a.json");
    QVERIFY(parsed.value().warnings.empty());
    QVERIFY(writeLevel(parsed->level).find("level.schema.json") != std::string::npos);
  }
};

LIMEN_TEST(JsonSchemaTest)

}  // namespace limen::test

#include "json_schema_test.moc"
