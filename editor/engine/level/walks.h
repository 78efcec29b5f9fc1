// Input for the player, and the play-tests that are kept with a level.
#pragma once

#include <string_view>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

inline constexpr int kTicksPerSecond = 120;
inline constexpr double kTick = 1.0 / kTicksPerSecond;

/// Of the portal gun's pair.
enum class GunEnd { blue, orange };

/// It turns, looks, grabs, throws, fires and jumps at once, and then walks for a time.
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
  std::optional<GunEnd> fire;

  /// Half a tick rounds to the even number.
  std::int64_t ticks() const { return std::llrint(seconds * kTicksPerSecond); }
};

using Script = std::vector<ScriptStep>;

/// A script in few letters, as a walk keeps it. It reads back to the very same numbers.
std::string inputText(const Script& script);
Result<Script> readInput(std::string_view text);

/// Where the player's feet were. Its id is empty.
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

enum class Destination { place, volume, finish };

struct Goal {
  Destination reach = Destination::place;
  Id space;
  glm::dvec3 position{0};
  double within = 0.5;  ///< in the player's scale
  Id volume;

  bool operator==(const Goal&) const = default;
};

struct Walk : Entry {
  std::optional<WalkStart> start;  ///< the spawn, wherever that is now, if there is none
  Goal goal;
  std::string input;
  std::vector<Waypoint> trail;

  bool operator==(const Walk&) const = default;
};

}  // namespace limen::inline level
