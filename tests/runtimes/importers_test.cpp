// Other programs accept what is exported.
#include <QDir>
#include <QJsonDocument>

#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/support/suite.h"

namespace limen::test {

class ImportersTest : public QObject {
  Q_OBJECT

  static QJsonValue importInBlender(const ExportFolder& folder, const std::string& name,
                                    const char* lightingMode = "SPEC") {
    // Debian's Blender takes its modules from the first Python on the PATH, which may be a user's own.
    runProgram("env", {"PATH=/usr/bin:" + qEnvironmentVariable("PATH"), "blender", "--background", "--factory-startup",
                       "--python-exit-code", "1", "--python", runtimeFile("import_in_blender.py"), "--", lightingMode,
                       (folder / name).c_str(), (folder / "seen.json").c_str()});
    return folder.json("seen.json");
  }

 private slots:
  void theKhronosValidatorFindsNoError() {
    QStringList levels = QDir(sourcePath("samples")).entryList({"*.yaml"});
    QVERIFY(levels.size() >= 4);
    for (const QString& file : QDir(sourcePath("tests/io/yaml")).entryList({"*.yaml"}))
      levels << "../tests/io/yaml/" + file;
    levels << "shrinking-tunnel" << "limen: 1\nspaces: {empty: {}}\n" << QString::fromStdString(hostileLevel());
    const ExportFolder folder;
    for (const QString& level : levels) {
      for (const std::string name : {"whole.glb", "holed.gltf"}) {
        folder.exportTo(loadTestLevel(level.toStdString()), name, name == "holed.gltf");
        const QByteArray issues = runProgram("node", {runtimeFile("validate.js"), (folder / name).c_str()}).output;
        QVERIFY2(QJsonDocument::fromJson(issues)["numErrors"] == 0, qPrintable(level + ": " + issues.left(2000)));
      }
    }
  }

  void blenderImportsThePortalsProperties() {
    const ExportFolder folder;
    for (const char* name : {"hut.glb", "hut.json"}) folder.exportTo(loadTestLevel("hut.yaml"), name);
    const QJsonValue imported = importInBlender(folder, "hut.glb");
    const QJsonArray portals = folder.json("hut.json")["portals"].toArray();
    QCOMPARE(portals.size(), 6);
    for (const QJsonValue portal : portals) {
      const QJsonValue properties = imported[portal["node"].toString()]["properties"];
      for (const char* key : {"id", "link", "outline", "mask_id", "max_depth", "warp"}) {
        QVERIFY(!portal[key].isUndefined());
        QCOMPARE(properties[key], portal[key]);
      }
    }
    QCOMPARE(imported["lamp-near"]["type"], "LIGHT");
  }

  void blendersUnitlessModeKeepsLightIntensities() {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel(kLightsLevel), "lights.glb");
    // In Blender, a sun of strength π and a point light of 4π² watts at 1 m each light a white surface fully.
    constexpr double kPi = std::numbers::pi;
    for (const auto& [mode, divisor] : {std::pair{"COMPAT", 1.0}, {"SPEC", 683.0}}) {
      const QJsonValue imported = importInBlender(folder, "lights.glb", mode);
      COMPARE_NEAR(imported["sun"]["energy"].toDouble() * divisor / kPi, 0.3, 1e-4);
      for (const char* light : {"lamp", "spot"})
        COMPARE_NEAR(imported[light]["energy"].toDouble() * divisor / (4 * kPi * kPi), 2.7, 1e-4);
    }
  }

  void blenderReadsEachFormatInMetres() {
    const ExportFolder folder;
    for (const char* name : {"hut.glb", "hut.obj", "hut.fbx"}) {
      folder.exportTo(loadTestLevel("hut.yaml"), name);
      // Blender's Z is up.
      COMPARE_NEAR(vectorOf(importInBlender(folder, name)["cottage-walls"]["size"]), glm::dvec3(4, 3.2, 2.6), 1e-3);
    }
  }

  void theGodotProjectPlaysAsItIs() {
    const ExportedLevel exported("hut.yaml", "godot");
    runGodot(exported.pathOf("project"), {"--resolution", "320x180", "--quit-after", "10"});
    QVERIFY(exists(exported.folder() / "project/.godot/imported"));
    // The files that Godot has written must not count as edits by the user.
    QVERIFY(!exported.folder().exportTo(loadTestLevel("room"), "project").contains("changes of your own"));
  }
};

LIMEN_TEST(ImportersTest)

}  // namespace limen::test

#include "importers_test.moc"
