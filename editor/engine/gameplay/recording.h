// Records a play-test's input and trail, and replays the input bit for bit.
#pragma once

#include "editor/engine/gameplay/script_player.h"

namespace limen::gameplay {

struct PlayStart {
  Spawn spawn;
  SpawnState spawnState;
};

/// `start` defaults to the spawn, and an unknown space in it to the spawn's space. The level must have a space.
Simulation startSimulation(const Geometry& geometry, const std::optional<PlayStart>& start);

struct TrailSample {
  std::int64_t tick = 0;
  Id space;
  glm::dvec3 feet{0};
  PlayerEye eye;
  /// Not joined to the previous sample: the player crossed a portal, respawned or was teleported.
  bool startsSegment = false;
  /// The link, at this tick, of each portal that rules can change; empty if it leads nowhere.
  std::shared_ptr<const std::map<Id, Id>> links;
};

struct Recording {
  std::optional<PlayStart> start;  ///< the level's spawn if there is none
  Script script;
  /// Where free flight put the player down, by the index of the next script step.
  std::map<std::size_t, PlayStart> teleports;
  std::vector<TrailSample> trail;  ///< about thirty samples a second, and the last tick
  std::optional<double> finishedAt;

  std::int64_t ticks() const { return trail.empty() ? 0 : trail.back().tick; }
};

/// A simulation that records its input.
class Recorder {
 public:
  Recorder(const Geometry& geometry, const std::optional<PlayStart>& start);

  const Simulation& simulation() const { return simulation_; }
  const Recording& recording() const { return recording_; }
  std::vector<std::string> takeNotices() { return simulation_.takeNotices(); }

  /// Applies the step's instant input (turns and presses), but not its held input.
  void applyInput(ScriptStep step);
  /// Plays one tick with the step's held input: walking, running and crouching.
  void tick(const ScriptStep& held);
  void teleport(const PlayStart& target);

 private:
  void addTrailSample();

  Simulation simulation_;
  Recording recording_;
  std::int64_t ticks_ = 0;
  int trailBreaks_ = 0;  // crossings, respawns and teleports, as of the last sample
  std::vector<Id> rulePortals_;
};

/// Feeds a recording's input to a recorder, a tick at a time.
class Replay {
 public:
  explicit Replay(const Recording& recording) : script_(recording.script), teleports_(recording.teleports) {}

  /// Returns false, with no tick played, once the input has run out.
  bool tick(Recorder& recorder);

 private:
  Script script_;
  std::map<std::size_t, PlayStart> teleports_;
  std::size_t next_ = 0;
  std::int64_t ticksLeft_ = 0;  // of the current step
};

}  // namespace limen::gameplay
