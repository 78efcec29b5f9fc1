// Properties that hold for every export format.

#include <QRegularExpression>
#include <numeric>

#include "editor/io/export/safe_names.h"
#include "tests/support/export_folder.h"
#include "tests/support/levels.h"
#include "tests/support/model_files.h"
#include "tests/support/suite.h"

namespace limen::test {

class EveryFormatTest : public QObject {
  Q_OBJECT

  /// The web page supports every feature.
  static void addFormatsWithLimits() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"out.glb", "out.gltf", "out.json", "out.obj", "out.fbx", "project"}) {
      QTest::newRow(name) << name;
    }
  }
  static void addFormats() {
    addFormatsWithLimits();
    for (const char* name : {"out.html", "out.zip"}) QTest::newRow(name) << name;
  }

 private slots:
  void theSameLevelGivesTheSameBytes() {
    const auto exported = [] {
      const ExportFolder folder;
      const Level level = loadTestLevel("hut.yaml");
      for (const char* name : {"a.glb", "a.gltf", "a.json", "a.html", "a.zip", "a.obj", "a.fbx", "a"})
        folder.exportTo(level, name);
      return folder.contents();
    };
    const auto first = exported();
    QTest::qSleep(2000);  // in case a format stores the time, which ZIP does in steps of 2 s
    const auto second = exported();
    QCOMPARE(second.size(), first.size());
    for (const auto& [name, bytes] : first) QVERIFY2(second.at(name) == bytes, name.c_str());
  }

  void aCancelledExportWritesNothing_data() { addFormats(); }
  void aCancelledExportWritesNothing() {
    QFETCH(const QString, name);
    const ExportFolder folder;
    const ExportFormat* format = formatOf(name.toStdString());
    const ExportRequest request{format ? format->name : "godot", folder / name.toStdString(), "level"};
    for (const double stop : {0.0, 0.3, 0.9}) {
      QVERIFY(!exportLevel(loadTestLevel(kShedLevel), request, [&](double fraction) { return fraction < stop; }));
      QVERIFY(folder.contents().empty());
    }
  }

  void oneFileThatCannotBeWrittenLeavesTheOthersAsTheyWere() {
    const ExportFolder folder;
    folder.write("out.obj/in-the-way", "");
    folder.exportTo(loadTestLevel("room"), "game");
    std::filesystem::remove(folder / "game/.limen-export.json");
    folder.write("game/.limen-export.json/in-the-way", "");
    std::filesystem::remove_all(folder / "game/levels");
    folder.write("project/addons", "a file where a folder is needed");
    const auto before = folder.contents();
    QVERIFY(describe(folder.tryExport(loadTestLevel(kShedLevel), "out.obj").error()).find("out.obj") !=
            std::string::npos);
    QVERIFY(!folder.tryExport(loadTestLevel(kShedLevel), "project"));
    // The manifest is the last file to be written.
    QVERIFY(!folder.tryExport(loadTestLevel(kShedLevel), "game"));
    QVERIFY(folder.contents() == before);
  }

  void anObjsMaterialsReplaceOnlyTheirOwnUnchangedFile() {
    const ExportFolder folder;
    folder.write("scene.mtl", "mine");
    for (int time = 0; time < 2; ++time)
      QVERIFY(folder.exportTo(loadTestLevel(kShedLevel), "scene.obj").contains("scene-2.mtl"));
    QCOMPARE(folder.read("scene.mtl"), "mine");
    QVERIFY(folder.read("scene.obj").find("mtllib scene-2.mtl\n") != std::string::npos);
    QCOMPARE(folder.contents().size(), 3);

    const std::string edited = folder.read("scene-2.mtl") + "Ns 10\n";
    folder.write("scene-2.mtl", edited);
    folder.exportTo(loadTestLevel(kShedLevel), "scene.obj");
    QCOMPARE(folder.read("scene-2.mtl"), edited);

    folder.exportTo(loadTestLevel(kShedLevel), "a b.obj");
    const std::string first = folder.read("a_b.mtl");
    folder.exportTo(loadTestLevel("room"), "a_b.obj");
    QCOMPARE(folder.read("a_b.mtl"), first);
  }

  void aGroupsCustomPropertiesAreExported() {
    const Level level = loadTestLevel(R"(limen: 1
spaces: {s: {groups: {squad: {properties: {wave: "1.10"}}}, objects: {a: {shape: box, size: [1, 1, 1], group: squad}}}})");
    const ExportFolder folder;
    for (const char* name : {"out.json", "out.gltf"}) folder.exportTo(level, name);
    QCOMPARE(entryWithId(folder.json("out.json")["groups"], "squad")["properties"].toObject()["wave"], "1.10");
    const QJsonValue root = folder.json("out.gltf");
    QCOMPARE(root["nodes"][0]["extras"]["groups"][0]["properties"]["wave"], "1.10");
  }

  void blockoutKeepsItsGridAndLightsTheirIntensity() {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel("room"), "room.gltf");
    const QJsonValue room = folder.json("room.gltf");
    QCOMPARE(room["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"].toInt(-1), 0);
    const Level plain = loadTestLevel(
        "limen: 1\nspaces: {s: {objects: {a: {shape: box, size: [1, 1, 1]}}, lights: {lamp: {intensity: 2}}}}");
    for (const char* name : {"plain.gltf", "project"}) folder.exportTo(plain, name);
    const Object played = meshFrom(folder / "project/levels/level.glb");
    QVERIFY(modelOf(played)->materials().at(0)->texture.image);
    const QJsonValue root = folder.json("plain.gltf");
    const int light =
        entryWithId(root["nodes"], "lamp")["extensions"].toObject().value("KHR_lights_punctual")["light"].toInt(-1);
    COMPARE_NEAR(root["extensions"]["KHR_lights_punctual"]["lights"][light]["intensity"].toDouble(),
                 2 * std::numbers::pi, 1e-6);
  }

  void eachReportsItsUnsupportedFeatures_data() { addFormatsWithLimits(); }
  void eachReportsItsUnsupportedFeatures() {
    QFETCH(const QString, name);
    const ExportFolder folder;
    const QString notes = folder.exportTo(loadTestLevel("hut.yaml"), name.toStdString());
    QVERIFY2(notes.contains(name == "out.json" ? "no meshes" : "portal"), qPrintable(notes));
    QVERIFY(folder.exportTo(loadTestLevel("room"), name.toStdString()).size() < notes.size());
  }

  void eachSaysWhetherItActsOnRules_data() { addFormatsWithLimits(); }
  void eachSaysWhetherItActsOnRules() {
    QFETCH(const QString, name);
    QCOMPARE(ExportFolder().exportTo(loadTestLevel("gun-and-fling.yaml"), name.toStdString()).contains("rules"),
             name != "project");
  }

  void rulesAreExportedAsData() {
    const ExportFolder folder;
    for (const char* name : {"out.json", "out.gltf"}) folder.exportTo(loadTestLevel("behind-you.yaml"), name);
    const QJsonObject data = folder.json("out.json");
    const QJsonValue rule = entryWithId(data["rules"], "to-autumn");
    QCOMPARE(rule["when"]["volume"], "before-statue");
    QCOMPARE(rule["then"][0]["to"], "autumn-door");
    QCOMPARE(rule["then"][0]["warp"].toArray().size(), 16);
    QCOMPARE(vectorOf(entryWithId(data["volumes"], "before-statue")["size"]), glm::dvec3(5, 3, 6));
    QVERIFY(folder.read("out.gltf").find("to-autumn") != std::string::npos);
  }

  void aBrokenLinkIsAPanelAndIsMentioned() {
    const ExportFolder folder;
    const std::string text = replaced(kShedLevel, "link: way-out", "link: gone");
    QVERIFY(folder.exportTo(loadTestLevel(text), "out.json").contains("'gone', which does not exist"));
    QCOMPARE(entryWithId(folder.json("out.json")["portals"], "door")["link"], "");
  }

  void aLevelsNameStaysInItsFolder() {
    const ExportFolder folder;
    QVERIFY(exportLevel(loadTestLevel(hostileLevel()), {"godot", folder / "a/project", "../../x"}));
    for (const auto& [name, bytes] : folder.contents())
      QVERIFY2(name == "a" || name.starts_with("a/project"), name.c_str());
    QVERIFY(exists(folder / "a/project/levels/______x.glb"));
  }

  void anyNamesComeOutSafeAndDistinct() {
    const QRegularExpression plain(R"(^[\p{L}\p{N}_][\p{L}\p{N}_-]*$)");
    const auto piece = rc::gen::element<std::string>("a", "A", "../", "\"", "<", "_wheel", "-col", "-2", "é", " ", "_");
    VERIFY_PROPERTY([&] {
      UniqueNames names;
      QStringList taken;
      for (const auto& pieces : *rc::gen::container<std::vector<std::vector<std::string>>>(
               rc::gen::resize(3, rc::gen::container<std::vector<std::string>>(piece)))) {
        const QString name =
            QString::fromStdString(names.claim(std::accumulate(pieces.begin(), pieces.end(), std::string())));
        RC_ASSERT(name.contains(plain));
        RC_ASSERT(!name.endsWith("_wheel") && !name.endsWith("-col"));
        RC_ASSERT(!taken.contains(name, Qt::CaseInsensitive));
        taken << name;
      }
    });
  }
};

LIMEN_TEST(EveryFormatTest)

}  // namespace limen::test

#include "every_format_test.moc"
