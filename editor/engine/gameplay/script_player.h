// Plays scripted input in a simulation.
#pragma once

#include <functional>

#include "editor/engine/gameplay/simulation.h"

namespace limen::gameplay {

/// Applies a step's input without ticking.
void beginStep(Simulation& simulation, const ScriptStep& step);

/// The input for a left click: it throws the held body, or else fires the blue portal, or without a gun acts as Use.
ScriptStep primaryInputOf(const Simulation& simulation);
/// The input for a right click: it fires the orange portal. Nothing without a gun.
std::optional<ScriptStep> secondaryInputOf(const Simulation& simulation);

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick = {});

}  // namespace limen::gameplay
