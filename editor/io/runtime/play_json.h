// A simulation's input and state as JSON, for `limen play` and the web page's `limen`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "editor/engine/gameplay/simulation.h"

namespace limen::io {

/// One line, without a line end. docs/physics.md lists its keys.
std::string stateJsonOf(const gameplay::Simulation& simulation);

/// Takes the same keys as readScript().
Result<ScriptStep> stepFromJson(const nlohmann::json& step);

}  // namespace limen::io
