// Running, crouching, carrying, the floor portal assist and notices.
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

namespace {

/// A crate lies 1.3 m ahead of feet at the origin; this looks at it, takes it and looks up again.
const Script kPickUp{{.seconds = 0.1, .look = -45}, {.seconds = 0.3, .grab = true}, {.seconds = 0.7, .look = 45}};

/// A wall portal at the origin that leads up out of the lawn at x = 10, through an opening too wide to drift off.
Level wallToFloor() {
  return with(
      lawn(), {block("wall", {0, 3, -0.5}, {8, 6, 1})},
      {makePortal("door", {0, 2, 0}, {}, {4, 4}, "pit"), makePortal("pit", {10, 0, 0}, {-90, 0, 0}, {4, 4}, "door")});
}

bool takesNotice(PlayFixture& game, const char* text) {
  return std::ranges::any_of(game.simulation().takeNotices(),
                             [&](const std::string& notice) { return notice.find(text) != std::string::npos; });
}

}  // namespace

class PlayerMovesTest : public QObject {
  Q_OBJECT
 private slots:
  void thePlayerRunsAndCrouchesAtTheLevelsSpeeds() {
    Level level = lawn();
    level.settings.player.runSpeed = 9;
    level.settings.player.crouchSpeed = 1.5;
    PlayFixture game(level, {0, 0, 15});
    COMPARE_NEAR(game.play({{.walk = {0, 1}, .seconds = 0.5, .run = true}}).player().velocity.z, -9, 1e-9);
    COMPARE_NEAR(game.play({{.walk = {0, 1}, .seconds = 0.5, .crouch = true}}).player().velocity.z, -1.5, 1e-9);
    COMPARE_NEAR(game.player().height, 1.1, 1e-9);
    COMPARE_NEAR(game.simulation().eye(1).pose[3].y, 1.1 * 1.65 / 1.8, 0.01);
    COMPARE_NEAR(game.range(playerHeight), glm::dvec2(0), 1e-3);
  }

  void thePlayerCrawlsUnderABeamAndStandsUpOnlyBeyondIt() {
    PlayFixture game(with(lawn(), {block("beam", {0, 1.7, -2}, {10, 1, 2})}), {0, 0, 0});
    QVERIFY(game.walk(1).player().position.z > -1);
    game.play({{.walk = {0, 1}, .seconds = 0.7, .crouch = true}, {.seconds = 0.5}});
    COMPARE_NEAR(game.player().height, 1.2, 0.01);
    COMPARE_NEAR(game.walk(1.5).player().height, 1.8, 1e-9);
    COMPARE_NEAR(game.range(playerHeight), glm::dvec2(0), 1e-3);
  }

  void thePlayerStandsStillAgainstABlockedCrate() {
    PlayFixture game(
        with(lawn(), {crate("crate", {0, 0.5, -1.5}, {}, {1, 1, 1}), block("wall", {0, 1, -2.5}, {4, 2, 1})}),
        {0, 0, 0});
    COMPARE_NEAR(game.walk(2).player().velocity, glm::dvec3(0), 0.01);
  }

  void aHeldBodyStaysInFrontOfThePlayer() {
    PlayFixture game(with(lawn(), {crate("crate", {0, 0.3, -1.3})}), {0, 0, 0});
    const glm::dvec3 offset = game.play(kPickUp).body().position - game.player().position;
    QCOMPARE(game.player().heldBody, "crate");
    QVERIFY(offset.y > 1 && offset.z < -1);
    game.play({{.walk = {0, 1}, .seconds = 1, .run = true}});
    COMPARE_NEAR(game.body().position - game.player().position, offset, 0.01);
    game.play({{.seconds = 1.5, .turn = 180}});
    COMPARE_NEAR(game.body().position - game.player().position, offset * glm::dvec3(1, 1, -1), 0.01);
    COMPARE_NEAR(game.body().rotation[2], glm::dvec3(0, 0, -1), 0.01);
    game.play({{.seconds = 2, .grab = true}});
    COMPARE_NEAR(game.body().position.y, 0.3, 0.01);
  }

