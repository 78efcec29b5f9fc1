// Rigid bodies: friction, bouncing, sleeping, tunnelling and portals.
#include <random>

#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

namespace {

/// A closed room with portals in its walls, floor and ceiling, and bodies launched at up to 200 m/s.
Level roomOfFastBodies(unsigned seed) {
  std::mt19937 random(seed);
  const auto uniform = [&](double limit) { return limit * (static_cast<double>(random() % 2001) / 1000 - 1); };
  Level level = levelWith({makeObject("room", Shape::room, {0, 2, 0}, {8, 4, 8})},
                          {makePortal("a", {0, 1.25, -4}, {}, {2, 2.5}, "b"),
                           makePortal("b", {1.5, 0, 1.5}, {-90, uniform(90), 0}, {2, 2.5}, "a"),
                           makePortal("c", {-1, 4, -1}, {90, uniform(90), 0}, {2, 2.5}, "d"),
                           makePortal("d", {-4.0008, 1.25, 0}, {0, 90, 0}, {2, 2.5}, "c")});
  for (int index = 0; index < 9; ++index) {
    const std::div_t cell = std::div(index, 3);
    const glm::dvec3 position(cell.rem * 2 - 2, 3, cell.quot * 2 - 2);
    const glm::dvec3 velocity = glm::dvec3{uniform(1), uniform(1), uniform(1)} * (cell.rem == 0 ? 10.0 : 115.0);
    const Id id = "thing-" + std::to_string(index);
    Object object = index % 2 ? ball(id, position, velocity, 0.3 + uniform(0.2))
                              : crate(id, position, velocity, {0.4, 0.3 + uniform(0.2), 0.7 + uniform(0.5)});
    object.rotation = {uniform(90), uniform(90), 0};
    object.edit().body->bounce = 0.45 + uniform(0.45);
    level.objects.put(object);
  }
  return level;
}

}  // namespace

class RigidBodiesTest : public QObject {
  Q_OBJECT
 private slots:
  void frictionIsTheProductOfTheTwo() {
    PlayFixture game(with(lawn(), {crate("crate", {0, 0.3, 0}, {3, 0, 0})}));
    COMPARE_NEAR(game.wait(2).body().position, glm::dvec3(9 / (2 * 0.36 * 9.81), 0.3, 0), 0.02);
    QCOMPARE(game.body().velocity, glm::dvec3(0));
  }

  void aBounceKeepsAFractionOfTheSpeed() {
    Object bouncer = ball("ball", {0, 2.2, 0});
    bouncer.edit().body->bounce = 0.5;
    PlayFixture game(with(lawn(), {bouncer}));
    COMPARE_NEAR(game.wait(3).range(bodyHeight, 0.7), glm::dvec2(0.2, 0.7), 0.05);
  }

  void aCrateSlidesOverTheSeamsOfAFloor() {
    Level level = with(lawn(), {crate("crate", {0, 1.3, 0}, {6, 0, 0})});
    for (int tile = 0; tile < 8; ++tile) level.objects.put(block(std::to_string(tile), {tile, 0.5, 0}, {1, 1, 2}));
    COMPARE_NEAR(PlayFixture(level).wait(2).body().position, glm::dvec3(5.07, 1.3, 0), 0.02);
  }

  void aSleepingCrateFallsWhenItsSupportIsKnockedAway() {
    Object hammer = ball("hammer", {-16, 0.3, 0}, {20, 0, 0}, 0.6);
    hammer.edit().body->mass = 500;
    PlayFixture game(
        with(lawn(), {crate("upper", {0, 1.1, 0}), crate("lower", {0, 0.4, 0}, {}, {0.6, 0.8, 0.6}), hammer}));
    COMPARE_NEAR(game.wait(0.75).body().position.y, 1.1, 1e-3);
    COMPARE_NEAR(game.wait(4).body().position.y, 0.3, 1e-3);
  }

  void aBulletPassesThePortalAtFullSpeedAndStopsAtTheFarWall() {
    PlayFixture game(with(hut(), {ball("bullet", {0.5, 1, 3}, {0, 0, -200}, 0.1)}));
    // Above the maximum fall speed, gravity changes only the direction.
    COMPARE_NEAR(game.wait(0.1).body().velocity, glm::dvec3(200, -0.981, 0), 0.005);
    COMPARE_NEAR(glm::length(game.body().velocity), 200.0, 1e-6);
    COMPARE_NEAR(game.wait(0.1).body().position.x, 14.95, 1e-3);
    // The wall sets it spinning, so on the floor it rolls back a little.
    COMPARE_NEAR(game.wait(1).range([](const TickSnapshot& moment) { return moment.bodies[0].position.x; })[1], 14.95,
                 1e-3);
    COMPARE_NEAR(game.body().position.y, 0.05, 1e-3);
  }

  void aBodyWiderThanThePortalStopsAtTheWall() {
    PlayFixture game(with(hut(), {crate("slab", {0, 0.25, 0.8}, {0, 0, -5}, {2, 0.5, 0.5})}));
    COMPARE_NEAR(game.wait(1.5).body().position, glm::dvec3(0, 0.25, 0.25), 2e-3);
    QCOMPARE(game.body().velocity, glm::dvec3(0));
  }

