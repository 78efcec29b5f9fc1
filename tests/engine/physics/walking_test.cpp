// The character controller: speed, jumps, steps, slopes and pushing.
#include "editor/engine/level/warp.h"
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

class WalkingTest : public QObject {
  Q_OBJECT
 private slots:
  void thePlayerReachesItsSpeedAndStopsInATenthOfASecond() {
    PlayFixture game(lawn(), {0, 0, 0});
    COMPARE_NEAR(game.walk(0.1).player().velocity, glm::dvec3(0, 0, -4), 1e-9);
    COMPARE_NEAR(game.wait(0.1).player().velocity, glm::dvec3(0), 1e-9);
    COMPARE_NEAR(glm::length(game.walk(0.2, {1, 1}).player().velocity), 4.0, 1e-9);
    COMPARE_NEAR(game.range(playerHeight), glm::dvec2(0), 1e-4);
  }

  void aJumpRisesItsHeightAndKeepsItsMomentum() {
    PlayFixture game(lawn(), {0, 0, 0});
    game.walk(0.2).play({{.walk = {0, 1}, .seconds = 0.1, .jump = true}, {.walk = {1, -1}, .seconds = 0.5}});
    COMPARE_NEAR(game.player().velocity.z, -4.0, 1e-9);
    COMPARE_NEAR(game.play({{.seconds = 1, .jump = true}}).range(playerHeight), glm::dvec2(0, 0.8), 1e-3);
  }

  void theLevelSetsThePlayersSpeedAndJump() {
    Level level = lawn();
    level.settings.player = {.walkSpeed = 7, .jumpHeight = 2};
    PlayFixture game(level, {0, 0, 0});
    COMPARE_NEAR(game.walk(0.1).player().velocity.z, -7.0, 1e-9);
    COMPARE_NEAR(game.play({{.seconds = 2, .jump = true}}).range(playerHeight)[1], 2.0, 1e-3);
  }

  void stepsAreClimbedUpToTheirLimitAtAnySpeed() {
    for (const double input : {1.0, 0.1}) {
      for (const double height : {0.02, 0.2, 0.35, 0.37}) {
        PlayFixture game(with(lawn(), {block("step", {0, height / 2, -5.4}, {4, height, 10})}), {0, 0, 0});
        COMPARE_NEAR(game.walk(0.25 / input, {0, input}).player().position.y, height <= 0.35 ? height : 0, 1e-3);
      }
    }
  }

  void stairsAreWalkedUpAndDownWithoutLeavingThem() {
    PlayFixture game(with(lawn(), {makeObject("stairs", Shape::stairs, {0, 1, -4}, {3, 2, 4})}), {0, 0, 0});
    COMPARE_NEAR(game.walk(1.46).player().position, glm::dvec3(0, 2, -5.77), 0.05);
    COMPARE_NEAR(game.walk(1.5, {0, -1}).player().position.y, 0.0, 1e-3);
    QCOMPARE(game.range([](const TickSnapshot& moment) { return moment.player.onGround; })[0], 1.0);
  }

  void aGentleSlopeHoldsThePlayerAndASteepOneDoesNot() {
    PlayFixture gentle(with(lawn(), {makeObject("ramp", Shape::ramp, {0, 2, -3}, {3, 4, 4})}), {0, 0, 0});
    const glm::dvec3 stop = gentle.walk(0.75).wait(0.1).player().position;
    COMPARE_NEAR(stop.y, 2.1, 0.1);
    COMPARE_NEAR(gentle.wait(1).player().position, stop, 1e-4);
    PlayFixture steep(with(lawn(), {makeObject("ramp", Shape::ramp, {0, 2, -2}, {3, 4, 2})}), {0, 0, 0});
    COMPARE_NEAR(steep.walk(1).range(playerHeight), glm::dvec2(0), 1e-3);
  }

  void aStandingJumpGetsOntoALedge() {
    PlayFixture game(with(lawn(), {block("ledge", {0, 0.35, -5.3}, {4, 0.7, 10})}), {0, 0, 0});
    COMPARE_NEAR(game.play({{.walk = {0, 1}, .seconds = 1, .jump = true}}).player().position.y, 0.7, 1e-3);
  }

