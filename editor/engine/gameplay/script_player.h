// Input for the player, written down as steps.
#pragma once

#include <functional>

#include "editor/engine/gameplay/simulation.h"

namespace limen::gameplay {

/// What a step does at once.
void beginStep(Simulation& simulation, const ScriptStep& step);

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick = {});

}  // namespace limen::gameplay