  void aPlankBridgesAHoleAndACrateTipsIn() {
    PlayFixture game(with(shaft(), {crate("plank", {-4, 0.05, 0}, {}, {3, 0.1, 0.4}), crate("in", {2.1, 0.3, 0}),
                                    crate("out", {4.9, 0.3, 0})}));
    COMPARE_NEAR(game.wait(2).body().position, glm::dvec3(-4, 0.05, 0), 1e-3);
    QVERIFY(game.body(1).crossings > 0);
    COMPARE_NEAR(game.body(2).position, glm::dvec3(4.9, 0.3, 0), 1e-3);
  }

  void anEndlessFallLevelsOffAtSixtyMetresASecond() {
    PlayFixture game(with(shaft(), {crate("crate", {-4, 2, 0})}));
    COMPARE_NEAR(game.wait(8).body().velocity, glm::dvec3(0, -60, 0), 1e-6);
    COMPARE_NEAR(game.range(bodyHeight), glm::dvec2(0, 4), 0.1);
  }

  void aBallBetweenTwoFloorPortalsKeepsItsHeight() {
    PlayFixture game(with(shaft(), {ball("ball", {3, 1.5, 0})}));
    COMPARE_NEAR(game.wait(30).range(bodyHeight, 27)[1], 1.5, 0.01);
    QCOMPARE(game.body().crossings, 27);
  }

  void aRollingBallKeepsItsAngularVelocityAndIsScaled() {
    PlayFixture game(with(portalPair(2), {ball("ball", {0, 0.2, 3}, {0, 0, -3.5})}));
    const BodyState before = game.wait(0.6).body();
    COMPARE_NEAR(game.wait(1).body().velocity, before.velocity * 2.0, 1e-4);
    COMPARE_NEAR(game.body().angularVelocity, before.angularVelocity, 1e-4);
    COMPARE_NEAR(game.body().position.y, 0.4, 1e-3);
  }

  void aLongBodyLiesInTwoPortalsAndIsDrawnInThreeParts() {
    // The middle space is a metre long and has no floor.
    Level level = levelWith({block("a", {0, -0.5, 0}, {40, 1, 40}), block("b", {0, -0.5, 0}, {40, 1, 40}, "end")},
                            {makePortal("in", {0, 1, 0}, {}, {2, 2}, "start"),
                             makePortal("start", {0, 1, 0}, {0, 180, 0}, {2, 2}, "in", "middle"),
                             makePortal("out", {0, 1, -1}, {}, {2, 2}, "stop", "middle"),
                             makePortal("stop", {5, 1, 0}, {0, 90, 0}, {2, 2}, "out", "end")});
    Object plank = crate("plank", {0, 0.1, -0.5}, {}, {0.5, 0.1, 3});
    plank.space = "middle";
    PlayFixture game(with(level, {plank}));
    COMPARE_NEAR(game.wait(1).body().position, glm::dvec3(0, 0.05, -0.5), 1e-3);

    const std::vector<BodyPlacement> parts = game.simulation().placements(0.5);
    QCOMPARE(parts.size(), 3);
    QCOMPARE(parts[0].clipPlanes.size(), 2);
    QCOMPARE(parts[2].space, "end");
    COMPARE_NEAR(glm::dvec3(parts[2].pose[3]), glm::dvec3(4.5, 0.05, 0), 1e-3);
    COMPARE_NEAR(parts[2].clipPlanes.at(0).distanceTo({6, 0, 0}), 1.0, 1e-9);
  }

  void aBodyBesideAPortalIsDrawnWhole() {
    PlayFixture game(with(portalPair(1), {crate("crate", {1.31, 0.3, 0.1})}));
    const std::vector<BodyPlacement> parts = game.wait(0.1).simulation().placements(1);
    QCOMPARE(parts.size(), 1);
    QVERIFY(parts[0].clipPlanes.empty());
  }

  void bodiesOnTheTwoSidesOfAPortalDoNotCollide() {
    PlayFixture game(with(portalPair(1), {crate("front", {0, 0.3, 0.1}), crate("back", {0, 0.3, -0.1})}));
    COMPARE_NEAR(game.wait(1).body().position, glm::dvec3(0, 0.3, 0.1), 1e-3);
  }

  void nothingLeavesAClosedRoomAndEveryRunIsTheSame() {
    const Script script{{{0, 1}, 1}, {{1, 0}, 1, 70, 0, true}};
    for (unsigned seed = 1; seed <= 6; ++seed) {
      PlayFixture game(roomOfFastBodies(seed), {0, 0, -1});
      for (const TickSnapshot& moment : game.play(script).history()) {
        for (const BodyState& body : moment.bodies) {
          QVERIFY2((Aabb{{-4, 0, -4}, {4, 4, 4}}.grown(0.01).contains(body.position)), toText(body.position));
        }
      }
      PlayFixture again(roomOfFastBodies(seed), {0, 0, -1});
      QVERIFY(again.play(script).player().position == game.player().position);
      for (std::size_t index = 0; index < 9; ++index) QVERIFY(again.body(index).position == game.body(index).position);
    }
  }
};

LIMEN_TEST(RigidBodiesTest)
#include "rigid_bodies_test.moc"
