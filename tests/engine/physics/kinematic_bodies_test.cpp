// What movers do to the player and to bodies: carrying, pushing and stalling.
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

class KinematicBodiesTest : public QObject {
  Q_OBJECT

  /// Its top is at a height of 2.
  static std::string deck(const std::string& keys = {}) {
    return "deck: {shape: box, position: [0, 1.9, 0], size: [6, 0.2, 6]" + keys + "}";
  }
  static std::string moving(const std::string& object, const std::string& keys) {
    return "move-" + object + ": {then: [{do: move, object: " + object + ", " + keys + "}]}";
  }

 private slots:
  void aDeckCarriesThePlayerAndAStack_data() {
    QTest::addColumn<QString>("offset");
    QTest::newRow("up") << "[0, 8, 0]";
    QTest::newRow("down") << "[0, -1.5, 0]";
    QTest::newRow("sideways") << "[-4, 0, 2]";
  }

  void aDeckCarriesThePlayerAndAStack() {
    QFETCH(const QString, offset);
    const Level level =
        lawnWith({deck()}, {moving("deck", "seconds: 3, ease: in-out, offset: " + offset.toStdString())});
    PlayFixture game(with(level, {crate("lower", {1, 2.3, 0}), crate("upper", {1, 2.9, 0})}), {-1, 2, 0});
    for (int step = 0; step < 8; ++step) {
      const glm::dvec3 top = game.wait(0.5).object("deck").position + glm::dvec3(0, 0.1, 0);
      COMPARE_NEAR(game.player().position - top, glm::dvec3(-1, 0, 0), 0.02);
      COMPARE_NEAR(game.body(0).position - top, glm::dvec3(1, 0.3, 0), 0.02);
      COMPARE_NEAR(game.body(1).position - top, glm::dvec3(1, 0.9, 0), 0.02);
    }
    QVERIFY(glm::distance(game.object("deck").position, glm::dvec3(0, 1.9, 0)) > 1.4);
  }

  void aDeckSlidesOutFromUnderAFrictionlessCrate() {
    Object ice = crate("ice", {0, 2.3, 0});
    ice.edit().body->friction = 0;
    PlayFixture game(with(lawnWith({deck(", path: {points: [[2, 0, 0]]}")}), {ice}));
    COMPARE_NEAR(game.wait(1.5).body().position, glm::dvec3(0, 2.3, 0), 1e-3);
  }

  void aDeckOfTwoPartsCarriesItsRidersOnce() {
    const Level level = lawnWith({deck(), "rest: {shape: box, position: [0, 1.9, 6], size: [6, 0.2, 6]}"},
                                 {moving("deck", "offset: [4, 0, 0], seconds: 4, ease: in-out"),
                                  moving("rest", "offset: [4, 0, 0], seconds: 4, ease: in-out")});
    PlayFixture game(with(level, {crate("crate", {1, 2.3, 3})}), {-1, 2, 3});
    COMPARE_NEAR(game.wait(5).player().position, glm::dvec3(3, 2, 3), 0.02);
    COMPARE_NEAR(game.body().position, glm::dvec3(5, 2.3, 3), 0.02);
  }

  void aPlayerOnADockIsNotDraggedAlong() {
    PlayFixture game(
        lawnWith({deck(", path: {points: [[5, 0, 0]]}"), "dock: {shape: box, position: [0, 1, 5], size: [6, 2, 4]}"}),
        {0, 2, 3.1});
    COMPARE_NEAR(game.wait(3).player().position, glm::dvec3(0, 2, 3.1), 0.01);
  }

  void aJumpLandsWhereItBegan() {
    for (const std::string motion : {", path: {points: [[30, 0, 0]], speed: 4}", ", path: {points: [[0, 30, 0]]}"}) {
      PlayFixture game(lawnWith({deck(motion)}), {0, 2, 0});
      const auto offsetAfter = [&](double seconds) {
        const glm::dvec3 feet = game.wait(seconds).player().position;
        return feet - game.object("deck").position;
      };
      const glm::dvec3 before = offsetAfter(1);
      game.play({{.jump = true}});
      QVERIFY(offsetAfter(0.3).y > before.y + 0.6);
      COMPARE_NEAR(offsetAfter(1.5), before, 0.02);
    }
  }

