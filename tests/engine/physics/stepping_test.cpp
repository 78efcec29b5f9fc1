// The player steps over whatever is lower than its step height, and over nothing much higher.

#include "tests/support/model_files.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class SteppingTest : public QObject {
  Q_OBJECT

  enum class Profile { pipe, ridge, steepRamp, dome, bevelledMesh, rimMesh };

  AssetFolder art_;

  /// An outline of (z, y) points, extruded along X.
  Object extruded(const std::vector<glm::dvec2>& outline) const {
    std::string text;
    for (std::size_t index = 1; index < outline.size(); ++index) {
      const glm::dvec2 run = outline[index] - outline[index - 1];
      text += gridObj({-15, outline[index - 1].y, outline[index - 1].x}, {30, 0, 0}, {0, run.y, run.x});
    }
    return art_.mesh("profile.obj", text);
  }

  /// An obstacle across the player's path at z = 0. `variation` runs from 0 to 1.
  Object obstacle(Profile profile, double height, double variation) const {
    const double run = height / std::tan(glm::radians(52 + 36 * variation));
    Object object = block("obstacle", {0, 0, 0}, {30, 1, 1});
    switch (profile) {
      case Profile::pipe:
        object = makeObject("obstacle", Shape::cylinder, {0, height / 2, 0}, {height, 30, height});
        object.rotation = {0, 0, 90};
        object.edit().sides = 6 + 2 * static_cast<int>(variation * 30);
        return object;
      case Profile::ridge:
        object.edit().size = {30, height * std::numbers::sqrt2, height * std::numbers::sqrt2};
        object.rotation = {45, 0, 0};
        return object;
      case Profile::steepRamp: return makeObject("obstacle", Shape::ramp, {0, height / 2, 0}, {30, height, run});
      case Profile::dome: return makeObject("obstacle", Shape::sphere, {0, height / 2, 0}, glm::dvec3(height));
      case Profile::bevelledMesh:
        return extruded(
            {{0, 0}, {0, height * variation * 0.9}, {-run * (1 - variation * 0.9), height}, {-1, height}, {-1, 0}});
      case Profile::rimMesh: break;
    }
    return extruded({{run, 0}, {0, height}, {-run, 0}});
  }

  static double randomFraction() { return *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000.0; }

 private slots:
  void anythingLowIsSteppedOver() {
    VERIFY_PROPERTY([&] {
      const auto profile = static_cast<Profile>(*rc::gen::resize(100, rc::gen::inRange(0, 6)));
      const double height = 0.02 + 0.32 * randomFraction();
      const double variation = randomFraction();
      const double heading = profile == Profile::dome ? 0 : 100 * randomFraction() - 50;
      const int speedMode = *rc::gen::resize(100, rc::gen::inRange(0, 3));
      PlayFixture game(with(lawn(), {obstacle(profile, height, variation)}), {0, 0, 1}, {0, heading, 0});
      game.play({{.walk = {0, 1},
                  .seconds = std::array{3.0, 1.5, 1.0}[speedMode],
                  .run = speedMode == 2,
                  .crouch = speedMode == 0}});
      RC_ASSERT(game.player().position.z < -1.5);
    });
  }

  void aHighSteepSlopeIsNotClimbed() {
    VERIFY_PROPERTY([&] {
      const Profile profile =
          *rc::gen::element(Profile::pipe, Profile::steepRamp, Profile::bevelledMesh, Profile::rimMesh);
      const double height = 0.5 + randomFraction();
      PlayFixture game(with(lawn(), {obstacle(profile, height, randomFraction())}), {0, 0, 2});
      RC_ASSERT(game.walk(1.5).player().position.z > 0);
      RC_ASSERT(game.range(playerHeight).y < 0.1);
    });
  }

  void aLightBallIsStillPushed() {
    PlayFixture game(with(lawn(), {ball("ball", {0, 0.15, 0}, {}, 0.3)}), {0, 0, 1});
    QVERIFY(game.walk(1).body().position.z < -2);
  }
};

LIMEN_TEST(SteppingTest)

}  // namespace limen::test

#include "stepping_test.moc"
