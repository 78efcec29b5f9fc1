// A portal acts like a doorway: each script is played in a whole scene, and in that scene split and joined by portals.
#include "tests/support/play_fixture.h"
#include "tests/support/split_scene.h"

using namespace limen;
using namespace limen::test;

namespace {

const Script kThreeSeconds{{.seconds = 3}};

/// Fails unless each traveller stays within `tolerance` of its twin throughout. Returns the whole scene's last tick.
TickSnapshot compareWithSplit(const SplitTransform& far, const std::vector<Object>& bodies,
                              const Script& script = kThreeSeconds, const glm::dvec3& feet = {10, 0, 10},
                              double tolerance = 1e-3) {
  const Object ground = block("ground", {0, -0.5, 0}, {60, 1, 60});
  const Object wall = block("wall", {0, 2, -0.1}, {12, 4, 0.2});
  const Object doorway = asCut(block("doorway", {0, 1.5, -0.1}, {2, 3, 0.2}));
  Level split = levelWith({ground, wall, far.moveEntry(ground), far.moveEntry(wall), far.moveEntry(doorway),
                           far.moveEntry(block("backing", {0, 2, 0.25}, {12, 4, 0.5}))},
                          {makePortal("entrance", {0, 1.5, 0}, {}, {2, 3}, "far-exit"),
                           far.moveEntry(makePortal("exit", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "entrance"))});
  split.spaces.edit("far", [&](Space& space) { space.gravity = rotationMatrix(far.rotation) * space.gravity; });
  for (const Object& body : bodies) split.objects.put(body.position.z < 0 ? far.moveEntry(body) : body);

  PlayFixture whole(with(levelWith({ground, wall, doorway}), bodies), feet);
  PlayFixture joined(split, feet);
  whole.play(script);
  joined.play(script);
  for (std::size_t tick = 0; tick < whole.history().size() && !QTest::currentTestFailed(); ++tick) {
    const auto compare = [&](const TravellerState& expected, const TravellerState& actual) {
      COMPARE_NEAR(far.unsplitPosition(actual), expected.position, tolerance);
    };
    compare(whole.history()[tick].player, joined.history()[tick].player);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      compare(whole.history()[tick].bodies[index], joined.history()[tick].bodies[index]);
    }
  }
  return whole.history().back();
}

}  // namespace

class DoorwayTest : public QObject {
  Q_OBJECT
 private slots:
  void aCrateRestsHalfThrough() {
    const TickSnapshot end = compareWithSplit(kTilted, {withYaw(crate("crate", {0, 0.35, 0.02}), 25)});
    COMPARE_NEAR(end.bodies[0].position, glm::dvec3(0, 0.3, 0.02), 1e-3);
  }

  void aCrateSlidesThroughAtAnyScale() {
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      const TickSnapshot end = compareWithSplit(far, {withYaw(crate("crate", {0, 0.3, 1.2}, {0, 0, -6}), 62)});
      QVERIFY(end.bodies[0].position.z < -3);
    }
  }

  void aBallGlancesOffTheJamb() {
    const TickSnapshot end =
        compareWithSplit(kLarger, {ball("ball", {0.9, 0.2, 1}, {0, 0, -5})}, kThreeSeconds, {10, 0, 10}, 0.01);
    QVERIFY(end.bodies[0].position.x < 0);
  }

  void oneCratePushesAnotherOnTheFarSide() {
    const TickSnapshot end =
        compareWithSplit(kTilted, {crate("near", {0, 0.3, 1}, {0, 0, -5}), crate("other", {0, 0.3, -0.45})});
    QVERIFY(end.bodies[1].position.z < -0.8);
  }

  void aCrateThatHasGrownIsPushedAsBefore() {
    const TickSnapshot end = compareWithSplit(
        kLarger, {crate("ahead", {0, 0.3, 0.1}, {0, 0, -1.7}), crate("behind", {0, 0.3, 3}, {0, 0, -6})});
    QVERIFY(end.bodies[0].position.z < -0.6);
  }

  void aStackStandsOnTheSeam() {
    const TickSnapshot end =
        compareWithSplit(kTilted, {crate("lower", {0, 0.3, 0.1}), crate("upper", {0, 0.95, -0.05})});
    COMPARE_NEAR(end.bodies[1].position, glm::dvec3(0, 0.9, -0.05), 2e-3);
  }

  void thePlayerJumpsThroughAtAnyScale() {
    const Script script{{{0, 1}, 0.2}, {.walk = {0, 1}, .seconds = 1, .jump = true}, {{1, 1}, 0.5, 40}};
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      const TickSnapshot end = compareWithSplit(far, {}, script, {0.3, 0, 1.8});
      QVERIFY(end.player.position.z < -3);
    }
  }

  void thePlayerPushesACrateThrough() {
    const TickSnapshot end =
        compareWithSplit(kSmaller, {crate("crate", {0, 0.3, 1})}, {{{0, 1}, 1.5}}, {0, 0, 2}, 0.01);
    QVERIFY(end.bodies[0].position.z < -3);
  }

  void aCrateIsCarriedThroughAndThrown() {
    const Script script{{.seconds = 0.1, .look = -45},
                        {.seconds = 0.5, .grab = true},
                        {.seconds = 0.5, .look = 45},
                        {{0, 1}, 0.6},
                        {.seconds = 0.5},
                        {.walk = {0, 1}, .seconds = 0.3},
                        {.seconds = 0.5, .throws = true}};
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      const TickSnapshot end = compareWithSplit(far, {crate("crate", {0, 0.3, 1.7})}, script, {0, 0, 3});
      QVERIFY(end.bodies[0].position.z < -5);
    }
  }

  void aCrateIsPickedUpFromTheFarSide() {
    const Script script{{.seconds = 0.1, .look = -45}, {.seconds = 0.5, .grab = true}, {{0, -1}, 1, 0, 45}};
    const TickSnapshot end = compareWithSplit(kTilted, {crate("crate", {0, 0.3, -0.7})}, script, {0, 0, 0.6});
    QCOMPARE(end.player.heldBody, "crate");
    QVERIFY(end.bodies[0].position.z > 2);
  }

  void thePlayerCrouchesAndRunsThrough() {
    const Script script{{.walk = {0, 1}, .seconds = 0.5, .crouch = true},
                        {.walk = {0, 1}, .seconds = 0.5, .run = true}};
    const TickSnapshot end = compareWithSplit(kSmaller, {}, script, {0, 0, 1});
    QVERIFY(end.player.position.z < -2);
  }
};

LIMEN_TEST(DoorwayTest)
#include "doorway_test.moc"
