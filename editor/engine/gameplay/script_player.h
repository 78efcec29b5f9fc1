// Plays scripted input in a simulation.
#pragma once

#include <functional>

#include "editor/engine/gameplay/simulation.h"

namespace limen::gameplay {

/// Applies a step's input without ticking.
void beginStep(Simulation& simulation, const ScriptStep& step);

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick = {});

}  // namespace limen::gameplay