  void aFastMoverThrowsThePlayerAsItDoesACrate() {
    for (const std::string ease : {"none", "out"}) {
      const Level level = lawnWith({deck()}, {moving("deck", "offset: [0, 2, 0], seconds: 0.2, ease: " + ease)});
      PlayFixture game(with(level, {crate("crate", {1, 2.3, 0})}), {-1, 2, 0});
      const double top = game.wait(5).range(playerHeight)[1];
      QVERIFY(top > 8);
      COMPARE_NEAR(top, game.range(bodyHeight)[1] - 0.3, 0.5);
    }
  }

  void aLiftThatTurnsBackDoesNotThrowThePlayer() {
    PlayFixture game(lawnWith({deck(", path: {points: [[0, 2, 0]], speed: 2}")}), {0, 2, 0});
    COMPARE_NEAR(game.wait(3).range(playerHeight)[1], 4, 0.01);
  }

  void aFloorThatDropsFasterThanGravityLeavesThePlayerBehind() {
    PlayFixture game(lawnWith({deck()}, {"drop: {when: {event: step-on, object: deck}, then: [{do: move, object: deck, "
                                         "offset: [0, -1.8, 0], seconds: 0.05}]}"}),
                     {0, 2, 0});
    COMPARE_NEAR(game.wait(0.2).player().position.y, 1.8, 0.1);
  }

  void aTurntableTurnsItsRiders() {
    PlayFixture game(with(lawnWith({deck(", spin: [0, 30, 0]")}), {crate("crate", {-1, 2.3, 0})}), {2, 2, 0});
    COMPARE_NEAR(game.wait(3).player().position, glm::dvec3(0, 2, -2), 0.03);
    COMPARE_NEAR(game.player().forward, glm::dvec3(-1, 0, 0), 0.02);
    COMPARE_NEAR(game.body().position, glm::dvec3(0, 2.3, 1), 0.06);
    COMPARE_NEAR(game.body().angularVelocity.y, glm::radians(30.0), 0.01);
    COMPARE_NEAR(game.play({{.seconds = 0.5, .jump = true}}).player().forward.z, std::sin(glm::radians(15.0)), 0.02);
  }

  void aMoverPushesButStallsBeforeItCrushes_data() {
    QTest::addColumn<double>("thickness");
    QTest::newRow("a block") << 1.0;
    QTest::newRow("a sheet") << 0.002;
  }

  void aMoverPushesButStallsBeforeItCrushes() {
    QFETCH(const double, thickness);
    const Level level =
        with(lawnWith({"ram: {shape: box, size: [1, 1, 1]}"}, {moving("ram", "offset: [8, 0, 0], seconds: 1")}),
             {block("ram", {4, 1, 0}, {thickness, 2, 1}), block("stop", {10, 1, 0}, {0.2, 2, 1})});
    PlayFixture standing(level, {6, 0, 0});
    COMPARE_NEAR(standing.wait(2).player().position, glm::dvec3(9.6, 0, 0), 0.07);
    COMPARE_NEAR(standing.object("ram").position.x + thickness / 2, 9.3, 0.08);
    COMPARE_NEAR(standing.walk(1).wait(1).object("ram").position.x, 12.0, 1e-9);

    PlayFixture watching(with(level, {crate("near", {6, 0.3, 0}), crate("far", {8, 0.3, 0})}));
    COMPARE_NEAR(watching.wait(3).body(1).position, glm::dvec3(9.6, 0.3, 0), 0.07);
    COMPARE_NEAR(watching.object("ram").position.x + thickness / 2, 8.7, 0.08);
  }

  void aLiftStallsUnderACeiling() {
    PlayFixture game(lawnWith({deck(", path: {points: [[0, 9, 0]], speed: 3, mode: once}"),
                               "roof: {shape: box, position: [0, 6.5, 0], size: [8, 1, 8]}"}),
                     {0, 2, 0});
    COMPARE_NEAR(game.wait(3).player().position.y + game.player().height, 6, 0.05);
    COMPARE_NEAR(game.object("deck").position.y + 0.1, game.player().position.y, 0.02);
  }

  void aHingedDoorSweepsACrateAside() {
    const Level level = lawnWith({"door: {shape: box, position: [1, 1, 0], size: [2, 2, 0.05], pivot: [-1, 0, 0]}"},
                                 {"open: {then: [{do: turn, object: door, angles: [0, 90, 0], seconds: 2}]}"});
    PlayFixture game(with(level, {crate("crate", {0.8, 0.3, -0.6})}));
    COMPARE_NEAR(game.wait(3).object("door").position, glm::dvec3(0, 1, -1), 1e-6);
    QVERIFY(game.body().position.x < -0.3);
  }
};

LIMEN_TEST(KinematicBodiesTest)
#include "kinematic_bodies_test.moc"
