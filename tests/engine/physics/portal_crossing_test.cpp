// The player crossing portals: walls, rims, one-way links, scale and gravity.
#include "editor/engine/level/warp.h"
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

namespace {

Level withPortalEdited(Level level, const Id& portal, const std::function<void(Portal&)>& change) {
  level.portals.edit(portal, change);
  return level;
}

}  // namespace

class PortalCrossingTest : public QObject {
  Q_OBJECT
 private slots:
  void thePlayerWalksThroughAPortalOnASolidWallAndBack() {
    for (const double sunk : {0.0, 0.0008, -0.02}) {
      Level level = withPortalEdited(hut(), "door", [&](Portal& portal) { portal.position.z -= sunk; });
      PlayFixture game(withPortalEdited(level, "exit", [&](Portal& portal) { portal.position.x -= sunk; }), {0, 0, 2});
      COMPARE_NEAR(game.walk(1).wait(0.2).player().position, glm::dvec3(-13, 0, 0), 0.05);
      COMPARE_NEAR(game.player().forward, glm::dvec3(1, 0, 0), 1e-9);
      COMPARE_NEAR(game.walk(1, {0, -1}).wait(0.2).player().position, glm::dvec3(0, 0, 2), 1e-3);
      QCOMPARE(game.player().crossings, 2);
      COMPARE_NEAR(game.range(playerHeight), glm::dvec2(0), 1e-3);
    }
  }

  void theWallIsSolidBesideAndBehindThePortal() {
    COMPARE_NEAR(PlayFixture(hut(), {1.2, 0, 1}).walk(1).player().position, glm::dvec3(1.2, 0, 0.3), 1e-3);
    COMPARE_NEAR(PlayFixture(hut(), {0, 0, -1}).walk(1, {0, -1}).player().position, glm::dvec3(0, 0, -0.4), 1e-3);
  }

  void whatStandsBeyondThePortalStopsThePlayerOnThisSide() {
    PlayFixture game(with(hut(), {block("screen", {-14.75, 1, 0}, {0.3, 2, 3}, "hall")}), {0, 0, 1});
    COMPARE_NEAR(game.walk(1).player().position, glm::dvec3(0, 0, 0.2), 1e-3);
  }

  void thePlayerStandsAndWalksSlowlyInTheDoorway() {
    PlayFixture game(hut(), {0, 0, 0.01});
    COMPARE_NEAR(game.wait(1).player().position, glm::dvec3(0, 0, 0.01), 1e-4);
    COMPARE_NEAR(game.walk(1, {0, 0.01}).player().position, glm::dvec3(-14.97, 0, 0), 1e-3);
    QCOMPARE(game.player().crossings, 1);
  }

  void theRimOfAFreeStandingPortalIsSolid() {
    COMPARE_NEAR(PlayFixture(portalPair(1), {1.0045, 0, 1}).walk(1).player().position.z, 0.3, 1e-3);
    COMPARE_NEAR(PlayFixture(portalPair(0.5), {10, 0, -1}).walk(1, {0, -1}).player().position.z, -0.3, 0.01);
  }

  void thePlayerStepsThroughAnEllipse() {
    const auto round = [](Portal& portal) {
      portal.outline = Outline::ellipse;
      portal.size = {2, 2.8};
      portal.position.y = 1.5;
    };
    PlayFixture game(withPortalEdited(withPortalEdited(hut(), "door", round), "exit", round), {0, 0, 2});
    COMPARE_NEAR(game.walk(1).wait(0.2).player().position, glm::dvec3(-13, 0, 0), 0.05);
  }

  void anUnlinkedPortalIsSolidOnlyFromTheFront() {
    const Level level = with(lawn(), {}, {makePortal("dead", {0, 1.5, 0}, {}, {2, 3})});
    COMPARE_NEAR(PlayFixture(level, {0, 0, 1}).walk(1).player().position.z, 0.3, 1e-3);
    PlayFixture behind(level, {0.9, 0, -1});
    COMPARE_NEAR(behind.walk(0.5, {0, -1}).wait(0.2).player().position, glm::dvec3(0.9, 0, 1), 1e-3);
    COMPARE_NEAR(behind.walk(1).player().position.z, 0.3, 1e-3);
  }

  void aOneWayPortalLetsThePlayerOutButNotBack() {
    const Level level = withPortalEdited(hut(), "exit", [](Portal& portal) { portal.link.clear(); });
    PlayFixture game(level, {0, 0, 2});
    COMPARE_NEAR(game.walk(1).wait(0.2).player().position, glm::dvec3(-13, 0, 0), 1e-3);
    COMPARE_NEAR(game.walk(1, {0, -1}).player().position, glm::dvec3(-14.7, 0, 0), 1e-3);
    PlayFixture halfWay(level, {0, 0, 0.05});
    COMPARE_NEAR(halfWay.walk(0.3, {0, 0.1}).walk(1, {0, -1}).player().position, glm::dvec3(-15, 0, 0), 1e-3);
  }

