#include "editor/engine/gameplay/script_player.h"

namespace limen::gameplay {

void beginStep(Simulation& simulation, const ScriptStep& step) {
  simulation.turn(step.turn);
  simulation.look(step.look);
  if (step.grab) simulation.grab();
  if (step.throws) simulation.throwHeld();
  if (step.fire) simulation.fire(*step.fire);
  if (step.jump) simulation.jump();
  simulation.run(step.run);
  simulation.crouch(step.crouch);
  simulation.walk(step.walk);
}

ScriptStep primaryInputOf(const Simulation& simulation) {
  if (!simulation.player().heldBody.empty()) return {.throws = true};
  return simulation.level().settings.gun ? ScriptStep{.fire = GunPortal::blue} : ScriptStep{.grab = true};
}

std::optional<ScriptStep> secondaryInputOf(const Simulation& simulation) {
  return simulation.level().settings.gun ? std::optional(ScriptStep{.fire = GunPortal::orange}) : std::nullopt;
}

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick) {
  for (const ScriptStep& step : script) {
    beginStep(simulation, step);
    for (std::int64_t ticks = step.ticks(); ticks > 0; --ticks) {
      simulation.tick();
      if (afterTick) afterTick();
    }
  }
}

}  // namespace limen::gameplay
