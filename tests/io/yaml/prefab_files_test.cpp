// Reading and writing prefabs, in a level and in files of their own.
#include "editor/checks/problems.h"
#include "editor/edits/naming.h"
#include "editor/io/yaml/linked_files.h"
#include "tests/support/export_folder.h"
#include "tests/support/levels.h"
#include "tests/support/prefab_levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

constexpr const char* kStoolFile = R"(# A stool.
limen: 1
materials:
  wood: {color: "#884400"}
spaces:
  yard:
    x-copied: part
    objects:
      seat: {shape: box, size: [1, 1, 1], material: wood}
)";

constexpr const char* kStoolUser = R"(limen: 1
materials:
  wood: {}
prefabs:
  stool:
    file: stool.yaml
spaces:
  here:
    instances:
      one: {prefab: stool}
      two: {prefab: stool, position: [3, 0, 0], overrides: {seat: {material: wood}}}
)";

}  // namespace

class PrefabFilesTest : public QObject {
  Q_OBJECT

 private slots:
  void onlyPrefabsAndInstancesAreSaved() {
    const Level level = levelOf(kBoothYard);
    QCOMPARE(writeLevel(level), kBoothYard);
    QCOMPARE(level.portals.find("north/a/door")->link, "north/b/door");
    QCOMPARE(level.portals.find("west/door")->size, glm::dvec2(2.4, 4.4));
    QCOMPARE(writeLevel(levelOf(writeLevelFor(level, "a.json"))), kBoothYard);
  }

  void anIdThatTheLevelHasKeepsItsMeaning() {
    const Level level = levelOf(replaced(kBoothYard, "      wall:", "      east/door:"));
    QVERIFY(level.objects.contains("east/door"));
    QCOMPARE(level.portals.find("east/door~")->link, "west/door");
  }

  void anOverrideOfANestedInstanceMovesItsMembers() {
    const Level level = levelOf(replaced(kBoothYard, "position: [0, 0, -12]}",
                                         "overrides: {a: {position: [9, 0, 0]}, a/back: {material: green}}}"));
    QCOMPARE(level.objects.find("north/a/back")->position, glm::dvec3(9, 1.5, -0.1));
    QCOMPARE(level.objects.find("north/a/back")->material(), "green");
  }

  void badPrefabsAreRefusedWithTheirPlace() {
    const auto failureOf = [](const std::string& text) { return linesOf(parseLevel(text, "a.yaml").failures); };
    QCOMPARE(
        failureOf(
            "limen: 1\nspaces: {}\nprefabs:\n  a: {instances: {x: {prefab: b}}}\n  b: {instances: {y: {prefab: a}}}\n"),
        "a.yaml:5:19: the prefab 'a' contains itself, through the instance 'y'");
    std::string doubling = "limen: 1\nspaces: {}\nprefabs:\n  p0: {volumes: {v: {}}}\n";
    for (int index = 1; index < 30; ++index)
      doubling +=
          QString("  p%1: {instances: {a: {prefab: p%2}, b: {prefab: p%2}}}\n").arg(index).arg(index - 1).toStdString();
    QVERIFY2(failureOf(doubling).contains("expands past the limit of 200000 entries"), qPrintable(failureOf(doubling)));
    QVERIFY(failureOf(replaced(kBoothYard, "back: {material: green}", "back: {size: 3}")).startsWith("a.yaml:33:"));
    QVERIFY(failureOf(replaced(kBoothYard, "position: [8, 0, 0]", "position: [100000, 0, 0]"))
                .startsWith("a.yaml:33:7: object 'west/back'"));
  }

  void aFilesMaterialsAndChangesAreItsOwn() {
    const ExportFolder folder;
    folder.write("stool.yaml", kStoolFile);
    folder.write("level.yaml", kStoolUser);
    Draft draft{loadLevel(folder / "level.yaml").value().level};
    QCOMPARE(draft.level.objects.find("one/seat")->material(), "stool/wood");
    QCOMPARE(draft.level.objects.find("two/seat")->material(), "wood");
    QCOMPARE(writeLevel(draft.level), kStoolUser);
    QVERIFY(takeChangedPrefabFiles(draft.level, folder / "level.yaml").empty());

    QVERIFY(applyEdit(draft, setting({Kind::object, "one/seat"}, "size", glm::dvec3(2))));
    QVERIFY(applyEdit(draft, setting({Kind::material, "stool/wood"}, "roughness", 0.5)));
    // An autosave has the changes, though the file does not.
    Level recovered = readLevel(writeLevel(draft.level), (folder / "level.yaml").string()).value().level;
    const auto files = takeChangedPrefabFiles(recovered, folder / "level.yaml");
    QCOMPARE(files.size(), 1U);
    QCOMPARE(newLines(kStoolFile, files[0].second),
             (QStringList{"wood: {color: \"#884400\", roughness: 0.5}",
                          "seat: {shape: box, size: [2, 2, 2], material: wood}"}));
    QVERIFY(files[0].second.starts_with("# A stool."));
    QCOMPARE(writeLevel(recovered), kStoolUser);
  }

  void aMissingOrBrokenFileLosesNothing() {
    const ExportFolder folder;
    folder.write("level.yaml", kStoolUser);
    for (const char* cause : {"there is no such file", "stool.yaml:2:"}) {
      Level level = loadLevel(folder / "level.yaml").value().level;
      QCOMPARE(writeLevel(level), kStoolUser);
      QVERIFY(takeChangedPrefabFiles(level, folder / "level.yaml").empty());
      QVERIFY(checkAssetsOnly(level).at(0).message.find(cause) != std::string::npos);
      QCOMPARE(rename(level, {Kind::material, "wood"}, "oak").value().key, "oak");
      QVERIFY(writeLevel(level).find("{seat: {material: oak}}") != std::string::npos);
      folder.write("stool.yaml", "limen: 1\nspaces: 3");
    }
  }

  void filesThatContainEachOtherAreRefused() {
    const ExportFolder folder;
    folder.write("level.yaml", kStoolUser);
    folder.write("stool.yaml", "limen: 1\nspaces: {}\nprefabs: {outer: {file: level.yaml}}\n");
    const QString failure = linesOf(parseLevelFile(folder / "level.yaml").failures);
    QVERIFY2(failure.contains("level.yaml:5:3: prefab 'stool'") && failure.contains("contains itself"),
             qPrintable(failure));
  }

  void everyKeyOfPrefabsAndEntitiesRoundTrips() {
    const std::string text = sourceText("tests/io/yaml/format-1-prefabs.yaml");
    QCOMPARE(linesOf(parseLevel(text, "a.yaml").warnings), "");
    QCOMPARE(newLines(text, writeLevel(levelOf(text))).join('\n'), "");
    QCOMPARE(levelOf(text).objects.find("east/statue")->modelScale(), 4);
  }
};

LIMEN_TEST(PrefabFilesTest)

}  // namespace limen::test

#include "prefab_files_test.moc"
