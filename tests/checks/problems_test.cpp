#include "editor/checks/problems.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_binding.h"
#include "tests/checks/check_levels.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class ProblemsTest : public QObject {
  Q_OBJECT

  /// `changes` are "old => new", separated by " & ".
  static Level validLevelWith(const QString& changes) {
    QString text = kValidLevel;
    for (const QString& change : changes.split(" & ", Qt::SkipEmptyParts)) {
      if (text.count(change.section(" => ", 0, 0)) != 1)
        throw std::runtime_error("no unique match for " + change.toStdString());
      text.replace(change.section(" => ", 0, 0), change.section(" => ", 1));
    }
    return withAssetsLoaded(levelOf(text.toStdString()), "level.yaml");
  }

  /// Each row has a change that triggers a check and one that nearly does. "%1" stands for the difference.
  static void addProblemRows() {
    QTest::addColumn<QString>("faulty");
    QTest::addColumn<QString>("nearly");
    QTest::addColumn<QString>("problems");
    const auto row = [](const char* name, const QString& changes, const char* faulty, const char* nearly,
                        const char* problems) {
      QTest::newRow(name) << changes.arg(faulty) << changes.arg(nearly) << problems;
    };
    const QString door = "[0, 1.25, 0], size => ";
    const QString mirror = "# more portals => mirror: {size: [1, 2], ";
    row("unlinked", mirror + "position: [8, 1, 0]%1}", "", ", link: mirror", "unlinked-portal mirror");
    row("linked to nothing", "link: door, => link: %1,", "gone", "door", "broken-link way-out; dead-end-space hall");
    row("facing its wall", door + "[0, 1.25, 0], rotation: [0, %1, 0], size", "180", "0.02", "portal-faces-wall door");
    row("sunk", door + "[0, 1.25, %1], size", "-0.004", "-0.0009", "portal-sunk door");
    row("hovering", door + "[0, 1.25, %1], size", "0.004", "0.0009", "portal-hovers door");
    row("hovering or free", door + "[0, 1.25, %1], size", "0.1", "0.2", "portal-hovers door");
    row("overhanging", door + "[%1, 1.25, 0], size", "2.1", "2", "portal-overhangs door");
    row("overlapping", mirror + "position: [%1, 1, 0], link: mirror}", "1.45", "1.5", "portals-overlap mirror");
    row("proportions", "[2, 2.5], link: door => [%1, 2.5], link: door", "2.1", "2.01", "unequal-proportions way-out");
    row("outlines", "link: door, => link: door, outline: arch, & link: way-out, => link: way-out, outline: %1,", "rect",
        "arch", "unequal-outlines way-out");
    row("blocked", "[2, 1.5, 0] => [%1, 1.5, 0]", "5.1", "4.85", "exit-blocked way-out");
    row("blocked in part", "[2, 1.5, 0] => [5.1, 1.5, %1]", "0.9", "1.25", "exit-blocked way-out");
    row("blocked by glass",
        "[2, 1.5, 0] => [5.1, 1.5, 0], material: %1 & " + mirror +
            "position: [8, 1, 0], link: back} & steps: { => back: {position: [2, 1, 0], rotation: [0, -90, 0], size: "
            "[1, 2], link: mirror}\n      steps: {",
        "red", "glass", "exit-blocked way-out");
    row("too narrow", "[1, 2], link: steps => [%1, 2], link: steps & [1, 2], link: hatch => [%1, 2], link: hatch",
        "0.58", "0.62", "portal-too-small hatch");
    row("step", "[6, 1.25, 0] => [6, %1, 0]", "1.35", "1.28", "step-at-seam way-out");
    row("drop", "[6, 1.25, 0] => [6, %1, 0]", "2.5", "1.28", "drop-at-seam way-out");
    row("no floor",
        "shape: room, position: [0, 2, 0], size: [4, 4, 4] => shape: box, position: [0, -0.5, %1], size: [4, 1, 4]",
        "-4.1", "-3.5", "drop-at-seam steps");
    row("shared mask", "mask_id: 2 => mask_id: %1", "1", "3", "shared-mask-id hatch");
    row("reserved mask", "mask_id: 2 => mask_id: %1", "9", "10", "reserved-mask-id hatch");
    row("no spawn", "spawn: {space: yard, position: [0, 0, 4]} => %1", "", "spawn: {position: [0, 0, 4]}",
        "no-spawn spawn");
    row("lost spawn", "space: yard => space: %1", "gone", "yard", "missing-space spawn");
    row("spawn in a solid", "[0, 0, 4] => [2.5, 0, %1]", "0.1", "0.3", "spawn-in-solid spawn");
    row("spawn over nothing", "[0, 0, 4] => [0, 3, %1]", "15.4", "14.9", "spawn-over-nothing spawn");
    row("unreachable", "link: steps => %1", "intended_problems: unlinked-portal", "link: steps",
        "unreachable-space cellar");
    row("dead end", "link: hatch => %1", "intended_problems: unlinked-portal", "link: hatch", "dead-end-space cellar");
    row("endless scaling", mirror + "position: [8, 1, 0], link: twin}\n      twin: {link: mirror, %1}",
        "position: [-8, 1.5, 0], size: [1.5, 3]", "position: [-8, 1, 0], size: [1, 2]", "endless-scaling mirror");
    row("material", " material: red =>  material: %1", "blue", "glass", "missing-material lawn");
    row("face", "top: red => top: %1", "blue", "glass", "missing-material lawn");
    row("frame", "frame_material: red => frame_material: %1", "blue", "glass", "missing-material door");
    row("group", "group: farm => group: %1", "gone", "farm", "missing-group lawn");
    row("bookmark", "space: hall => space: %1", "gone", "cellar", "missing-space view");
    const QString model = "chest: {shape: box => chest: {shape: mesh, file: %1";
    const char* cube = "/usr/share/assimp/models/OBJ/box_without_lineending.obj";
    row("missing model", model, "gone.obj", cube, "missing-asset chest");
    row("folder as a model", model, ".", cube, "broken-asset chest");
    row("missing texture", "red: {} => red: {texture: '%1'}", "gone.png", "builtin:grass", "missing-asset red");
  }

 private slots:
  void aValidLevelHasNoProblems() { QCOMPARE(problemsOf(validLevelWith("")), ""); }

  void eachProblemIsFound_data() { addProblemRows(); }
  void eachProblemIsFound() {
    QFETCH(const QString, faulty);
    QTEST(problemsOf(validLevelWith(faulty)), "problems");
  }

  void aNearMissIsNoProblem_data() { addProblemRows(); }
  void aNearMissIsNoProblem() {
    QFETCH(const QString, nearly);
    QCOMPARE(problemsOf(validLevelWith(nearly)), "");
  }

  void eachFixLeavesTheLevelValid_data() { addProblemRows(); }
  void eachFixLeavesTheLevelValid() {
    QFETCH(const QString, faulty);
    Level level = validLevelWith(faulty);
    const Fix fix = checkLevel(level).at(0).fix;
    QVERIFY(fix.apply && !fix.name.empty());
    fix.apply(level);
    QCOMPARE(problemsOf(level), "");
    QCOMPARE(problemsOf(withAssetsLoaded(levelOf(writeLevel(level)), "level.yaml")), "");
  }

  void eachCanBeIntendedInTheFile_data() { addProblemRows(); }
  void eachCanBeIntendedInTheFile() {
    QFETCH(const QString, faulty);
    Level level = validLevelWith(faulty);
    const std::vector<Problem> problems = checkLevel(level);
    for (const Problem& problem : problems) markIntended(level, problem, true);
    level = withAssetsLoaded(levelOf(writeLevel(level)), "level.yaml");
    QCOMPARE(problemsOf(level), "");
    for (const Problem& problem : problems) markIntended(level, problem, false);
    QTEST(problemsOf(level), "problems");
  }

  void aWindowDoesNotMakeASpaceReachable() {
    const QString small =
        "[0, 1, -4], size: [1, 2] => [0, 2, -4], size: [%1] & [0, 1, -2], size: [1, 2] => [0, 2, -2], size: [%1]";
    QCOMPARE(problemsOf(validLevelWith(small.arg("0.3, 0.3"))), "unreachable-space cellar");
    QCOMPARE(problemsOf(validLevelWith(small.arg("1, 1.2"))), "");
    QCOMPARE(problemsOf(validLevelWith("[2, 1.5, 0] => [5.1, 1.5, 0], material: glass")),
             "unreachable-space hall; unreachable-space cellar");
  }

  void twoSpacesThatLeadOnlyToEachOtherAreADeadEnd() {
    Level level = validLevelWith("link: door, => intended_problems: unlinked-portal,");
    QCOMPARE(problemsOf(level), "dead-end-space hall");
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
  }

  void aPortalIsMovedAsideAlongItsWall() {
    Level level = validLevelWith(
        "[0, 1.25, 0], size => [1.9, 1.25, 0], size & # more portals => mirror: {size: [1, 2], position: [2, 1, 0], "
        "link: mirror}");
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
    QVERIFY(level.portals.find("mirror")->position.x < 1);
  }

  void errorsComeFirstAndEachNamesItsEntry() {
    const std::vector<Problem> problems =
        checkLevel(validLevelWith("[0, 0, 4] => [0, 0, 40] & link: hatch => link: lawn"));
    QCOMPARE(problems.at(0).message, "portal 'steps' links to 'lawn', which is an object, not a portal");
    QCOMPARE(problems.at(0).severity, Severity::error);
    QCOMPARE(problems.at(0).id, "steps");
    QCOMPARE(problems.at(1).severity, Severity::warning);
    QCOMPARE(problems.at(1).id, "spawn");
  }

  void severalAreFixedInTurn() {
    Level level = validLevelWith(
        "[0, 1.25, 0], size => [0, 1.25, 0.01], size & [2, 2.5], link: door => [3, 2.5], outline: arch, link: door");
    QCOMPARE(checkLevel(level).size(), 3U);
    Level stopped = level;
    fixProblems(stopped, checkLevel(level), [](std::size_t left) { return left == 3; });
    QVERIFY(!checkLevel(stopped).empty() && checkLevel(stopped).size() < 3);
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
  }

  void problemsDoNotDependOnPoseOrGravityDirection() {
    VERIFY_PROPERTY([] {
      const auto number = [](int max) { return *rc::gen::resize(100, rc::gen::inRange(-max, max)) / 10.0; };
      const std::string change =
          *rc::gen::element<std::string>("", "[6, 1.25, 0] => [6, 1.4, 0]", "[2, 1.5, 0] => [5.1, 1.5, 0]",
                                         "[0, 1, -4] => [0, 1, -3.98]", "[0, 1, -4] => [0, 1, -4.02]");
      Level level = validLevelWith(QString::fromStdString(change));
      const QString before = problemsOf(level);
      const glm::dmat4 pose =
          poseOf({number(999), number(999), number(999)}, {number(900), number(1800), number(1800)});
      transformSelection(level, {{Kind::space, "hall"}}, "hall", pose);
      level.spaces.edit("hall", [&](Space& hall) { hall.gravity = transformVector(pose, hall.gravity); });
      RC_ASSERT(problemsOf(level).toStdString() == before.toStdString());
    });
  }

  void aMirrorNeedsNoLinkAndNoTextureForItsTint() {
    QCOMPARE(
        problemsOf(levelOf(replaced(kValidLevel, "# more portals",
                                    "glass: {position: [2, 2, 0], size: [1, 1], mirror: true, view: {tint: '#f00'}}"))),
        "");
  }

  void wrapIsUnderstoodAndChecked() {
    const auto problemsWith = [](const std::string& wrap, const std::string& position) {
      return problemsOf(levelOf("limen: 1\nspawn: {}\nspaces: {s: {wrap: " + wrap +
                                ", objects: {floor: {shape: box, position: " + position + ", size: [4, 1, 4]}}}}"));
    };
    QCOMPARE(problemsWith("{size: [10, 0, 0]}", "[10, -0.5, 0]"), "");
    QCOMPARE(problemsWith("{size: [10, 0, 0]}", "[30, -0.5, 0]"), "outside-cell floor");
    QCOMPARE(problemsWith("{size: [1, 0, 0]}", "[0, -0.5, 0]"), "spans-cells floor");
    QCOMPARE(problemsWith("{size: [0, 0, 0]}", "[0, -0.5, 0]"), "idle-wrap s");
    QCOMPARE(problemsWith("{size: [10, 0, 0]}", "[5, -0.5, 0]"), "spawn-over-nothing spawn");
  }
};

LIMEN_TEST(ProblemsTest)

}  // namespace limen::test

#include "problems_test.moc"
