// Which files of a Godot project an export may touch.
#include "tests/support/export_folder.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class GodotProjectTest : public QObject {
  Q_OBJECT

 private slots:
  void anExistingProjectOnlyGainsFiles() {
    const ExportFolder folder;
    folder.write("game/project.godot", "mine");
    folder.write("game/levels/level.tscn", "my scene");
    folder.write("game/addons/limen/player.gd", "my player");
    const auto before = folder.contents();
    const QString notes = folder.exportTo(loadTestLevel(kShedLevel), "game");
    const auto after = folder.contents();
    for (const auto& [name, bytes] : before) QCOMPARE(after.at(name), bytes);
    QVERIFY(after.contains("game/levels/level.glb") && after.contains("game/addons/limen/world.gd"));
    QVERIFY(notes.contains("player.gd has changes of your own"));
  }

  void exportingAgainUpdatesTheLevelAndKeepsEveryEdit() {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel(kShedLevel), "game");
    const std::string shed = folder.read("game/levels/level.glb");
    const std::array edited{"game/project.godot", "game/levels/level.tscn", "game/addons/limen/walker.gd"};
    for (const char* name : edited) folder.write(name, "edited");
    std::filesystem::remove(folder / "game/addons/limen/gate.gd");
    for (int count = 0; count < 2; ++count) folder.exportTo(loadTestLevel("room"), "game");
    QVERIFY(folder.read("game/levels/level.glb") != shed);
    for (const char* name : edited) QCOMPARE(folder.read(name), "edited");
    QVERIFY(exists(folder / "game/addons/limen/gate.gd"));
  }

  void aSpaceKeepsItsPlaceUnlessItWouldOverlapAnother() {
    const ExportFolder folder;
    Level level = loadTestLevel(kShedLevel);
    QString notes;
    const auto hallAfterWidening = [&](double width) {
      level.objects.edit("lawn", [&](Object& lawn) { lawn.edit().size.x = width; });
      notes = folder.exportTo(level, "game");
      const std::string glb = folder.read("game/levels/level.glb");
      const std::size_t start = glb.find("\"translation\"", glb.find("\"name\":\"hall\""));
      return glb.substr(start, glb.find(']', start) - start);
    };
    const std::string first = hallAfterWidening(30);
    level.spaces.put({{"attic"}});
    QCOMPARE(hallAfterWidening(160), first);
    QVERIFY(!notes.contains("has moved"));
    QVERIFY(hallAfterWidening(400) != first);
    QVERIFY(notes.contains("'hall' has moved"));
  }

  void levelsOfOneNameEachKeepTheirFiles() {
    const ExportFolder folder;
    const auto exportFrom = [&](const std::string& file, const std::string& level) {
      folder.write(file, "");
      const std::filesystem::path path = folder / file;
      QVERIFY(exportLevel(loadTestLevel(level), {"godot", folder / "game", path.stem().string(), false, path}));
    };
    exportFrom("one/level 1.yaml", kShedLevel);
    const std::string first = folder.read("game/levels/level_1.glb");
    for (int time = 0; time < 2; ++time) {
      exportFrom("one/level_1.yaml", "room");
      exportFrom("two/level 1.yaml", "fling");
    }
    QVERIFY(folder.read("game/levels/level_1.glb") == first);
    QVERIFY(exists(folder / "game/levels/level_1-3.tscn") && !exists(folder / "game/levels/level_1-4.glb"));

    std::filesystem::remove(folder / "one/level 1.yaml");
    exportFrom("moved/level 1.yaml", "room");
    QVERIFY(folder.read("game/levels/level_1.glb") != first);

    // With two levels gone, either may be the one that moved.
    const std::string second = folder.read("game/levels/level_1.glb");
    for (const char* file : {"moved/level 1.yaml", "two/level 1.yaml"}) std::filesystem::remove(folder / file);
    exportFrom("elsewhere/level 1.yaml", "fling");
    QVERIFY(folder.read("game/levels/level_1.glb") == second && exists(folder / "game/levels/level_1-4.glb"));
  }

  void aUsersModelWithTheLevelsNameStopsTheExport() {
    const ExportFolder folder;
    folder.write("game/levels/level.glb", "my model");
    const auto before = folder.contents();
    QVERIFY(folder.tryExport(loadTestLevel(kShedLevel), "game").error().file.ends_with("level.glb"));
    QVERIFY(folder.contents() == before);
  }
};

LIMEN_TEST(GodotProjectTest)

}  // namespace limen::test

#include "godot_project_test.moc"
