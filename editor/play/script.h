// Input for the player, written down as steps.
#pragma once

#include <filesystem>
#include <functional>

#include "editor/play/simulation.h"

namespace limen {

/// `file` is used in messages only. The failures are in the order of the file.
tl::expected<Script, std::vector<Failure>> readScript(std::string_view text, const std::string& file);
tl::expected<Script, std::vector<Failure>> loadScript(const std::filesystem::path& path);

/// What a step does at once.
void beginStep(Simulation& simulation, const ScriptStep& step);

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick = {});

}  // namespace limen
