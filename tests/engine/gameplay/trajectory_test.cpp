#include "editor/engine/gameplay/trajectory.h"

#include "editor/engine/level/warp.h"
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

namespace {

Probe probeAt(const glm::dvec3& position, const glm::dvec3& rotation, double speed) {
  Probe probe;
  probe.space = "here";
  probe.position = position;
  probe.rotation = rotation;
  probe.speed = speed;
  return probe;
}

double lengthOf(const Trajectory& arc) {
  double length = 0;
  for (const Trajectory::Leg& leg : arc.legs) {
    for (std::size_t index = 1; index < leg.points.size(); ++index)
      length += glm::distance(leg.points[index - 1], leg.points[index]);
  }
  return length;
}

double distanceFrom(const Trajectory& arc, const Id& space, const glm::dvec3& point) {
  double nearest = 1e300;
  for (const Trajectory::Leg& leg : arc.legs) {
    if (leg.space != space) continue;
    for (const glm::dvec3& other : leg.points) nearest = std::min(nearest, glm::distance(point, other));
  }
  return nearest;
}

}  // namespace

class TrajectoryTest : public QObject {
  Q_OBJECT
 private slots:
  void inTheOpenTheArcIsAParabola() {
    Probe probe = probeAt({0, 1, 15}, {45, 0, 0}, 15);
    probe.seconds = 2;
    const Trajectory arc = simulateProbe(Geometry(lawn()), probe);
    const double component = 15 / std::numbers::sqrt2;
    COMPARE_NEAR(arc.legs.at(0).points.back(), glm::dvec3(0, 1 + 2 * component - 9.81 * 2, 15 - 2 * component), 0.1);
  }

  void theLegsMeetInThePortal() {
    const Trajectory arc = simulateProbe(Geometry(hut()), probeAt({0.2, 1, 3}, {20, 0, 0}, 10));
    QCOMPARE(arc.legs.size(), 2);
    QCOMPARE(arc.legs[1].space, "hall");
    const glm::dvec3 entry = arc.legs[0].points.back();
    COMPARE_NEAR(entry.z, 0, 1e-9);
    COMPARE_NEAR(arc.legs[1].points.front(), glm::dvec3(-15, entry.y, 0.2), 1e-9);
  }

  void aBallInPlayFollowsTheArcFor20Metres() {
    VERIFY_PROPERTY([] {
      const auto between = [](int min, int max) {
        return static_cast<double>(*rc::gen::resize(100, rc::gen::inRange(min, max)));
      };
      const bool falls = *rc::gen::arbitrary<bool>();
      const Level level = falls ? shaft() : portalPair(0.5);
      Probe probe = falls ? probeAt({-4, 3, 0}, {between(-90, -75), between(0, 360), 0}, between(5, 20))
                          : probeAt({0, 1, 2}, {between(5, 25), between(-15, 15), 0}, between(25, 30));
      probe.bounce = between(7, 10) / 10;
      probe.seconds = falls ? 5 : 1.8;
      const Trajectory arc = simulateProbe(Geometry(level), probe);
      RC_ASSERT(std::isfinite(lengthOf(arc)));
      RC_PRE(lengthOf(arc) >= 20);
      RC_ASSERT(arc.legs.size() > 1U);

      Object thrown = ball("ball", probe.position, -rotationMatrix(probe.rotation)[2] * probe.speed, probe.diameter);
      thrown.edit().body->bounce = probe.bounce;
      PlayFixture game(with(level, {thrown}), {19, 0, 19});
      game.wait(probe.seconds);
      RC_ASSERT(std::isfinite(glm::length(game.player().position)));
      RC_PRE(game.player().position == game.history()[0].player.position);
      RC_ASSERT(glm::distance(game.body().position, glm::dvec3(arc.endPose[3])) < 0.1);
      for (std::size_t tick = 0; tick < game.history().size(); tick += 20) {
        RC_ASSERT(distanceFrom(arc, "here", game.history()[tick].bodies[0].position) < 0.1);
      }
    });
  }

  void aFallingPlayerLandsWherePredicted() {
    const Level level = with(lawn(), {},
                             {makePortal("pit", {0, 0, 0}, {-90, 0, 0}, {3, 3}, "cannon"),
                              makePortal("cannon", {10, 8, -15}, {}, {3, 3}, "pit")});
    Probe probe = probeAt({0, 15, 0}, {}, 0);
    probe.traveller = ProbeTraveller::player;
    probe.seconds = 10;
    const Trajectory arc = simulateProbe(Geometry(level), probe);
    QCOMPARE(arc.end, Trajectory::End::landed);
    QVERIFY(lengthOf(arc) > 30);
    PlayFixture game(level, probe.position);
    while (!game.player().onGround) game.wait(kTick);
    COMPARE_NEAR(game.player().position + glm::dvec3(0, 0.9, 0), glm::dvec3(arc.endPose[3]), 0.1);
    COMPARE_NEAR(game.simulation().seconds(), arc.seconds, 1e-9);
  }

  void aPlayerOnTheGroundRunsOffTheEdge() {
    const Level level = with(lawn(), {block("deck", {0, 2, 0}, {6, 4, 6})});
    Probe probe = probeAt({0, 4, 0}, {0, 90, 0}, 7);
    probe.traveller = ProbeTraveller::player;
    const Trajectory arc = simulateProbe(Geometry(level), probe);
    QCOMPARE(arc.end, Trajectory::End::landed);
    PlayFixture game(level, probe.position, probe.rotation);
    while (game.player().position.y > 0.01) game.play({{.walk = {0, 1}, .seconds = kTick, .run = true}});
    COMPARE_NEAR(game.player().position + glm::dvec3(0, 0.9, 0), glm::dvec3(arc.endPose[3]), 0.1);
  }

  void aCrateInTheWayStopsTheProbe() {
    const Level level = with(lawn(), {crate("crate", {0, 1, -3}, {}, {2, 2, 2})});
    const Trajectory arc = simulateProbe(Geometry(level), probeAt({0, 1, 0}, {}, 10));
    QVERIFY(arc.legs.at(0).points.back().z > -2);
  }
};

LIMEN_TEST(TrajectoryTest)
#include "trajectory_test.moc"