  void aPortalLinkedToItselfTurnsThePlayerRound() {
    PlayFixture game(withPortalEdited(hut(), "door", [](Portal& portal) { portal.link = "door"; }), {0.1, 0, 2});
    COMPARE_NEAR(game.walk(1).wait(0.2).player().position, glm::dvec3(-0.1, 0, 2), 1e-3);
  }

  void theBackOfATwoSidedPortalLeadsOutOfTheLinksBack() {
    PlayFixture game(portalPair(1), {0.2, 0, -2});
    COMPARE_NEAR(game.walk(1, {0, -1}).wait(0.2).player().position, glm::dvec3(10.2, 0, 2), 1e-3);
  }

  void scaleChangesSpeedAndRoundTripsRestoreItExactly() {
    PlayFixture game(portalPair(0.7), {0, 0, 1});
    COMPARE_NEAR(game.walk(0.5).player().velocity, glm::dvec3(0, 0, -2.8), 1e-9);
    COMPARE_NEAR(scaleOf(game.simulation().eye(1).pose), 0.7, 1e-12);
    for (int trip = 0; trip < 5; ++trip) game.walk(0.5, {0, -1}).walk(0.5);
    QVERIFY(game.walk(0.5, {0, -1}).player().scale == 1.0);
    QCOMPARE(game.player().crossings, 12);
  }

  void aPortalIsSolidToWhatItWouldShrinkPastTheLimit() {
    for (const double scale : {1.0 / 32, 1.0 / 40}) {
      Simulation simulation(Geometry(portalPair(0.5)), {"here", {0, 0, scale}}, {.scale = scale});
      playScript(simulation, {{{0, 1}, 1}});
      QCOMPARE(simulation.player().scale, scale == 1.0 / 32 ? 1.0 / 64 : scale);
    }
  }

  void aFallComesOutOfAWallAndEndsUpright() {
    const Level level = with(lawn(), {},
                             {makePortal("hole", {0, 0, 0}, {-90, 0, 0}, {2, 2}, "hatch"),
                              makePortal("hatch", {5, 5, 0}, {0, 90, 0}, {2, 2}, "hole")});
    PlayFixture game(level, {0, 3, 0});
    COMPARE_NEAR(game.wait(3).player().position, glm::dvec3(13.4, 0, 0), 0.3);
    COMPARE_NEAR(game.player().up, glm::dvec3(0, 1, 0), 1e-6);
  }

  void carriedGravityMakesAWallTheFloor() {
    Level level = withPortalEdited(hut(), "door", [](Portal& portal) { portal.carryGravity = true; });
    level = withPortalEdited(level, "exit", [](Portal& portal) {
      portal.position = {-13.9, 2, 8};
      portal.rotation = {0, 180, 90};
    });
    PlayFixture game(level, {0, 0, 2});
    COMPARE_NEAR(game.walk(1).wait(1).player().position, glm::dvec3(-15, 2, 6), 1e-3);
    COMPARE_NEAR(game.player().up, glm::dvec3(1, 0, 0), 1e-9);
  }

  void theEyeCrossesWhenItReachesThePortalItself() {
    PlayFixture game(shaft(), {-4, 0.5, 0});
    const glm::dvec3 drop(0, 4, 0);
    double last = 0.5 + 1.65;
    for (int tick = 0; tick < 240; ++tick) {
      game.simulation().tick();
      for (const double alpha : {0.1, 0.5, 0.9, 1.0}) {
        const double height = game.simulation().eye(alpha).pose[3].y;
        QVERIFY(height >= 0 && height <= 4);
        COMPARE_NEAR(std::remainder(last - height, drop.y), 0.035, 0.035);
        last = height;
      }
    }
    QVERIFY(game.player().crossings > 3);
  }

  void aRuleThatRelinksAMirrorMakesItAPortal() {
    Portal mirror = makePortal("glass", {0, 1.5, 0}, {}, {2, 3});
    mirror.isMirror = true;
    const Level level = lawnWith({}, {"open: {then: [{do: relink, portal: glass, to: exit}]}"});
    PlayFixture game(with(level, {}, {mirror, makePortal("exit", {10, 1.5, 0}, {}, {2, 3})}), {0, 0, 2});
    QCOMPARE(game.walk(1).player().crossings, 1);
  }

  void aMirrorIsSolidFromBothSides() {
    Portal mirror = makePortal("glass", {0, 1.5, 0}, {}, {3, 3});
    mirror.isMirror = true;
    for (const double side : {1, -1}) {
      PlayFixture game(with(lawn(), {}, {mirror}), {0, 0, 2 * side}, {0, side > 0 ? 0 : 180, 0});
      COMPARE_NEAR(game.walk(2).player().position, glm::dvec3(0, 0, 0.3 * side), 0.03);
    }
  }
};

LIMEN_TEST(PortalCrossingTest)
#include "portal_crossing_test.moc"
