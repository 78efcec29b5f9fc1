// Running, crouching, carrying, climbing out of floors, and what the player is told.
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

bool isTold(PlayFixture& ground, const char* words) {
  return std::ranges::any_of(ground.simulation().takeNotices(),
                             [&](const std::string& notice) { return notice.find(words) != std::string::npos; });
}

}  // namespace

class PlayerMovesTest : public QObject {
  Q_OBJECT
 private slots:
  void itRunsAndCrouchesAtTheLevelsSpeeds() {
    Level level = lawn();
    level.settings.player.runSpeed = 9;
    level.settings.player.crouchSpeed = 1.5;
    PlayFixture ground(level, {0, 0, 15});
    COMPARE_NEAR(ground.play({{.walk = {0, 1}, .seconds = 0.5, .run = true}}).player().velocity.z, -9, 1e-9);
    COMPARE_NEAR(ground.play({{.walk = {0, 1}, .seconds = 0.5, .crouch = true}}).player().velocity.z, -1.5, 1e-9);
    COMPARE_NEAR(ground.player().height, 1.1, 1e-9);
    COMPARE_NEAR(ground.simulation().eye(1).pose[3].y, 1.1 * 1.65 / 1.8, 0.01);
    COMPARE_NEAR(ground.range(playerHeight), glm::dvec2(0), 1e-3);
  }

  void itCrawlsUnderABeamAndStandsUpOnlyBeyondIt() {
    PlayFixture ground(with(lawn(), {block("beam", {0, 1.7, -2}, {10, 1, 2})}), {0, 0, 0});
    QVERIFY(ground.walk(1).player().position.z > -1);
    ground.play({{.walk = {0, 1}, .seconds = 0.7, .crouch = true}, {.seconds = 0.5}});
    COMPARE_NEAR(ground.player().height, 1.2, 0.01);
    COMPARE_NEAR(ground.walk(1.5).player().height, 1.8, 1e-9);
    COMPARE_NEAR(ground.range(playerHeight), glm::dvec2(0), 1e-3);
  }

  void itStandsStillAgainstACrateThatCannotGiveWay() {
    PlayFixture ground(
        with(lawn(), {crate("crate", {0, 0.5, -1.5}, {}, {1, 1, 1}), block("wall", {0, 1, -2.5}, {4, 2, 1})}),
        {0, 0, 0});
    COMPARE_NEAR(ground.walk(2).player().velocity, glm::dvec3(0), 0.01);
  }

  void whatItHoldsStaysBeforeItAsItWalksAndTurns() {
    PlayFixture ground(with(lawn(), {crate("crate", {0, 0.3, -1.3})}), {0, 0, 0});
    const glm::dvec3 offset = ground.play(kPickUp).body().position - ground.player().position;
    QCOMPARE(ground.player().holding, "crate");
    QVERIFY(offset.y > 1 && offset.z < -1);
    ground.play({{.walk = {0, 1}, .seconds = 1, .run = true}});
    COMPARE_NEAR(ground.body().position - ground.player().position, offset, 0.01);
    ground.play({{.seconds = 1.5, .turn = 180}});
    COMPARE_NEAR(ground.body().position - ground.player().position, offset * glm::dvec3(1, 1, -1), 0.01);
    COMPARE_NEAR(ground.body().rotation[2], glm::dvec3(0, 0, -1), 0.01);
    ground.play({{.seconds = 2, .grab = true}});
    COMPARE_NEAR(ground.body().position.y, 0.3, 0.01);
  }

  void aThrowAddsTheLevelsThrowSpeed() {
    PlayFixture ground(with(lawn(), {crate("crate", {0, 0.3, -1.3})}), {0, 0, 0});
    ground.play(kPickUp).walk(0.5).play({{.walk = {0, 1}, .seconds = kTick, .throws = true}});
    COMPARE_NEAR(ground.body().velocity, glm::dvec3(0, 0, -12), 0.1);
    QCOMPARE(ground.player().holding, "");
  }

  void aDropInASwingIsNoThrow() {
    PlayFixture ground(with(lawn(), {crate("crate", {0, 0.3, -1.3})}), {0, 0, 0});
    ground.play(kPickUp).play({{.seconds = 0.12, .turn = 90}});
    QVERIFY(glm::length(ground.body().velocity) > 5);
    QVERIFY(glm::length(ground.play({{.seconds = kTick, .grab = true}}).body().velocity) < 2);
  }

  void whatItHoldsIsNoBatteringRam() {
    Object ram = crate("ram", {0, 0.3, -1.3});
    ram.body->mass = 50;
    Object boulder = crate("boulder", {0, 1.5, -5}, {}, {3, 3, 3});
    boulder.body->mass = 500;
    PlayFixture ground(with(lawn(), {ram, boulder}), {0, 0, 0});
    QCOMPARE(ground.play(kPickUp).player().holding, "ram");
    COMPARE_NEAR(ground.walk(3).body(1).position.z, -5, 0.1);
  }

  void itStartsBesideAPillarThatTheSpawnIsIn() {
    PlayFixture ground(with(lawn(), {block("pillar", {0, 3, 0}, {8, 6, 8})}), {0, 0, 0});
    QVERIFY(ground.wait(1).player().onGround);
    COMPARE_NEAR(ground.player().position, glm::dvec3(0, 0, 4.3), 0.3);
  }