  void aThrowAddsTheLevelsThrowSpeed() {
    PlayFixture game(with(lawn(), {crate("crate", {0, 0.3, -1.3})}), {0, 0, 0});
    game.play(kPickUp).walk(0.5).play({{.walk = {0, 1}, .seconds = kTick, .throws = true}});
    COMPARE_NEAR(game.body().velocity, glm::dvec3(0, 0, -12), 0.1);
    QCOMPARE(game.player().heldBody, "");
  }

  void droppingWhileTurningDoesNotThrow() {
    PlayFixture game(with(lawn(), {crate("crate", {0, 0.3, -1.3})}), {0, 0, 0});
    game.play(kPickUp).play({{.seconds = 0.12, .turn = 90}});
    QVERIFY(glm::length(game.body().velocity) > 5);
    QVERIFY(glm::length(game.play({{.seconds = kTick, .grab = true}}).body().velocity) < 2);
  }

  void aHeldBodyCannotPushAHeavyOne() {
    Object ram = crate("ram", {0, 0.3, -1.3});
    ram.edit().body->mass = 50;
    Object boulder = crate("boulder", {0, 1.5, -5}, {}, {3, 3, 3});
    boulder.edit().body->mass = 500;
    PlayFixture game(with(lawn(), {ram, boulder}), {0, 0, 0});
    QCOMPARE(game.play(kPickUp).player().heldBody, "ram");
    COMPARE_NEAR(game.walk(3).body(1).position.z, -5, 0.1);
  }

  void aSpawnInsideAPillarMovesBesideIt() {
    PlayFixture game(with(lawn(), {block("pillar", {0, 3, 0}, {8, 6, 8})}), {0, 0, 0});
    QVERIFY(game.wait(1).player().onGround);
    COMPARE_NEAR(game.player().position, glm::dvec3(0, 0, 4.3), 0.3);
  }

  void aHeldBodyIsStoppedByAWall() {
    PlayFixture game(with(lawn(), {crate("crate", {0, 0.3, -1.3}), block("wall", {0, 2, -3.05}, {9, 4, 0.1})}),
                     {0, 0, 0});
    game.play(kPickUp).play({{.walk = {0, 1}, .seconds = 3, .run = true}});
    QVERIFY(game.range([](const TickSnapshot& moment) { return moment.bodies[0].position.z; })[0] > -2.72);
  }

  void aHeldBodyLeftBeyondAPortalIsDropped() {
    PlayFixture game(with(hut(), {crate("crate", {0, 0.3, 1.7})}), {0, 0, 3});
    game.play(kPickUp).walk(0.6).wait(0.3);
    QCOMPARE(game.player().space, "here");
    QCOMPARE(game.body().space, "hall");
    QCOMPARE(game.player().heldBody, "crate");
    QCOMPARE(game.walk(0.6, {1, 0}).wait(1).player().heldBody, "");
  }

  void aFailedPickUpGivesTheReason() {
    Object anvil = crate("anvil", {0, 0.3, -1.3});
    anvil.edit().body->mass = 80;
    PlayFixture game(with(lawn(), {anvil}), {0, 0, 0});
    QCOMPARE(game.play({{.grab = true}}).simulation().prompt().text, "");
    QCOMPARE(game.play({kPickUp[0], kPickUp[1]}).simulation().prompt().text, "Too heavy");
    QCOMPARE(game.player().heldBody, "");
  }

