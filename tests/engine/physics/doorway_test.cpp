// A portal is a doorway: each scene is played in a whole yard, and in that yard cut in two and joined by portals.
#include "tests/support/play_fixture.h"
#include "tests/support/split_scene.h"

using namespace limen;
using namespace limen::test;

namespace {

struct Comparison {
  double difference = 0;  ///< the most, of any traveller at any tick
  Moment end;             ///< in the whole yard
};

Comparison compareYards(const FarHalf& far, const std::vector<Object>& bodies, const Script& script,
                        const glm::dvec3& feet = {10, 0, 10}) {
  const Object ground = block("ground", {0, -0.5, 0}, {60, 1, 60});
  const Object wall = block("wall", {0, 2, -0.1}, {12, 4, 0.2});
  Object doorway = block("doorway", {0, 1.5, -0.1}, {2, 3, 0.2});
  doorway.cut = true;
  Level split = levelWith({ground, wall, far.take(ground), far.take(wall), far.take(doorway),
                           far.take(block("backing", {0, 2, 0.25}, {12, 4, 0.5}))},
                          {makePortal("entry", {0, 1.5, 0}, {}, {2, 3}, "far-exit"),
                           far.take(makePortal("exit", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "entry"))});
  split.spaces.edit("far", [&](Space& space) { space.gravity = rotationMatrix(far.rotation) * space.gravity; });
  for (const Object& body : bodies) split.objects.put(body.position.z < 0 ? far.take(body) : body);

  PlayFixture plain(with(levelWith({ground, wall, doorway}), bodies), feet);
  PlayFixture joined(split, feet);
  Comparison comparison{0, plain.play(script).history().back()};
  joined.play(script);
  for (std::size_t tick = 0; tick < plain.history().size(); ++tick) {
    const auto compare = [&](const TravellerState& expected, const TravellerState& actual) {
      comparison.difference =
          std::max(comparison.difference, glm::distance(expected.position, far.inWholeYard(actual)));
    };
    compare(plain.history()[tick].player, joined.history()[tick].player);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      compare(plain.history()[tick].bodies[index], joined.history()[tick].bodies[index]);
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
    const Comparison yards = compareYards(kTilted, {yawed(crate("crate", {0, 0.35, 0.02}), 25)}, kThreeSeconds);
    COMPARE_NEAR(yards.difference, 0.0, 1e-3);
    COMPARE_NEAR(yards.end.bodies[0].position, glm::dvec3(0, 0.3, 0.02), 1e-3);
  }

  void aCrateSlidesThroughAtAnyScale() {
    for (const FarHalf& far : {kTilted, kLarger, kSmaller}) {
      const Comparison yards = compareYards(far, {yawed(crate("crate", {0, 0.3, 1.2}, {0, 0, -6}), 62)}, kThreeSeconds);
      COMPARE_NEAR(yards.difference, 0.0, 1e-3);
      QVERIFY(yards.end.bodies[0].position.z < -3);
    }
  }

  void aBallGlancesOffTheJamb() {
    const Comparison yards = compareYards(kLarger, {ball("ball", {0.9, 0.2, 1}, {0, 0, -5})}, kThreeSeconds);
    COMPARE_NEAR(yards.difference, 0.0, 0.01);
    QVERIFY(yards.end.bodies[0].position.x < 0);
  }

  void oneCratePushesAnotherOnTheFarSide() {
    const Comparison yards =
        compareYards(kTilted, {crate("near", {0, 0.3, 1}, {0, 0, -5}), crate("other", {0, 0.3, -0.45})}, kThreeSeconds);
    COMPARE_NEAR(yards.difference, 0.0, 1e-3);
    QVERIFY(yards.end.bodies[1].position.z < -0.8);
  }

  void aCrateThatHasGrownIsPushedAsBefore() {
    const Comparison yards =
        compareYards(kLarger, {crate("ahead", {0, 0.3, 0.1}, {0, 0, -1.7}), crate("behind", {0, 0.3, 3}, {0, 0, -6})},
                     kThreeSeconds);
    COMPARE_NEAR(yards.difference, 0.0, 1e-3);
    QVERIFY(yards.end.bodies[0].position.z < -0.6);
  }

  void aStackStandsOnTheSeam() {
    const Comparison yards =
        compareYards(kTilted, {crate("lower", {0, 0.3, 0.1}), crate("upper", {0, 0.95, -0.05})}, kThreeSeconds);
    COMPARE_NEAR(yards.difference, 0.0, 1e-3);
    COMPARE_NEAR(yards.end.bodies[1].position, glm::dvec3(0, 0.9, -0.05), 2e-3);
  }

  void thePlayerJumpsThroughAtAnyScale() {
    const Script script{{{0, 1}, 0.2}, {.walk = {0, 1}, .seconds = 1, .jump = true}, {{1, 1}, 0.5, 40}};
    for (const FarHalf& far : {kTilted, kLarger, kSmaller}) {
      const Comparison yards = compareYards(far, {}, script, {0.3, 0, 1.8});
      COMPARE_NEAR(yards.difference, 0.0, 1e-3);
      QVERIFY(yards.end.player.position.z < -3);
    }
  }

  void thePlayerPushesACrateThrough() {
    const Comparison yards = compareYards(kSmaller, {crate("crate", {0, 0.3, 1})}, {{{0, 1}, 1.5}}, {0, 0, 2});
    COMPARE_NEAR(yards.difference, 0.0, 0.01);
    QVERIFY(yards.end.bodies[0].position.z < -3);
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
      const Comparison yards = compareYards(far, {crate("crate", {0, 0.3, 1.7})}, script, {0, 0, 3});
      COMPARE_NEAR(yards.difference, 0.0, 1e-3);
      QVERIFY(yards.end.bodies[0].position.z < -5);
    }
  }

  void aCrateIsPickedUpFromTheFarSide() {
    const Script script{{.seconds = 0.1, .look = -45}, {.seconds = 0.5, .grab = true}, {{0, -1}, 1, 0, 45}};
    const Comparison yards = compareYards(kTilted, {crate("crate", {0, 0.3, -0.7})}, script, {0, 0, 0.6});
    COMPARE_NEAR(yards.difference, 0.0, 1e-3);
    QCOMPARE(yards.end.player.holding, "crate");
    QVERIFY(yards.end.bodies[0].position.z > 2);
  }

  void thePlayerCrouchesAndRunsThrough() {
    const Script script{{.walk = {0, 1}, .seconds = 0.5, .crouch = true},
                        {.walk = {0, 1}, .seconds = 0.5, .run = true}};
    const Comparison yards = compareYards(kSmaller, {}, script, {0, 0, 1});
    COMPARE_NEAR(yards.difference, 0.0, 1e-3);
    QVERIFY(yards.end.player.position.z < -2);
  }
};

LIMEN_TEST(DoorwayTest)
#include "doorway_test.moc"
