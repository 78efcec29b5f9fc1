// `limen bake`, and the subcommands that use its file.
#include <QImage>
#include <QJsonArray>

#include "tests/app/cli/command_line_fixture.h"
#include "tests/support/light_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class BakeSubcommandTest : public QObject, CommandLineFixture {
  Q_OBJECT

  QImage rendered(const QString& expectedWarning = {}) const {
    const RunResult result = runExpecting(0, "render level.yaml -o out.png --size=160x120");
    const bool isAsExpected =
        expectedWarning.isEmpty() ? result.errors.isEmpty() : result.errors.contains(expectedWarning);
    QTest::qVerify(isAsExpected, "isAsExpected", qPrintable(result.errors), __FILE__, __LINE__);
    return QImage(folder_->filePath("out.png"));
  }

 private slots:
  void init() {
    resetFolder();
    write("level.yaml", kYardAndCellarLevel);
  }

  void renderUsesTheBakeUntilItIsStaleOrDamaged() {
    const QImage live = rendered();
    QCOMPARE(runExpecting(0, "bake level.yaml").output, "Baked 6 objects.\n");
    QVERIFY(rendered() != live);
    const QString bytes = read("level.bake");
    QVERIFY(runExpecting(0, "bake level.yaml").output.startsWith("Baked 0 of 6 objects"));
    QCOMPARE(runExpecting(0, "bake level.yaml --all").output, "Baked 6 objects.\n");
    QVERIFY(read("level.bake") == bytes);

    write("level.yaml", QString(kYardAndCellarLevel).replace("size: [3, 1, 3]", "size: [2, 1, 3]"));
    QVERIFY(rendered("run 'limen bake'") != live);
    QVERIFY(runExpecting(0, "bake level.yaml").output.startsWith("Baked 1 of 6 objects"));

    write("level.bake", bytes.left(100));
    QCOMPARE(rendered("level.bake:1:1: warning: the baked light is damaged"), live);
    QCOMPARE(runExpecting(0, "bake level.yaml").output, "Baked 6 objects.\n");
  }

  void gltfHasTheLightmapsAndTheirUvs() {
    runExpecting(0, "bake level.yaml");
    for (const char* options : {"", "--holes"}) {
      runExpecting(0, QString("export level.yaml -o out.gltf ") + options);
      const QJsonDocument gltf = QJsonDocument::fromJson(read("out.gltf").toUtf8());
      int lightmapped = 0;
      for (const QJsonValue node : gltf["nodes"].toArray()) {
        const QJsonValue texture = node["extras"]["lightmap_texture"];
        if (texture.isUndefined()) continue;
        ++lightmapped;
        QCOMPARE(gltf["images"][gltf["textures"][texture.toInt()]["source"].toInt()]["mimeType"], "image/png");
        QVERIFY(node["extras"]["lightmap_intensity"].toDouble() >= 1);
        QVERIFY(gltf["meshes"][node["mesh"].toInt()]["primitives"][0]["attributes"]["TEXCOORD_1"].isDouble());
      }
      QCOMPARE(lightmapped, 6);
    }
  }
};

LIMEN_TEST(BakeSubcommandTest)

}  // namespace limen::test

#include "bake_subcommand_test.moc"