  void thePlayerGetsOutOfAFloorPortalAtAnySpeed() {
    for (const double input : {0.05, 0.4, 1.0}) {
      PlayFixture game(wallToFloor(), {0, 0, 0.1});
      while (game.player().crossings == 0) game.walk(kTick, {0, input});
      QVERIFY(game.wait(2.5).player().onGround);
      QVERIFY(takesNotice(game, "This portal is solid until"));
      COMPARE_NEAR(game.player().up, glm::dvec3(0, 1, 0), 1e-6);
      game.walk(1.5);
      QCOMPARE(game.player().crossings, 1);
      COMPARE_NEAR(game.player().position.y, 0, 0.01);
      // Once it has left, the portal is a hole again.
      QVERIFY(game.walk(2.3, {0, -1}).player().crossings > 1);
    }
  }

  void crouchingDropsThePlayerBackIn() {
    PlayFixture game(wallToFloor(), {0, 0, 1});
    // Back from the edge, to the middle of the opening.
    QCOMPARE(game.walk(0.4).wait(2).walk(0.4, {0, -1}).wait(1).player().crossings, 1);
    QCOMPARE(game.play({{.seconds = 0.6, .crouch = true}}).player().crossings, 2);
  }

  void theLevelCanDisableTheFloorPortalAssist() {
    Level level = wallToFloor();
    level.settings.player.climbOut = false;
    QVERIFY(PlayFixture(level, {0, 0, 1}).walk(0.4).wait(2).player().crossings >= 2);
  }

  void aFastPlayerIsNotAssisted() {
    Simulation simulation(Geometry(wallToFloor()), {"here", {0, 1.1, 0.05}}, {.velocity = {0, 0, -12}});
    playScript(simulation, {{.seconds = 2.8}});
    QCOMPARE(simulation.player().crossings, 2);
  }

  void leavingTheLevelRespawnsThePlayerWithAMessage() {
    PlayFixture game(lawn(), {0, 0, -18});
    game.walk(1).wait(3);
    QCOMPARE(game.player().respawns, 1);
    COMPARE_NEAR(game.player().position, glm::dvec3(0, 0, -18), 1e-3);
    QVERIFY(takesNotice(game, "You left the level"));
    QVERIFY(!takesNotice(game, "You left the level"));
  }

  void aLongFallIntoAPortalIsNotLeavingTheLevel() {
    const Level level = with(lawn(), {},
                             {makePortal("net", {0, -200, -30}, {-90, 0, 0}, {80, 80}, "top"),
                              makePortal("top", {0, 50, -30}, {90, 180, 0}, {80, 80}, "net")});
    PlayFixture game(level, {0, 0, -21});
    QCOMPARE(game.wait(8).player().crossings, 1);
    QCOMPARE(game.player().respawns, 0);
  }

  void aNoticeExplainsAPortalClosedByTheScaleLimit() {
    Simulation simulation(Geometry(portalPair(0.5)), {"here", {0, 0, 0.05}}, {.scale = 1.0 / 64});
    QVERIFY(simulation.takeNotices().empty());
    playScript(simulation, {{{0, 1}, 2}});
    QCOMPARE(simulation.player().crossings, 0);
    QCOMPARE(simulation.takeNotices(),
             std::vector<std::string>{"You cannot get any smaller, so this portal is closed"});
  }

  void debugLinesShowACrateOnBothSidesWithItsContacts() {
    PlayFixture game(with(hut(), {crate("crate", {0, 0.3, 0.1})}), {0, 0, 3});
    const Simulation& simulation = game.wait(1).simulation();
    const std::vector<DebugLines> batches = simulation.debugLines(simulation.eye(1), 1);
    for (const DebugLines::Kind kind :
         {DebugLines::Kind::staticGeometry, DebugLines::Kind::sleeping, DebugLines::Kind::contact}) {
      for (const char* space : {"here", "hall"}) {
        QVERIFY(std::ranges::any_of(batches, [&](const DebugLines& batch) {
          return batch.kind == kind && batch.space == space && !batch.lines.empty();
        }));
      }
    }
  }
};

LIMEN_TEST(PlayerMovesTest)
#include "player_moves_test.moc"
