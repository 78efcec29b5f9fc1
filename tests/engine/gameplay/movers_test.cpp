// How actions, spins, paths, parents and groups move things.
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class MoversTest : public QObject {
  Q_OBJECT

  static constexpr const char* kSlab = "slab: {shape: box, position: [0, 5, 0], size: [2, 1, 1]";
  static PlayFixture slabWith(const std::string& keys, const std::vector<std::string>& rules = {}) {
    return PlayFixture(lawnWith({kSlab + keys + "}"}, rules));
  }
  static std::string atStart(const std::string& actions) { return "start: {then: [" + actions + "]}"; }
  static glm::dvec3 slabAfter(PlayFixture& game, double seconds) { return game.wait(seconds).object("slab").position; }

  /// A group of a box, a lamp and a portal, and one rule.
  static Level stageWith(const std::string& actions) {
    return levelOf(R"(limen: 1
spaces:
  here:
    groups: {stage: {pivot: [0, 0, 0]}}
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [40, 1, 40]}
      prop: {shape: box, position: [2, 1, 0], size: [1, 1, 1], group: stage}
    lights:
      lamp: {position: [2, 3, 0], group: stage}
    portals:
      hoop: {position: [4, 2, 0], size: [1, 2], group: stage}
rules:
  start: {then: [)" +
                   actions + "]}");
  }

 private slots:
  void aMoveGoesAtAConstantRateUnlessItEases() {
    for (const auto& [ease, quarterWay] : std::map<std::string, glm::dvec2>{
             {"none", {1.9, 2.1}}, {"in", {0.1, 1}}, {"out", {3, 4}}, {"in-out", {0.5, 1.5}}}) {
      PlayFixture game =
          slabWith("", {atStart("{do: move, object: slab, offset: [8, 0, 0], seconds: 4, ease: " + ease + "}")});
      const double x = slabAfter(game, 1).x;
      QVERIFY2(x > quarterWay[0] && x < quarterWay[1], ease.c_str());
      COMPARE_NEAR(slabAfter(game, 3.1), glm::dvec3(8, 5, 0), 1e-9);
    }
  }

  void aTurnIsAboutThePivotAndTheObjectsOwnAxes() {
    PlayFixture game = slabWith(", rotation: [0, 90, 0], pivot: [-1, 0, 0]",
                                {atStart("{do: turn, object: slab, angles: [0, 0, 90], seconds: 1}")});
    COMPARE_NEAR(slabAfter(game, 1.1), glm::dvec3(0, 6, 1), 1e-9);
    COMPARE_NEAR(rotationMatrix(game.object("slab").rotation)[0], glm::dvec3(0, 1, 0), 1e-9);
  }

  void aToggleGoesBack() {
    const std::string move = "{do: move, object: slab, offset: [4, 0, 0], seconds: 1, toggle: true}";
    PlayFixture game = slabWith("", {atStart(move + ", {do: timer, name: t, seconds: 2}"),
                                     "again: {when: {event: timer, name: t}, then: [" + move + "]}"});
    COMPARE_NEAR(slabAfter(game, 1.5).x, 4, 1e-9);
    COMPARE_NEAR(slabAfter(game, 2).x, 0, 1e-9);
  }

  void aPathLoopsOrGoesBackOrStops() {
    for (const auto& [mode, expected] : std::map<std::string, glm::dvec3>{
             {"back-and-forth", {3, 5, 1.5}}, {"loop", {1.5, 5, 2}}, {"once", {3, 5, 4}}}) {
      PlayFixture game = slabWith(", path: {points: [[3, 0, 0], [3, 0, 4]], speed: 2, mode: " + mode + "}");
      COMPARE_NEAR(slabAfter(game, 1), glm::dvec3(2, 5, 0), 0.02);
      COMPARE_NEAR(slabAfter(game, 3.75), expected, 0.02);
    }
  }

  void aPathWaitsAtItsWaypoints() {
    PlayFixture game = slabWith(", path: {points: [[2, 0, 0]], speed: 2, wait: 1}");
    COMPARE_NEAR(slabAfter(game, 1.9).x, 2, 1e-9);
    COMPARE_NEAR(slabAfter(game, 0.6).x, 1, 0.02);
  }

  void rulesResumeAndPauseASpin() {
    PlayFixture game = slabWith(", spin: [0, 30, 0], paused: true",
                                {atStart("{do: timer, name: go, seconds: 1}, {do: timer, name: stop, seconds: 3}"),
                                 "go: {when: {event: timer, name: go}, then: [{do: resume, object: slab}]}",
                                 "stop: {when: {event: timer, name: stop}, then: [{do: pause, object: slab}]}"});
    QCOMPARE(game.wait(0.9).object("slab").rotation.y, 0);
    COMPARE_NEAR(game.wait(4).object("slab").rotation.y, 60, 0.3);
  }

  void aChildAddsItsOwnMotionToItsParents() {
    PlayFixture game(lawnWith({"slab: {shape: box, position: [2, 5, 0], size: [1, 1, 1], parent: disc}",
                               "disc: {shape: box, position: [0, 4, 0], size: [8, 1, 8]}"},
                              {atStart("{do: turn, object: disc, angles: [0, 90, 0], seconds: 1}, "
                                       "{do: move, object: slab, offset: [1, 0, 0], seconds: 1}")}));
    COMPARE_NEAR(slabAfter(game, 1.1), glm::dvec3(0, 5, -3), 1e-9);
  }

  void theLevelIsNotEditedAsThingsMove() {
    PlayFixture game = slabWith(", spin: [0, 30, 0], path: {points: [[9, 0, 0]]}");
    const Level before = game.wait(0.1).simulation().level();
    QVERIFY(slabAfter(game, 1).x > 1);
    QVERIFY(changesBetween(before, game.simulation().level()).empty());
  }

  void aGroupTurnsWithAllThatItHolds() {
    PlayFixture game(stageWith("{do: turn, group: stage, angles: [0, 90, 0], seconds: 1}"));
    COMPARE_NEAR(game.wait(1.1).object("prop").position, glm::dvec3(0, 1, -2), 1e-9);
    COMPARE_NEAR(game.simulation().geometry().findPortal("hoop")->position, glm::dvec3(0, 2, -4), 1e-9);
    QCOMPARE(game.simulation().displacements(1).size(), 3);
  }

  void aGroupIsHiddenAndShownWithAllThatItHolds() {
    const auto entryCount = [](const std::string& actions) {
      const Level level = PlayFixture(stageWith(actions)).wait(0.1).simulation().level();
      return level.objects.size() + level.lights.size() + level.portals.size();
    };
    QCOMPARE(entryCount("{do: hide, group: stage}"), 1);
    QCOMPARE(entryCount("{do: hide, group: stage}, {do: show, group: stage}"), 4);
  }

  void aLampIsSwitchedAndDimmed() {
    QCOMPARE(PlayFixture(stageWith("{do: switch-off, light: lamp}")).wait(0.1).simulation().level().lights.size(), 0);
    PlayFixture game(stageWith("{do: dim, light: lamp, brightness: 0.2, seconds: 2}"));
    COMPARE_NEAR(game.wait(1).simulation().brightness().begin()->second, 0.6, 0.01);
    COMPARE_NEAR(game.wait(2).simulation().brightness().begin()->second, 0.2, 1e-9);
  }

  void aVolumeFollowsItsParent() {
    Level level = lawnWith({kSlab + std::string(", path: {points: [[10, 0, 0]], speed: 5}}")});
    level.volumes.put({{{{"net"}, "here"}, {0, 1, 0}, {}, "slab"}, {1, 2, 1}});
    PlayFixture game(level, {5, 0, 0});
    QVERIFY(!game.wait(0.5).simulation().playerTouches(*level.volumes.find("net")));
    QVERIFY(game.wait(0.5).simulation().playerTouches(*level.volumes.find("net")));
  }

  void aHingedBodyGoesWithItsParentsInstantMoveOnceThereIsRoom() {
    const Level level =
        lawnWith({kSlab + std::string("}"),
                  "gate: {shape: box, position: [0, 1, 0], size: [1, 1.9, 1], parent: slab, body: {}, hinge: {}}"},
                 {atStart("{do: move, object: gate, offset: [0, 0, 7]}, {do: timer, name: t, seconds: 0.5}"),
                  "later: {when: {event: timer, name: t}, then: [{do: move, object: slab, offset: [5, 0, 0]}]}"});
    PlayFixture game(level, {5, 0, 7});
    COMPARE_NEAR(game.wait(1).body().position, glm::dvec3(0, 1, 7), 1e-3);
    COMPARE_NEAR(game.walk(1).body().position, glm::dvec3(5, 1, 7), 1e-3);
  }

  void aPartOfABodyIsSolidOnlyWhileItIsShown() {
    const auto stopsAt = [](const std::string& keys, const std::vector<std::string>& rules) {
      PlayFixture game(
          lawnWith({"anvil: {shape: box, position: [0, 0.5, -3], size: [1, 1, 1], body: {mass: 5000}}",
                    "guard: {shape: box, position: [0, 1, -2], size: [3, 2, 0.2], parent: anvil" + keys + "}"},
                   rules),
          {0, 0, 0});
      return game.walk(1.5).player().position.z;
    };
    COMPARE_NEAR(stopsAt(", absent: true", {}), -2.2, 0.03);
    COMPARE_NEAR(stopsAt("", {atStart("{do: hide, object: guard}")}), -2.2, 0.03);
    COMPARE_NEAR(stopsAt(", absent: true", {atStart("{do: show, object: guard}")}), -1.6, 0.03);
  }

  void aGroupThatIsRotatedInTheEditorTurnsAsItDidBefore() {
    Level level = stageWith("{do: turn, group: stage, angles: [0, 0, 90]}");
    const glm::dmat4 yaw = poseOf({}, {0, 35, 0});
    transformSelection(level, {{Kind::group, "stage"}}, "here", yaw);
    COMPARE_NEAR(PlayFixture(level).wait(0.1).object("prop").position, transformPoint(yaw, {-1, 2, 0}), 1e-6);
  }

  void nothingIsShownOrMovedIntoABody() {
    for (const std::string action : {"{do: show, object: ghost}", "{do: move, object: slab, offset: [3, -4.5, 0]}",
                                     "{do: move, object: other, offset: [-3, 0, 0]}"}) {
      PlayFixture game(lawnWith(
          {"crate: {shape: box, position: [3, 0.5, 0], size: [1, 1, 1], body: {}}",
           "other: {shape: box, position: [6, 0.5, 0], size: [1, 1, 1], body: {}}",
           "ghost: {shape: box, position: [3, 0.5, 0], size: [2, 1, 2], absent: true}", kSlab + std::string("}")},
          {atStart(action)}));
      COMPARE_NEAR(game.wait(1).body().position, glm::dvec3(3, 0.5, 0), 1e-3);
      QCOMPARE(game.simulation().ruleState().pendingRules, std::vector<Id>{"start"});
    }
  }
};

LIMEN_TEST(MoversTest)

}  // namespace limen::test

#include "movers_test.moc"
