// Tests which objects a cut applies to, in the editor and in play, and the problems that cuts can have.
#include "editor/edits/add_remove.h"
#include "editor/edits/brushes/brush_edits.h"
#include "editor/edits/clipboard.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "tests/checks/check_levels.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class CutsTest : public QObject {
  Q_OBJECT

  /// A wall at z = −3 with a doorway, on a floor.
  static Level wallWith(const std::string& only, const std::string& objects = "", const std::string& rules = "") {
    return levelOf(R"(limen: 1
spawn: {position: [0, 0, 0]}
spaces:
  here:
    objects:
      floor: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
      wall: {shape: box, position: [0, 2, -3], size: [10, 4, 0.4]}
      doorway: {shape: box, position: [0, 1.1, -3], size: [1.4, 2.2, 1], cut: true)" +
                   (only.empty() ? "" : ", only: " + only) + "}\n      " + objects + "\nrules: {" + rules + "}\n");
  }
  static std::string moveRule(const std::string& object, const std::string& offset) {
    return "slide: {when: {event: start}, then: [{do: move, object: " + object + ", offset: " + offset +
           ", seconds: 0.5}]}";
  }
  static double volumeLeft(const Geometry& geometry, const Id& id) {
    double volume = 0;
    for (const Solid& solid : geometry.csgOf(*geometry.level().objects.find(id))->solids) volume += volumeOf(solid);
    return volume;
  }
  static QString targetsOf(const Level& level, const Id& cut) {
    QStringList ids;
    for (const Id& id : level.objects.find(cut)->cutTargets().value()) ids << QString::fromStdString(id);
    return ids.join(' ');
  }

  static constexpr const char* kDoor = "door: {shape: box, position: [0, 1.1, -3], size: [1.4, 2.2, 0.1]}";
  static constexpr const char* kWideDoor = "door: {shape: box, position: [0, 1.1, -3], size: [2, 2.2, 0.1]}";
  static constexpr double kCutWallVolume = 16 - 1.4 * 2.2 * 0.4;

 private slots:
  void aDoorwayThatIsABrushIsCheckedAndCutThrough() {
    Draft draft{wallWith("[wall]", "lining: {shape: box, position: [0, 2, -3.5], size: [10, 4, 0.6]}"),
                {{Kind::object, "doorway"}}};
    QVERIFY(convertToBrushes(draft));
    QCOMPARE(problemsOf(draft.level), "doorway-blocked doorway");
    fixProblems(draft.level, checkLevel(draft.level));
    QCOMPARE(problemsOf(draft.level), "");
    QVERIFY(PlayFixture(draft.level, {0, 0, 0}).walk(2).player().position.z < -5);
  }

  void aCutWithoutAListSkipsEnclosedAndMovingObjects() {
    COMPARE_NEAR(volumeLeft(Geometry(wallWith("", kDoor)), "door"), 0.308, 1e-9);
    Geometry geometry(wallWith("", kWideDoor));
    COMPARE_NEAR(volumeLeft(geometry, "wall"), kCutWallVolume, 1e-9);
    COMPARE_NEAR(volumeLeft(geometry, "door"), 0.132, 1e-9);
    QCOMPARE(std::ranges::count(geometry.update(wallWith("", kWideDoor, moveRule("door", "[2, 0, 0]"))),
                                Ref{Kind::object, "door"}),
             1);
    COMPARE_NEAR(volumeLeft(geometry, "door"), 0.44, 1e-9);
  }

  void aCutWithAListCutsOnlyThoseObjects() {
    Geometry geometry(wallWith("[wall]", kWideDoor));
    COMPARE_NEAR(volumeLeft(geometry, "wall"), kCutWallVolume, 1e-9);
    COMPARE_NEAR(volumeLeft(geometry, "door"), 0.44, 1e-9);
    geometry.update(wallWith("[]", kWideDoor));
    COMPARE_NEAR(volumeLeft(geometry, "wall"), 16, 1e-9);
  }

  void aShutDoorStopsThePlayer() {
    COMPARE_NEAR(PlayFixture(wallWith("", kDoor), {0, 0, 0}).walk(2).player().position.z, -2.65, 0.01);
  }

  void theHoleInANamedObjectMovesWithIt() {
    const Level level = wallWith("[wall]", "", moveRule("wall", "[3, 0, 0]"));
    QVERIFY(PlayFixture(level, {3, 0, 0}).wait(1).walk(2).player().position.z < -6);
    COMPARE_NEAR(PlayFixture(level, {0, 0, 0}).wait(1).walk(2).player().position.z, -2.5, 0.01);
  }

  void aHoleMovesOnceWhenItsCutMovesToo() {
    const Level level =
        wallWith("[wall]", "", moveRule("wall", "[3, 0, 0]") + ", cut-" + moveRule("doorway", "[3, 0, 0]"));
    QVERIFY(PlayFixture(level, {3, 0, 0}).wait(1).walk(2).player().position.z < -6);
  }

  void aDoorPastedWithItsDoorwayStaysWhole() {
    Level level = wallWith("[wall]", kWideDoor);
    const Level fragment = copySelection(level, {{Kind::object, "doorway"}, {Kind::object, "door"}}).value();
    QVERIFY(remove(level, {{Kind::object, "door"}}));
    QCOMPARE(targetsOf(level, paste(level, fragment, "here", {}).value()[0].key), "wall");
  }

  void aCutWhoseWallWasReplacedIsFoundAndCutThrough() {
    Level level = wallWith("[]");
    QCOMPARE(problemsOf(level), "unused-cut doorway");
    fixProblems(level, checkLevel(level));
    QCOMPARE(targetsOf(level, "doorway"), "wall");
  }

  void aListedRigidBodyIsCut() {
    const Level level =
        wallWith("[wall, ring]", "ring: {shape: box, position: [0, 1.5, -3], size: [3, 3, 0.5], body: {}}");
    COMPARE_NEAR(volumeLeft(Geometry(level), "ring"), 4.5 - 1.54, 1e-9);
  }

  void theListFollowsRenamingDeletingAndCopying() {
    Level level = wallWith("[wall]");
    QVERIFY(rename(level, {Kind::object, "wall"}, "partition"));
    QCOMPARE(targetsOf(level, "doorway"), "partition");
    Level copied = level;
    const Selection copies = duplicate(copied, {{Kind::object, "partition"}, {Kind::object, "doorway"}}).value();
    QCOMPARE(targetsOf(copied, copies[1].key), copies[0].key.c_str());
    Level pasted = level;
    QCOMPARE(
        targetsOf(pasted,
                  paste(pasted, copySelection(level, {{Kind::object, "doorway"}}).value(), "here", {}).value()[0].key),
        "partition");
    QVERIFY(remove(level, {{Kind::object, "partition"}}));
    QCOMPARE(targetsOf(level, "doorway"), "");
  }

  void aCutMovedToAnotherWallCutsThatWall() {
    Level level = wallWith("[wall]", "other: {shape: box, position: [0, 2, 3], size: [10, 4, 0.4]}");
    transformSelection(level, {{Kind::object, "doorway"}}, "here", translation({0, 0, 6}));
    QCOMPARE(targetsOf(level, "doorway"), "other");
    level = wallWith("[wall]", kWideDoor);
    transformSelection(level, {{Kind::object, "doorway"}}, "here", translation({0.25, 0, 0}));
    QCOMPARE(targetsOf(level, "doorway"), "wall");
  }

  void aDoorwayOrPortalFollowsOnlyItsOwnWall() {
    for (const char* only : {"", "[wall]"}) {
      Level level = with(wallWith(only, "box: {shape: box, position: [0, 1.5, -3], size: [4, 3, 0.4]}"), {},
                         {makePortal("portal", {1.3, 1, -2.8}, {}, {1, 2})});
      for (const Id moved : {"box", "wall"}) {
        Level after = level;
        transformSelection(after, {{Kind::object, moved}}, "here", translation({0, 0, 1}));
        COMPARE_NEAR(after.objects.find("doorway")->position.z, moved == "wall" ? -2 : -3, 1e-9);
        COMPARE_NEAR(after.portals.find("portal")->position.z, moved == "wall" ? -1.8 : -2.8, 1e-9);
      }
    }
  }

  void aBlockedDoorwayIsFoundAndCutThrough() {
    QCOMPARE(problemsOf(wallWith("[wall]")), "");
    QCOMPARE(problemsOf(wallWith("[wall]", kDoor, moveRule("door", "[2, 0, 0]"))), "");
    QCOMPARE(problemsOf(wallWith("[wall]", kDoor)), "doorway-blocked doorway");
    Level level = wallWith("[wall]", "behind: {shape: box, position: [0, 2, -3.7], size: [10, 4, 0.4]}");
    QCOMPARE(problemsOf(level), "doorway-blocked doorway");
    fixProblems(level, checkLevel(level));
    QCOMPARE(problemsOf(level), "");
    QVERIFY(PlayFixture(level, {0, 0, 0}).walk(2).player().position.z < -6);
  }

  void aDoorwayOnTheVoidIsFoundButNoWindowOrNiche() {
    Level level = wallWith("[wall]");
    level.objects.edit("floor", [](Object& floor) { floor.position.z = 11.8; });
    QCOMPARE(problemsOf(level), "doorway-to-void doorway");
    for (const glm::dvec3& position : {glm::dvec3(0, 2.2, -3), glm::dvec3(0, 1.1, -2.4)}) {
      level.objects.edit("doorway", [&](Object& cut) { cut.position = position; });
      QCOMPARE(problemsOf(level), "");
    }
  }

  void anObjectThatIsCutAwayIsFoundAndLeftWhole() {
    Level level = wallWith("[wall, door]", kDoor, moveRule("door", "[2, 0, 0]"));
    QCOMPARE(problemsOf(level), "cut-away door");
    fixProblems(level, checkLevel(level));
    QCOMPARE(targetsOf(level, "doorway"), "wall");
    QCOMPARE(problemsOf(wallWith("[wall, gone]")), "missing-object doorway");
    QCOMPARE(problemsOf(wallWith("[wall, ball]", "ball: {shape: sphere, position: [5, 1, 5], size: [1, 1, 1]}")),
             "cannot-be-cut doorway");
  }
};

LIMEN_TEST(CutsTest)

}  // namespace limen::test

#include "cuts_test.moc"
