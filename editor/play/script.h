// Input for the player, written down as steps.
#pragma once

#include <filesystem>
#include <functional>

#include "editor/play/simulation.h"

namespace limen {

/// It turns, looks, grabs, throws and jumps at once, and then walks for a time.
struct ScriptStep {
  glm::dvec2 walk{0};  ///< [right, forward]
  double seconds = 0;  ///< rounded to whole ticks
  double turn = 0;     ///< degrees to the left
  double look = 0;     ///< degrees up
  bool jump = false;
  bool run = false;
  bool crouch = false;
  bool grab = false;  ///< picks up, or drops
  bool throws = false;
};

using Script = std::vector<ScriptStep>;

/// `file` is used in messages only. The failures are in the order of the file.
tl::expected<Script, std::vector<Failure>> readScript(std::string_view text, const std::string& file);
tl::expected<Script, std::vector<Failure>> loadScript(const std::filesystem::path& path);

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick = {});

}  // namespace limen
