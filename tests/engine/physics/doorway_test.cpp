// A portal acts like a doorway: each script is played in a whole scene, and in that scene split and joined by portals.
#include "tests/support/play_fixture.h"
#include "tests/support/split_scene.h"

using namespace limen;
using namespace limen::test;

namespace {

struct Comparison {
  double maxError = 0;  ///< over all travellers and ticks; NaN if any position was NaN
  TickSnapshot end;     ///< in the whole scene
};

Comparison compareWithSplit(const FarHalf& far, const std::vector<Object>& bodies, const Script& script,
                            const glm::dvec3& feet = {10, 0, 10}) {
  const Object ground = block("ground", {0, -0.5, 0}, {60, 1, 60});
  const Object wall = block("wall", {0, 2, -0.1}, {12, 4, 0.2});
  Object doorway = block("doorway", {0, 1.5, -0.1}, {2, 3, 0.2});
  doorway.cut = true;
  Level split = levelWith({ground, wall, far.moveEntry(ground), far.moveEntry(wall), far.moveEntry(doorway),
                           far.moveEntry(block("backing", {0, 2, 0.25}, {12, 4, 0.5}))},
                          {makePortal("entry", {0, 1.5, 0}, {}, {2, 3}, "far-exit"),
                           far.moveEntry(makePortal("exit", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "entry"))});
  split.spaces.edit("far", [&](Space& space) { space.gravity = rotationMatrix(far.rotation) * space.gravity; });
  for (const Object& body : bodies) split.objects.put(body.position.z < 0 ? far.moveEntry(body) : body);

  PlayFixture whole(with(levelWith({ground, wall, doorway}), bodies), feet);
  PlayFixture joined(split, feet);
  Comparison comparison{0, whole.play(script).history().back()};
  joined.play(script);
  for (std::size_t tick = 0; tick < whole.history().size(); ++tick) {
    const auto compare = [&](const TravellerState& expected, const TravellerState& actual) {
      const double error = glm::distance(expected.position, far.unsplitPosition(actual));
      if (std::isnan(error) || error > comparison.maxError) comparison.maxError = error;
    };
    compare(whole.history()[tick].player, joined.history()[tick].player);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      compare(whole.history()[tick].bodies[index], joined.history()[tick].bodies[index]);
    }
  }
  return comparison;
}

Object yawed(Object object, double degrees) {
  object.rotation.y = degrees;
  return object;
}

const Script kThreeSeconds{{.seconds = 3}};

}  // namespace

class DoorwayTest : public QObject {
  Q_OBJECT
 private slots:
  void aCrateRestsHalfThrough() {
    const Comparison result = compareWithSplit(kTilted, {yawed(crate("crate", {0, 0.35, 0.02}), 25)}, kThreeSeconds);
    COMPARE_NEAR(result.maxError, 0.0, 1e-3);
    COMPARE_NEAR(result.end.bodies[0].position, glm::dvec3(0, 0.3, 0.02), 1e-3);
  }

  void aCrateSlidesThroughAtAnyScale() {
    for (const FarHalf& far : {kTilted, kLarger, kSmaller}) {
      const Comparison result =
          compareWithSplit(far, {yawed(crate("crate", {0, 0.3, 1.2}, {0, 0, -6}), 62)}, kThreeSeconds);
      COMPARE_NEAR(result.maxError, 0.0, 1e-3);
      QVERIFY(result.end.bodies[0].position.z < -3);
    }
  }

  void aBallGlancesOffTheJamb() {
    const Comparison result = compareWithSplit(kLarger, {ball("ball", {0.9, 0.2, 1}, {0, 0, -5})}, kThreeSeconds);
    COMPARE_NEAR(result.maxError, 0.0, 0.01);
    QVERIFY(result.end.bodies[0].position.x < 0);
  }