  void whatItHoldsIsStoppedByAWall() {
    PlayFixture ground(with(lawn(), {crate("crate", {0, 0.3, -1.3}), block("wall", {0, 2, -3.05}, {9, 4, 0.1})}),
                       {0, 0, 0});
    ground.play(kPickUp).play({{.walk = {0, 1}, .seconds = 3, .run = true}});
    QVERIFY(ground.range([](const Moment& moment) { return moment.bodies[0].position.z; })[0] > -2.72);
  }

  void itLetsGoOfWhatIsLeftBeyondAPortal() {
    PlayFixture ground(with(hut(), {crate("crate", {0, 0.3, 1.7})}), {0, 0, 3});
    ground.play(kPickUp).walk(0.6).wait(0.3);
    QCOMPARE(ground.player().space, "here");
    QCOMPARE(ground.body().space, "hall");
    QCOMPARE(ground.player().holding, "crate");
    QCOMPARE(ground.walk(0.6, {1, 0}).wait(1).player().holding, "");
  }

  void itSaysWhyItPicksNothingUp() {
    Object anvil = crate("anvil", {0, 0.3, -1.3});
    anvil.body->mass = 80;
    PlayFixture ground(with(lawn(), {anvil}), {0, 0, 0});
    QVERIFY(isTold(ground.play({{.grab = true}}), "within reach"));
    QVERIFY(isTold(ground.play(kPickUp), "'anvil' is too heavy: it feels like 80 kg"));
    QCOMPARE(ground.player().holding, "");
  }

  void fromAWallItGetsOutOfAFloorPortalAtAnyPace() {
    for (const double pace : {0.05, 0.4, 1.0}) {
      PlayFixture ground(wallToFloor(), {0, 0, 0.1});
      while (ground.player().crossings == 0) ground.walk(kTick, {0, pace});
      QVERIFY(ground.wait(2.5).player().onGround);
      QVERIFY(isTold(ground, "'pit' bears you"));
      COMPARE_NEAR(ground.player().up, glm::dvec3(0, 1, 0), 1e-6);
      ground.walk(1.5);
      QCOMPARE(ground.player().crossings, 1);
      COMPARE_NEAR(ground.player().position.y, 0, 0.01);
      // Once it has left, the portal is a hole again.
      QVERIFY(ground.walk(2.3, {0, -1}).player().crossings > 1);
    }
  }

  void crouchingDropsItBackIn() {
    PlayFixture ground(wallToFloor(), {0, 0, 1});
    // Back from the edge, to the middle of the opening.
    QCOMPARE(ground.walk(0.4).wait(2).walk(0.4, {0, -1}).wait(1).player().crossings, 1);
    QCOMPARE(ground.play({{.seconds = 0.6, .crouch = true}}).player().crossings, 2);
  }

  void theLevelCanSwitchThatHelpOff() {
    Level level = wallToFloor();
    level.settings.player.climbOut = false;
    QVERIFY(PlayFixture(level, {0, 0, 1}).walk(0.4).wait(2).player().crossings >= 2);
  }

  void aFlungPlayerGetsNoHelp() {
    Simulation simulation(Geometry(wallToFloor()), {"here", {0, 1.1, 0.05}}, {.velocity = {0, 0, -12}});
    playScript(simulation, {{.seconds = 2.8}});
    QCOMPARE(simulation.player().crossings, 2);
  }

  void leavingTheLevelRespawnsItWithAMessage() {
    PlayFixture ground(lawn(), {0, 0, -18});
    ground.walk(1).wait(3);
    QCOMPARE(ground.player().respawns, 1);
    COMPARE_NEAR(ground.player().position, glm::dvec3(0, 0, -18), 1e-3);
    QVERIFY(isTold(ground, "You left the level"));
    QVERIFY(!isTold(ground, "You left the level"));
  }

  void aLongFallIntoAPortalIsNotLeavingTheLevel() {
    const Level level = with(lawn(), {},
                             {makePortal("net", {0, -200, -30}, {-90, 0, 0}, {80, 80}, "top"),
                              makePortal("top", {0, 50, -30}, {90, 180, 0}, {80, 80}, "net")});
    PlayFixture ground(level, {0, 0, -21});
    QCOMPARE(ground.wait(8).player().crossings, 1);
    QCOMPARE(ground.player().respawns, 0);
  }

  void atTheLimitOfScaleItIsToldWhyThePortalIsClosed() {
    Simulation simulation(Geometry(gates(0.5)), {"here", {0, 0, 0.05}}, {.scale = 1.0 / 64});
    QVERIFY(simulation.takeNotices().empty());
    playScript(simulation, {{{0, 1}, 2}});
    QCOMPARE(simulation.player().crossings, 0);
    QCOMPARE(
        simulation.takeNotices(),
        std::vector<std::string>{"'first' is closed to you: beyond it the scale would be below the limit of 1/64"});
  }

  void wiresShowACrateOnBothSidesWithItsContacts() {
    PlayFixture ground(with(hut(), {crate("crate", {0, 0.3, 0.1})}), {0, 0, 3});
    const Simulation& simulation = ground.wait(1).simulation();
    const std::vector<DebugLines> wires = simulation.wires(simulation.eye(1), 1);
    for (const DebugLines::Kind kind :
         {DebugLines::Kind::scenery, DebugLines::Kind::sleeping, DebugLines::Kind::contact}) {
      for (const char* space : {"here", "hall"}) {
        QVERIFY(std::ranges::any_of(wires, [&](const DebugLines& wire) {
          return wire.kind == kind && wire.space == space && !wire.lines.empty();
        }));
      }
    }
  }
};

LIMEN_TEST(PlayerMovesTest)
#include "player_moves_test.moc"
