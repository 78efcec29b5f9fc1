// Travellers, rays and triggers in a space that wraps.
#include "editor/engine/gameplay/trajectory.h"
#include "editor/engine/geometry/raycast.h"
#include "tests/support/play_fixture.h"
#include "tests/support/wrap_levels.h"

namespace limen::test {

class WrappingTest : public QObject {
  Q_OBJECT

  /// A floor that fills a cell of 10 × 10 m.
  static Level plain(const std::vector<Object>& objects = {}, const std::vector<Portal>& portals = {}) {
    return withWrap(with(levelWith({block("floor", {0, -0.5, 0}, {10, 1, 10})}), objects, portals), {{10, 0, 10}});
  }

 private slots:
  void thePlayerGoesRoundAsOverCopiesByHand() {
    const Level level =
        plain({block("step", {0, 0.1, -5}, {10, 0.2, 3}), withYaw(block("wall", {5, 1, 0}, {4, 2, 0.3}), 20)});
    const Script script{{{0, 1}, 3}, {.walk = {0.5, 1}, .seconds = 2, .turn = -60, .jump = true}, {{0, 1}, 2.5}};
    PlayFixture wrapping(level, {4, 0, 2});
    PlayFixture byHand(withCopiesByHand(level), {4, 0, 2});
    const glm::dvec3 expected = byHand.play(script).player().position;
    QVERIFY(glm::length(expected) > 10);
    COMPARE_NEAR(wrapping.play(script).player().position, latticeOf(level, "here").wrapped(expected), 0.01);
    QCOMPARE(wrapping.player().crossings, 0);
  }

  void whoeverFallsOffALedgeLandsOnTheRoof() {
    PlayFixture game(
        withWrap(levelWith({block("ledge", {0, -0.5, 0}, {2, 1, 2}), block("roof", {0, 3.5, 0}, {24, 1, 24})}),
                 {{0, 14, 0}}),
        {0, 0, 0});
    game.walk(0.5).wait(3);
    COMPARE_NEAR(game.player().position.y, 4, 0.01);
    QCOMPARE(game.player().respawns, 0);
  }

  void anOffsetMakesStairsThatClimbForEver() {
    const Object stairs = makeObject("stairs", Shape::stairs, {0, 0, 0}, {2, 2, 4});
    PlayFixture game(withWrap(levelWith({stairs}), {{0, 0, 4}, 4, {0, -2, 0}}), {0, 0, 0.1});
    const glm::dvec2 heights = game.walk(10).range(playerHeight);
    QVERIFY(heights[0] > -1.2 && heights[1] < 1.3 && heights[1] - heights[0] > 1.6);
    QVERIFY(game.range([](const TickSnapshot& tick) { return tick.player.velocity.z; }, 1)[1] < -2);
  }

  void bodiesCollideAndStackAcrossAFace() {
    const Object striker = ball("striker", {3.5, 0.2, 3}, {6, 0, 0});
    PlayFixture game(plain({crate("lower", {4.9, 0.3, 0}), crate("upper", {-4.95, 0.9, 0}), striker,
                            ball("target", {-4.85, 0.2, 3})}),
                     {0, 0, -3});
    game.wait(0.7);
    QVERIFY(game.body(3).velocity.x > 1);
    COMPARE_NEAR(game.wait(2).body(1).position, glm::dvec3(-4.95, 0.9, 0), 0.01);
  }

  void aPortalWorksFromTheNextCell() {
    Level level = plain({block("far-floor", {0, -0.5, 0}, {10, 1, 10}, "there")},
                        {makePortal("in", {0, 1.5, 4.99}, {}, {2, 3}, "out"),
                         makePortal("out", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "in", "there")});
    level.spaces.put({{"there"}});
    PlayFixture game(level, {0, 0, -3});
    QCOMPARE(game.walk(1).player().space, "there");
    COMPARE_NEAR(game.player().position, glm::dvec3(0, 0, -2), 0.3);
  }

  void aRayHitsTheNextCopy() {
    const Geometry geometry(plain({block("post", {-3, 1, 0}, {1, 2, 1})}));
    const RaycastResult cast = raycast(geometry, "here", {{0, 1, 0}, {1, 0, 0}});
    QVERIFY(cast.hit && cast.hit->entry.key == "post");
    COMPARE_NEAR(cast.hit->point, glm::dvec3(-3.5, 1, 0), 1e-9);
    COMPARE_NEAR(cast.segments.back().to, 6.5, 1e-9);
  }

  void theGunPlacesItsPortalOnTheOriginalOfACopy() {
    Level level = plain({withMaterial(block("wall", {0, 2, 3}, {4, 4, 0.2}), "white")});
    Material white{{"white"}};
    white.takesPortals = true;
    level.materials.put(white);
    level.settings.gun.emplace();
    PlayFixture game(level, {0, 0, 0});
    game.play({{.seconds = 0.1, .fire = GunPortal::blue}});
    QCOMPARE(game.simulation().shotError(), "");
    COMPARE_NEAR(game.simulation().level().portals.find("blue")->position.z, 3.1, 2e-3);
  }

  void aVolumeThatReachesOverAFaceIsEnteredOncePerLap() {
    Level level = withWrap(lawnWith({}, {"lap: {when: {event: enter, volume: gate}, then: [{do: add, name: laps}]}"}),
                           {{0, 0, 40}});
    Volume gate;
    gate.id = "gate";
    gate.space = "here";
    gate.position = {0, 1, 20};
    level.volumes.put(gate);
    PlayFixture game(level, {0, 0, 0});
    QCOMPARE(game.walk(4.9).simulation().ruleState().counters.at("laps"), 1);
    QCOMPARE(game.walk(12).simulation().ruleState().counters.at("laps"), 2);
  }

  void endlessReflectionsDoNotShowAnotherSpace() {
    Level level = lawnWith({}, {"seen: {when: {event: in-sight, object: statue}, then: [{do: set, name: seen}]}",
                                "vanish: {unseen: true, then: [{do: hide, object: statue}, {do: set, name: gone}]}"});
    Portal mirror = makePortal("glass", {0, 1.5, -3}, {}, {2, 3});
    mirror.isMirror = true;
    level.spaces.put({{"vault"}});
    level = with(level, {block("lawn", {0, -0.5, 0}, {10, 1, 10}), block("statue", {}, {1, 1, 1}, "vault")}, {mirror});
    PlayFixture game(withWrap(level, {{20, 10, 20}, 8}), {0, 0, 3});
    QVERIFY(game.wait(0.3).simulation().ruleState().counters == (std::map<std::string, int>{{"gone", 1}}));
  }

  void aProbeStartsANewLegAtEachFace() {
    Probe probe;
    probe.space = "here";
    probe.position = {0, 20, 0};
    probe.speed = 20;
    probe.seconds = 1;
    const Trajectory trajectory = simulateProbe(Geometry(plain()), probe);
    QCOMPARE(trajectory.legs.size(), 3U);
    COMPARE_NEAR(trajectory.endPose[3].z, 0, 0.3);
  }
};

LIMEN_TEST(WrappingTest)

}  // namespace limen::test

#include "wrapping_test.moc"
