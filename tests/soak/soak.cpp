#include "tests/soak/soak.h"

#include "editor/engine/gameplay/script_player.h"
#include "editor/engine/level/warp.h"

namespace limen::test {
namespace {

/// In the player's scale. One who gets no farther than this in kStepsToLeave steps has to show that it can.
constexpr double kOnTheSpot = 0.25;
constexpr int kStepsToLeave = 6;

ScriptStep randomStep(Dice& dice) {
  return {.walk = {dice.between(-1, 1), dice.chance(0.8) ? 1 : dice.between(-1, 1)},
          .seconds = dice.between(0.05, 1),
          .turn = dice.between(-120, 120),
          .look = dice.between(-50, 40),
          .jump = dice.chance(0.3),
          .run = dice.chance(0.3),
          .crouch = dice.chance(0.15),
          .grab = dice.chance(0.5),
          .throws = dice.chance(0.15)};
}

class Watch {
 public:
  Watch(unsigned seed, Soak& soak)
      : seed_(seed), soak_(soak), level_(randomLevel(seed)), simulation_(Geometry(level_), spawnOf(level_)) {}

  void run(double seconds) {
    Dice dice(~seed_);
    while (simulation_.seconds() < seconds && !hasFailed_) {
      spot_ = simulation_.player();
      hasMoved_ = false;
      for (int step = 0; step < kStepsToLeave; ++step) play(randomStep(dice));
      for (int attempt = 0; attempt < 16 && !hasMoved_; ++attempt) {
        play({.walk = {0, 1}, .seconds = 0.7, .turn = 45, .jump = attempt < 8, .crouch = attempt >= 8, .throws = true});
      }
      if (!hasMoved_) fail("the player", "is stuck");
    }
    soak_.playerCrossings += simulation_.player().crossings;
    for (const BodyState& body : simulation_.bodies()) soak_.bodyCrossings += body.crossings;
  }

 private:
  void play(const ScriptStep& step) {
    playScript(simulation_, {step}, [&] {
      PlayerState player = simulation_.player();
      hasMoved_ |= player.crossings != spot_.crossings ||
                   glm::distance(player.position, spot_.position) > kOnTheSpot * player.scale;
      soak_.ticksHolding += player.holding.empty() ? 0 : 1;
      player.position += player.up * (player.height / 2);
      check("the player", player, player.forward);
      for (const BodyState& body : simulation_.bodies()) check(body.id, body, body.spin + body.rotation[0]);
    });
  }

  void check(const std::string& who, const TravellerState& state, const glm::dvec3& more) {
    if (!std::isfinite(glm::length(state.position + state.velocity + more) + state.scale)) fail(who, "is not a number");
    const Object& room = *level_.objects.find(state.space + "-room");
    const glm::dvec3 outside = glm::abs(state.position * rotationMatrix(room.rotation)) - room.size / 2.0;
    if (std::max({outside.x, outside.y, outside.z}) > room.thickness / 2) fail(who, "has escaped from " + state.space);
  }

  void fail(const std::string& who, const std::string& what) {
    if (std::exchange(hasFailed_, true)) return;
    soak_.faults.push_back("seed " + std::to_string(seed_) + ", " + std::to_string(simulation_.seconds()) +
                           " s: " + who + " " + what);
  }

  unsigned seed_;
  Soak& soak_;
  Level level_;
  Simulation simulation_;
  PlayerState spot_;
  bool hasMoved_ = false;
  bool hasFailed_ = false;
};

}  // namespace

void soakLevel(unsigned seed, double seconds, Soak& soak) { Watch(seed, soak).run(seconds); }

}  // namespace limen::test
