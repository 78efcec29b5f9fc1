// Scripted player input, and the recorded play-tests that are saved with a level.
#pragma once

#include <string_view>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

inline constexpr int kTicksPerSecond = 120;
inline constexpr double kTick = 1.0 / kTicksPerSecond;
inline constexpr int kMaxStepSeconds = 86400;

enum class GunPortal { blue, orange };

/// Turning, looking, grabbing, throwing, firing and jumping happen instantly; then the player walks for `seconds`.
struct ScriptStep {
  glm::dvec2 walk{0};  ///< [right, forward]
  double seconds = 0;  ///< rounded to whole ticks
  double turn = 0;     ///< degrees to the left
  double look = 0;     ///< degrees up
  bool jump = false;
  bool run = false;
  bool crouch = false;
  bool grab = false;  ///< presses a button, picks up, or drops
  bool throws = false;
  std::optional<GunPortal> fire;

  /// Rounds half to even.
  std::int64_t ticks() const { return std::llrint(seconds * kTicksPerSecond); }
};

using Script = std::vector<ScriptStep>;

/// The compact one-line form of a script that Walk::input stores. Numbers round-trip exactly.
std::string walkInputText(const Script& script);
Result<Script> parseWalkInput(std::string_view text);

/// A sample of the player's foot position. Its id is empty.
struct Waypoint : Entry {
  double seconds = 0;
  Id space;
  glm::dvec3 position{0};

  bool operator==(const Waypoint&) const = default;
};

struct WalkStart {
  Id space;
  glm::dvec3 position{0};
  glm::dvec3 rotation{0};
  glm::dvec3 up{0, 1, 0};
  double scale = 1;

  bool operator==(const WalkStart&) const = default;
};

enum class GoalType { place, volume, finish };

struct Goal {
  GoalType reach = GoalType::place;
  Id space;
  glm::dvec3 position{0};
  double within = 0.5;  ///< multiplied by the player's scale
  Id volume;

  bool operator==(const Goal&) const = default;
};

struct Walk : Entry {
  std::optional<WalkStart> start;  ///< by default, the level's current spawn
  Goal goal;
  std::string input;
  std::vector<Waypoint> trail;

  bool operator==(const Walk&) const = default;
};

}  // namespace limen::inline level