  void thePlayerSlidesAlongAWallOfSeveralBlocks() {
    const Level level = with(lawn(), {block("a", {1, 1, -1}, {1, 2, 4}), block("b", {1, 1, -7}, {1, 2, 8})});
    PlayFixture game(level, {0.2, 0, 0});
    COMPARE_NEAR(game.walk(2, {0.6, 0.8}).player().position, glm::dvec3(0.2, 0, -6.3), 0.05);
  }

  void aSpawnInTheGroundIsLiftedOut() {
    COMPARE_NEAR(PlayFixture(lawn(), {0, -0.4, 0}).wait(0.1).player().position, glm::dvec3(0), 1e-3);
  }

  void turningAndLookingShowBetweenTicks() {
    PlayFixture game(lawn(), {0, 0, 0});
    game.play({{.turn = 90, .look = 30}});
    const glm::dvec3 forward(-std::sqrt(0.75), 0.5, 0);
    COMPARE_NEAR(game.player().forward, forward, 1e-9);
    COMPARE_NEAR(-glm::dvec3(game.simulation().eye(0.3).pose[2]), forward, 1e-9);
    COMPARE_NEAR(glm::dvec3(game.simulation().eye(0.3).pose[3]), glm::dvec3(0, 1.65, 0), 1e-4);
  }

  void thePlayerRotatesUprightSmoothlyFromExactlyUpsideDown() {
    PlayFixture game(lawn(), {0, 5, 0}, {0, 0, 180});
    COMPARE_NEAR(game.player().up, glm::dvec3(0, -1, 0), 1e-9);
    COMPARE_NEAR(game.wait(1).player().up, glm::dvec3(0, 1, 0), 1e-6);
    COMPARE_NEAR(game.player().forward, glm::dvec3(0, 0, -1), 1e-6);
    for (std::size_t tick = 1; tick < game.history().size(); ++tick) {
      COMPARE_NEAR(game.history()[tick].player.up, game.history()[tick - 1].player.up, 0.06);
    }
  }

  void thePlayerPushesALightCrateButNotAHeavyOne() {
    Object box = crate("crate", {0, 0.3, -1});
    QVERIFY(PlayFixture(with(lawn(), {box}), {0, 0, 0}).walk(1).body().position.z < -3.5);
    box.edit().body->mass = 1000;
    COMPARE_NEAR(PlayFixture(with(lawn(), {box}), {0, 0, 0}).walk(1).player().position.z, -0.4, 0.01);
  }

  void thePlayerStandsOnACrate() {
    PlayFixture game(with(lawn(), {crate("crate", {0, 0.3, 0})}), {0, 1, 0});
    COMPARE_NEAR(game.wait(2).player().position, glm::dvec3(0, 0.6, 0), 2e-3);
  }

  void aWindowIsSolidOnlyFromItsOwnSide() {
    Level level = hut();
    level.portals.edit("door", [](Portal& door) { door.passable = false; });
    PlayFixture outside(with(level, {ball("ball", {0, 1, 1}, {0, 0, -8})}), {0, 0, 3});
    QCOMPARE(outside.walk(2).player().crossings, 0);
    QCOMPARE(outside.body().crossings, 0);
    const Portal& exit = *exitOf(level, *level.portals.find("door"));
    PlayFixture inside(level, exit.position + frontOf(exit) * 2.0 - glm::dvec3(0, exit.size.y / 2, 0), exit.rotation,
                       "hall");
    QCOMPARE(inside.walk(2).player().space, "here");
  }

  void groundFogAndEmittersAreNotSolid() {
    Object fog = block("fog", {0, 1, -2}, {6, 2, 1});
    Object sparks = block("sparks", {0, 1, -4}, {6, 2, 1});
    fog.edit().groundFog.emplace();
    sparks.edit().emitter.emplace();
    QVERIFY(PlayFixture(with(lawn(), {fog, sparks}), {0, 0, 0}).walk(2).player().position.z < -7);
  }
};

LIMEN_TEST(WalkingTest)
#include "walking_test.moc"
