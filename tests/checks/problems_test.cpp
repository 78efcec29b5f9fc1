#include "editor/checks/problems.h"

#include <rapidcheck.h>

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_binding.h"
#include "tests/checks/check_levels.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/suite.h"

namespace limen::test {

class ProblemsTest : public QObject {
  Q_OBJECT

  /// `changes` are "old => new", parted by " & ".
  static Level soundBut(const QString& changes) {
    QString text = kSoundLevel;
    for (const QString& change : changes.split(" & ", Qt::SkipEmptyParts)) {
      if (text.count(change.section(" => ", 0, 0)) != 1)
        throw std::runtime_error("no one place for " + change.toStdString());
      text.replace(change.section(" => ", 0, 0), change.section(" => ", 1));
    }
    return withAssetsLoaded(levelOf(text.toStdString()), "level.yaml");
  }

  static QString problemsOf(const Level& level) {
    QStringList lines;
    for (const Problem& problem : checkLevel(level)) lines << QString::fromStdString(problem.code + " " + problem.id);
    return lines.join("; ");
  }

  /// The changes that trip a check, and those that nearly do. "%1" stands for what differs.
  static void addFaults() {
    QTest::addColumn<QString>("faulty");
    QTest::addColumn<QString>("nearly");
    QTest::addColumn<QString>("problems");
    const auto fault = [](const char* name, const QString& changes, const char* faulty, const char* nearly,
                          const char* problems) {
      QTest::newRow(name) << changes.arg(faulty) << changes.arg(nearly) << problems;
    };
    const QString door = "[0, 1.25, 0], size => ";
    const QString mirror = "# more portals => mirror: {size: [1, 2], ";
    fault("unlinked", mirror + "position: [8, 1, 0]%1}", "", ", link: mirror", "unlinked-portal mirror");
    fault("linked to nothing", "link: door, => link: %1,", "gone", "door", "broken-link way-out; dead-end-space hall");
    fault("facing its wall", door + "[0, 1.25, 0], rotation: [0, %1, 0], size", "180", "0.02",
          "portal-faces-wall door");
    fault("sunk", door + "[0, 1.25, %1], size", "-0.004", "-0.0009", "portal-sunk door");
    fault("hovering", door + "[0, 1.25, %1], size", "0.004", "0.0009", "portal-hovers door");
    fault("hovering or free", door + "[0, 1.25, %1], size", "0.1", "0.2", "portal-hovers door");
    fault("overhanging", door + "[%1, 1.25, 0], size", "2.1", "2", "portal-overhangs door");
    fault("overlapping", mirror + "position: [%1, 1, 0], link: mirror}", "1.45", "1.5", "portals-overlap mirror");
    fault("proportions", "[2, 2.5], link: door => [%1, 2.5], link: door", "2.1", "2.01", "unequal-proportions way-out");
    fault("outlines", "link: door, => link: door, outline: arch, & link: way-out, => link: way-out, outline: %1,",
          "rect", "arch", "unequal-outlines way-out");
    fault("blocked", "[2, 1.5, 0] => [%1, 1.5, 0]", "5.1", "4.85", "exit-blocked way-out");
    fault("blocked in part", "[2, 1.5, 0] => [5.1, 1.5, %1]", "0.9", "1.25", "exit-blocked way-out");
    fault("blocked by glass",
          "[2, 1.5, 0] => [5.1, 1.5, 0], material: %1 & " + mirror +
              "position: [8, 1, 0], link: back} & steps: { => back: {position: [2, 1, 0], rotation: [0, -90, 0], size: "
              "[1, 2], link: mirror}\n      steps: {",
          "red", "glass", "exit-blocked way-out");
    fault("too narrow", "[1, 2], link: steps => [%1, 2], link: steps & [1, 2], link: hatch => [%1, 2], link: hatch",
          "0.58", "0.62", "portal-too-small hatch");
    fault("step", "[6, 1.25, 0] => [6, %1, 0]", "1.35", "1.28", "step-at-seam way-out");
    fault("drop", "[6, 1.25, 0] => [6, %1, 0]", "2.5", "1.28", "drop-at-seam way-out");
    fault("no floor",
          "shape: room, position: [0, 2, 0], size: [4, 4, 4] => shape: box, position: [0, -0.5, %1], size: [4, 1, 4]",
          "-4.1", "-3.5", "drop-at-seam steps");
    fault("shared mask", "mask_id: 2 => mask_id: %1", "1", "3", "shared-mask-id hatch");
    fault("reserved mask", "mask_id: 2 => mask_id: %1", "9", "10", "reserved-mask-id hatch");
    fault("no spawn", "spawn: {space: yard, position: [0, 0, 4]} => %1", "", "spawn: {position: [0, 0, 4]}",
          "no-spawn spawn");
    fault("lost spawn", "space: yard => space: %1", "gone", "yard", "missing-space spawn");
    fault("spawn in a solid", "[0, 0, 4] => [2.5, 0, %1]", "0.1", "0.3", "spawn-in-solid spawn");
    fault("spawn over nothing", "[0, 0, 4] => [0, 3, %1]", "15.4", "14.9", "spawn-over-nothing spawn");
    fault("unreachable", "link: steps => %1", "intended_problems: unlinked-portal", "link: steps",
          "unreachable-space cellar");
    fault("dead end", "link: hatch => %1", "intended_problems: unlinked-portal", "link: hatch",
          "dead-end-space cellar");
    fault("endless scaling", mirror + "position: [8, 1, 0], link: twin}\n      twin: {link: mirror, %1}",
          "position: [-8, 1.5, 0], size: [1.5, 3]", "position: [-8, 1, 0], size: [1, 2]", "endless-scaling mirror");
    fault("material", " material: red =>  material: %1", "blue", "glass", "missing-material lawn");
    fault("face", "top: red => top: %1", "blue", "glass", "missing-material lawn");
    fault("frame", "frame_material: red => frame_material: %1", "blue", "glass", "missing-material door");
    fault("group", "group: farm => group: %1", "gone", "farm", "missing-group lawn");
    fault("bookmark", "space: hall => space: %1", "gone", "cellar", "missing-space view");
    const QString model = "chest: {shape: box => chest: {shape: mesh, file: %1";
    const char* cube = "/usr/share/assimp/models/OBJ/box_without_lineending.obj";
    fault("missing model", model, "gone.obj", cube, "missing-asset chest");
    fault("folder as a model", model, ".", cube, "broken-asset chest");
    fault("missing picture", "red: {} => red: {texture: '%1'}", "gone.png", "builtin:grass", "missing-asset red");
  }

