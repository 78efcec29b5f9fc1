#include "tests/soak/soak.h"

#include "editor/engine/gameplay/script_player.h"
#include "editor/engine/level/warp.h"

namespace limen::test {
namespace {

/// In the player's scale. If it stays within this radius for kStepsToLeave steps, it must prove that it can get out.
constexpr double kStuckRadius = 0.25;
constexpr int kStepsToLeave = 6;

ScriptStep randomStep(PortableRandom& random) {
  return {.walk = {random.between(-1, 1), random.chance(0.8) ? 1 : random.between(-1, 1)},
          .seconds = random.between(0.05, 1),
          .turn = random.between(-120, 120),
          .look = random.between(-50, 40),
          .jump = random.chance(0.3),
          .run = random.chance(0.3),
          .crouch = random.chance(0.15),
          .grab = random.chance(0.5),
          .throws = random.chance(0.15)};
}

class SoakRun {
 public:
  SoakRun(unsigned seed, SoakReport& report)
      : seed_(seed), report_(report), level_(randomLevel(seed)), simulation_(Geometry(level_), spawnOf(level_)) {}

  void run(double seconds) {
    PortableRandom random(~seed_);
    while (simulation_.seconds() < seconds && !hasFailed_) {
      start_ = simulation_.player();
      hasMoved_ = false;
      for (int step = 0; step < kStepsToLeave; ++step) play(randomStep(random));
      for (int attempt = 0; attempt < 16 && !hasMoved_; ++attempt) {
        play({.walk = {0, 1}, .seconds = 0.7, .turn = 45, .jump = attempt < 8, .crouch = attempt >= 8, .throws = true});
      }
      if (!hasMoved_) fail("the player", "is stuck");
    }
    report_.playerCrossings += simulation_.player().crossings;
    for (const BodyState& body : simulation_.bodies()) report_.bodyCrossings += body.crossings;
  }

 private:
  void play(const ScriptStep& step) {
    playScript(simulation_, {step}, [&] {
      PlayerState player = simulation_.player();
      hasMoved_ |= player.crossings != start_.crossings ||
                   glm::distance(player.position, start_.position) > kStuckRadius * player.scale;
      report_.ticksHolding += player.heldBody.empty() ? 0 : 1;
      player.position += player.up * (player.height / 2);
      check("the player", player, player.forward);
      for (const BodyState& body : simulation_.bodies()) check(body.id, body, body.angularVelocity + body.rotation[0]);
    });
  }

  void check(const std::string& who, const TravellerState& state, const glm::dvec3& extra) {
    if (!std::isfinite(glm::length(state.position + state.velocity + extra) + state.scale))
      fail(who, "is not a number");
    const Object& room = *level_.objects.find(state.space + "-room");
    const glm::dvec3 outside = glm::abs(state.position * rotationMatrix(room.rotation)) - room.size() / 2.0;
    if (std::max({outside.x, outside.y, outside.z}) > room.thickness() / 2 && !isInHole(state))
      fail(who, "has escaped from " + state.space);
    const TravellerState last = std::exchange(lastStates_.try_emplace(who, state).first->second, state);
    if (last.crossings == state.crossings && glm::distance(last.position, state.position) > room.size().x / 2)
      ++report_.wraps;
  }

  /// Only the part of a hole that lies in the home cell counts.
  bool isInHole(const TravellerState& state) const {
    const Lattice lattice = latticeOf(level_, state.space);
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
      const Object* hole = level_.objects.find(state.space + "-hole-" + std::to_string(axis));
      return hole &&
             Aabb{hole->position - hole->size() / 2.0, hole->position + hole->size() / 2.0}.contains(state.position) &&
             std::abs(state.position[axis]) < 0.501 * lattice.size[axis];
    });
  }

  void fail(const std::string& who, const std::string& what) {
    if (std::exchange(hasFailed_, true)) return;
    report_.errors.push_back("seed " + std::to_string(seed_) + ", " + std::to_string(simulation_.seconds()) +
                             " s: " + who + " " + what);
  }

  unsigned seed_;
  SoakReport& report_;
  Level level_;
  Simulation simulation_;
  PlayerState start_;
  std::map<std::string, TravellerState> lastStates_;
  bool hasMoved_ = false;
  bool hasFailed_ = false;
};

}  // namespace

void soakLevel(unsigned seed, double seconds, SoakReport& report) { SoakRun(seed, report).run(seconds); }

}  // namespace limen::test