  void oneCratePushesAnotherOnTheFarSide() {
    const Comparison result = compareWithSplit(
        kTilted, {crate("near", {0, 0.3, 1}, {0, 0, -5}), crate("other", {0, 0.3, -0.45})}, kThreeSeconds);
    COMPARE_NEAR(result.maxError, 0.0, 1e-3);
    QVERIFY(result.end.bodies[1].position.z < -0.8);
  }

  void aCrateThatHasGrownIsPushedAsBefore() {
    const Comparison result = compareWithSplit(
        kLarger, {crate("ahead", {0, 0.3, 0.1}, {0, 0, -1.7}), crate("behind", {0, 0.3, 3}, {0, 0, -6})},
        kThreeSeconds);
    COMPARE_NEAR(result.maxError, 0.0, 1e-3);
    QVERIFY(result.end.bodies[0].position.z < -0.6);
  }

  void aStackStandsOnTheSeam() {
    const Comparison result =
        compareWithSplit(kTilted, {crate("lower", {0, 0.3, 0.1}), crate("upper", {0, 0.95, -0.05})}, kThreeSeconds);
    COMPARE_NEAR(result.maxError, 0.0, 1e-3);
    COMPARE_NEAR(result.end.bodies[1].position, glm::dvec3(0, 0.9, -0.05), 2e-3);
  }

  void thePlayerJumpsThroughAtAnyScale() {
    const Script script{{{0, 1}, 0.2}, {.walk = {0, 1}, .seconds = 1, .jump = true}, {{1, 1}, 0.5, 40}};
    for (const FarHalf& far : {kTilted, kLarger, kSmaller}) {
      const Comparison result = compareWithSplit(far, {}, script, {0.3, 0, 1.8});
      COMPARE_NEAR(result.maxError, 0.0, 1e-3);
      QVERIFY(result.end.player.position.z < -3);
    }
  }

  void thePlayerPushesACrateThrough() {
    const Comparison result = compareWithSplit(kSmaller, {crate("crate", {0, 0.3, 1})}, {{{0, 1}, 1.5}}, {0, 0, 2});
    COMPARE_NEAR(result.maxError, 0.0, 0.01);
    QVERIFY(result.end.bodies[0].position.z < -3);
  }

  void aCrateIsCarriedThroughAndThrown() {
    const Script script{{.seconds = 0.1, .look = -45},
                        {.seconds = 0.5, .grab = true},
                        {.seconds = 0.5, .look = 45},
                        {{0, 1}, 0.6},
                        {.seconds = 0.5},
                        {.walk = {0, 1}, .seconds = 0.3},
                        {.seconds = 0.5, .throws = true}};
    for (const FarHalf& far : {kTilted, kLarger, kSmaller}) {
      const Comparison result = compareWithSplit(far, {crate("crate", {0, 0.3, 1.7})}, script, {0, 0, 3});
      COMPARE_NEAR(result.maxError, 0.0, 1e-3);
      QVERIFY(result.end.bodies[0].position.z < -5);
    }
  }

  void aCrateIsPickedUpFromTheFarSide() {
    const Script script{{.seconds = 0.1, .look = -45}, {.seconds = 0.5, .grab = true}, {{0, -1}, 1, 0, 45}};
    const Comparison result = compareWithSplit(kTilted, {crate("crate", {0, 0.3, -0.7})}, script, {0, 0, 0.6});
    COMPARE_NEAR(result.maxError, 0.0, 1e-3);
    QCOMPARE(result.end.player.heldBody, "crate");
    QVERIFY(result.end.bodies[0].position.z > 2);
  }

  void thePlayerCrouchesAndRunsThrough() {
    const Script script{{.walk = {0, 1}, .seconds = 0.5, .crouch = true},
                        {.walk = {0, 1}, .seconds = 0.5, .run = true}};
    const Comparison result = compareWithSplit(kSmaller, {}, script, {0, 0, 1});
    COMPARE_NEAR(result.maxError, 0.0, 1e-3);
    QVERIFY(result.end.player.position.z < -2);
  }
};

LIMEN_TEST(DoorwayTest)
#include "doorway_test.moc"