 private slots:
  void aSoundLevelHasNone() { QCOMPARE(problemsOf(soundBut("")), ""); }

  void eachFaultIsFound_data() { addFaults(); }
  void eachFaultIsFound() {
    QFETCH(const QString, faulty);
    QTEST(problemsOf(soundBut(faulty)), "problems");
  }

  void whatIsNearlyAFaultIsNone_data() { addFaults(); }
  void whatIsNearlyAFaultIsNone() {
    QFETCH(const QString, nearly);
    QCOMPARE(problemsOf(soundBut(nearly)), "");
  }

  void eachFixLeavesTheLevelSound_data() { addFaults(); }
  void eachFixLeavesTheLevelSound() {
    QFETCH(const QString, faulty);
    Level level = soundBut(faulty);
    const Fix fix = checkLevel(level).at(0).fix;
    QVERIFY(fix.apply && !fix.name.empty());
    fix.apply(level);
    QCOMPARE(problemsOf(level), "");
    QCOMPARE(problemsOf(withAssetsLoaded(levelOf(writeLevel(level)), "level.yaml")), "");
  }

  void eachCanBeIntendedInTheFile_data() { addFaults(); }
  void eachCanBeIntendedInTheFile() {
    QFETCH(const QString, faulty);
    Level level = soundBut(faulty);
    const std::vector<Problem> problems = checkLevel(level);
    for (const Problem& problem : problems) markIntended(level, problem, true);
    level = withAssetsLoaded(levelOf(writeLevel(level)), "level.yaml");
    QCOMPARE(problemsOf(level), "");
    for (const Problem& problem : problems) markIntended(level, problem, false);
    QTEST(problemsOf(level), "problems");
  }

