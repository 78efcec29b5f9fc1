// Mass properties, friction, rolling, hinges, and the forces between the player and bodies.
#include <glm/gtc/constants.hpp>

#include "editor/engine/level/warp.h"
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

class MassAndHingesTest : public QObject {
  Q_OBJECT

  static constexpr const char* kSeesaw =
      "plank: {shape: box, position: [0, 0.5, 0], size: [6, 0.1, 1], body: {mass: 30}, hinge: {axis: z}}";

  /// A slope of 10° that falls toward +z, with the body resting on it. The body's radius is 0.5.
  static PlayFixture onSlope(Object body) {
    Object slope = block("slope", {0, 10, 0}, {10, 1, 60});
    slope.rotation.x = 10;
    body.position = slope.position + rotationMatrix(slope.rotation)[1];
    return PlayFixture(with(lawn(), {slope, body}));
  }

 private slots:
  void aWedgeBalancesAThirdOfTheWayFromItsThickEnd() {
    // Its thick end is at z = -1.5, so its centre of mass is at z = -0.5.
    const auto tiltOnTableFrom = [](double edge) {
      Object wedge = crate("wedge", {0, 1.5, 0}, {}, {1, 1, 3});
      wedge.edit().shape = Shape::ramp;
      PlayFixture game(with(lawn(), {wedge, block("table", {0, 0.5, edge + 2}, {4, 1, 4})}));
      return glm::degrees(std::acos(std::min(1.0, game.wait(4).body().rotation[1].y)));
    };
    COMPARE_NEAR(tiltOnTableFrom(-0.55), 0, 0.1);
    QVERIFY(tiltOnTableFrom(-0.45) > 20);
  }

  void inertiaDecidesHowFastAShapeRolls() {
    const auto expected = [](double inertia) {
      return 9.81 * std::sin(glm::radians(10.0)) / (1 + inertia) * 3 * 3 / 2 * std::cos(glm::radians(10.0));
    };
    Object body = ball("body", {}, {}, 1);
    const double start = std::sin(glm::radians(10.0));
    COMPARE_NEAR(onSlope(body).wait(3).body().position.z - start, expected(0.4), 0.05);
    body.edit().shape = Shape::cylinder;
    body.edit().sides = 256;
    body.rotation = {10, 0, 90};
    COMPARE_NEAR(onSlope(body).wait(3).body().position.z - start, expected(0.5), 0.3);
  }

  void frictionIsTheSameInEveryDirection() {
    VERIFY_PROPERTY([] {
      const double heading = glm::radians(1.0 * *rc::gen::inRange(0, 360));
      const glm::dvec3 direction(std::cos(heading), 0, std::sin(heading));
      const Object slider = withYaw(crate("crate", {0, 0.3, 0}, direction * 4.0), *rc::gen::inRange(0, 90));
      const glm::dvec3 slid = PlayFixture(with(lawn(), {slider})).wait(1.5).body().position - slider.position;
      RC_ASSERT(glm::distance(slid, direction * (4 * 4 / (2 * 0.36 * 9.81))) < 0.04);
    });
  }

  void rollingResistanceStopsABallAndHoldsItOnAGentleSlope() {
    Object body = ball("ball", {0, 0.5, 0}, {2, 0, 1}, 1);
    QVERIFY(glm::length(PlayFixture(with(lawn(), {body})).wait(6).body().velocity) > 1.5);
    body.edit().body->rollingResistance = 0.05;
    COMPARE_NEAR(PlayFixture(with(lawn(), {body})).wait(6).body().velocity, glm::dvec3(0), 1e-3);
    body.edit().body->velocity = {};
    QVERIFY(onSlope(body).wait(2).body().position.z > 1);
    body.edit().body->rollingResistance = 0.2;
    COMPARE_NEAR(onSlope(body).wait(2).body().velocity, glm::dvec3(0), 1e-2);
  }

  void thePlayerTipsASeesawUnlessItsLoadIsHeavier() {
    PlayFixture alone(lawnWith({kSeesaw}), {2, 0.55, 0});
    COMPARE_NEAR(alone.wait(3).body().rotation[0].y, -0.15, 0.01);
    COMPARE_NEAR(alone.body().position, glm::dvec3(0, 0.5, 0), 1e-3);
    QVERIFY(alone.player().onGround);

    Object load = crate("load", {-2, 0.85, 0});
    load.edit().body->mass = 100;
    COMPARE_NEAR(PlayFixture(with(lawnWith({kSeesaw}), {load}), {2, 0.55, 0}).wait(3).body().rotation[0].y, 0.15, 0.01);
  }

  void aHeavyBodyPushesThePlayerAndALightOneDoesNot() {
    const auto pushedBy = [](double mass) {
      Object boulder = ball("boulder", {-3, 0.9, 0}, {5, 0, 0}, 1.8);
      boulder.edit().body->mass = mass;
      return PlayFixture(with(lawn(), {boulder}), {0, 0, 0}).wait(2).player().position.x;
    };
    QVERIFY(pushedBy(2000) > 2);
    QVERIFY(pushedBy(2) < 0.05);
  }

  void thePlayerPushesAHingedDoorOpenToItsLimit() {
    PlayFixture game(lawnWith({"door: {shape: box, position: [0, 1.1, 0], size: [1.2, 2, 0.05], pivot: [-0.6, 0, 0], "
                               "body: {mass: 20}, hinge: {limits: [0, 90]}}"}),
                     {0.1, 0, 1.5});
    QVERIFY(game.walk(1.5).player().position.z < -2);
    COMPARE_NEAR(game.wait(2).body().position, glm::dvec3(-0.6, 1.1, -0.6), 0.02);
  }

  void aPendulumHasItsPeriod() {
    PlayFixture game(
        lawnWith({"rod: {shape: box, position: [0, 4, 0], size: [0.02, 2, 0.02], pivot: [0, 1, 0], "
                  "body: {velocity: [0.2, 0, 0]}, hinge: {axis: z, friction: 0}}"}));
    const double period = glm::two_pi<double>() * std::sqrt(2 * 2 / (3 * 9.81));
    const double amplitude = game.wait(period / 4).body().position.x;
    QVERIFY(amplitude > 0.03);
    COMPARE_NEAR(game.wait(period * 0.75).body().position.x, 0, amplitude / 20);
    COMPARE_NEAR(game.wait(period * 0.75).body().position.x, -amplitude, amplitude / 10);
  }

  void aHingeFollowsItsParent() {
    PlayFixture game(
        lawnWith({"cart: {shape: box, position: [0, 6, 0], size: [1, 1, 1], path: {points: [[4, 0, 0]], mode: once}}",
                  "sign: {shape: box, position: [0, 4, 0], size: [1, 1, 0.1], pivot: [0, 1, 0], parent: cart, body: "
                  "{}, hinge: {axis: x}}"}));
    COMPARE_NEAR(game.wait(6).body().position, glm::dvec3(4, 4, 0), 0.01);
  }

  void aChildOfABodyIsPartOfIt() {
    PlayFixture game(lawnWith({"top: {shape: box, position: [0, 2, 0], size: [1, 0.2, 1], body: {}}",
                               "foot: {shape: box, position: [0, 1.4, 0], size: [0.8, 1, 0.8], parent: top}"}));
    COMPARE_NEAR(game.wait(2).body().position, glm::dvec3(0, 1.1, 0), 0.01);
  }
};

LIMEN_TEST(MassAndHingesTest)
#include "mass_and_hinges_test.moc"