  void aWindowIsNoWayIn() {
    const QString small =
        "[0, 1, -4], size: [1, 2] => [0, 2, -4], size: [%1] & [0, 1, -2], size: [1, 2] => [0, 2, -2], size: [%1]";
    QCOMPARE(problemsOf(soundBut(small.arg("0.3, 0.3"))), "unreachable-space cellar");
    QCOMPARE(problemsOf(soundBut(small.arg("1, 1.2"))), "");
    QCOMPARE(problemsOf(soundBut("[2, 1.5, 0] => [5.1, 1.5, 0], material: glass")),
             "unreachable-space hall; unreachable-space cellar");
  }

  void twoSpacesThatLeadOnlyToEachOtherAreADeadEnd() {
    Level level = soundBut("link: door, => intended_problems: unlinked-portal,");
    QCOMPARE(problemsOf(level), "dead-end-space hall");
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
  }

  void aPortalIsMovedAsideAlongItsWall() {
    Level level = soundBut(
        "[0, 1.25, 0], size => [1.9, 1.25, 0], size & # more portals => mirror: {size: [1, 2], position: [2, 1, 0], "
        "link: mirror}");
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
    QVERIFY(level.portals.find("mirror")->position.x < 1);
  }

  void errorsComeFirstAndEachNamesItsEntry() {
    const std::vector<Problem> problems = checkLevel(soundBut("[0, 0, 4] => [0, 0, 40] & link: hatch => link: lawn"));
    QCOMPARE(problems.at(0).message, "portal 'steps' links to 'lawn', which is an object, not a portal");
    QCOMPARE(problems.at(0).severity, Severity::error);
    QCOMPARE(problems.at(0).id, "steps");
    QCOMPARE(problems.at(1).severity, Severity::warning);
    QCOMPARE(problems.at(1).id, "spawn");
  }

  void severalAreFixedInTurn() {
    Level level = soundBut(
        "[0, 1.25, 0], size => [0, 1.25, 0.01], size & [2, 2.5], link: door => [3, 2.5], outline: arch, link: door");
    QCOMPARE(checkLevel(level).size(), 3U);
    Level stopped = level;
    fixProblems(stopped, checkLevel(level), [](std::size_t left) { return left == 3; });
    QVERIFY(!checkLevel(stopped).empty() && checkLevel(stopped).size() < 3);
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
  }

  void whereASpaceStandsAndWhichWayIsDownChangeNothing() {
    VERIFY_PROPERTY([] {
      const auto number = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(-most, most)) / 10.0; };
      const std::string change =
          *rc::gen::element<std::string>("", "[6, 1.25, 0] => [6, 1.4, 0]", "[2, 1.5, 0] => [5.1, 1.5, 0]",
                                         "[0, 1, -4] => [0, 1, -3.98]", "[0, 1, -4] => [0, 1, -4.02]");
      Level level = soundBut(QString::fromStdString(change));
      const QString before = problemsOf(level);
      const glm::dmat4 pose =
          poseOf({number(999), number(999), number(999)}, {number(900), number(1800), number(1800)});
      transformSelection(level, {{Kind::space, "hall"}}, "hall", pose);
      level.spaces.edit("hall", [&](Space& hall) { hall.gravity = transformVector(pose, hall.gravity); });
      RC_ASSERT(problemsOf(level).toStdString() == before.toStdString());
    });
  }
};

LIMEN_TEST(ProblemsTest)

}  // namespace limen::test

#include "problems_test.moc"
