// A play-test as its input, from which it can be played again to the last bit, and the trail that it left.
#pragma once

#include "editor/engine/gameplay/script_player.h"

namespace limen::gameplay {

struct PlayStart {
  Spawn spawn;
  SpawnState stance;
};

/// At the spawn unless told. The level needs a space; a start in one that it lacks is taken to be in the spawn's.
Simulation startSimulation(const Geometry& geometry, const std::optional<PlayStart>& start);

/// One moment of a trail.
struct TrailSample {
  std::int64_t tick = 0;
  Id space;
  glm::dvec3 feet{0};
  PlayerEye eye;
  /// It came here through a portal, or by a respawn or a flight, and the trail does not join the footstep before.
  bool isArrival = false;
  /// Where the portals that rules can change led then; empty for nowhere.
  std::shared_ptr<const std::map<Id, Id>> links;
};

struct Recording {
  std::optional<PlayStart> start;  ///< the level's spawn if there is none
  Script script;
  /// Where free flight put the player down, before the step of that number.
  std::map<std::size_t, PlayStart> landings;
  std::vector<TrailSample> trail;  ///< some thirty a second, and the last tick
  std::optional<double> finishedAt;

  std::int64_t ticks() const { return trail.empty() ? 0 : trail.back().tick; }
};

/// A simulation that writes down all that it is given.
class Recorder {
 public:
  Recorder(const Geometry& geometry, const std::optional<PlayStart>& start);

  const Simulation& simulation() const { return simulation_; }
  const Recording& recording() const { return recording_; }
  std::vector<std::string> takeNotices() { return simulation_.takeNotices(); }

  /// Does what the step does at once: its turns and presses, but not what it holds.
  void act(ScriptStep step);
  /// With what the step holds: its walking, running and crouching.
  void tick(const ScriptStep& held);
  void land(const PlayStart& place);

 private:
  void leaveFootstep();

  Simulation simulation_;
  Recording recording_;
  std::int64_t ticks_ = 0;
  int leaps_ = 0;  // crossings, respawns and landings, as of the last footstep
  std::vector<Id> ruledPortals_;
};

/// Feeds a recording's input to a recorder, a tick at a time.
class Replay {
 public:
  explicit Replay(const Recording& recording) : script_(recording.script), landings_(recording.landings) {}

  /// Returns false, with no tick played, once the input has run out.
  bool tick(Recorder& recorder);

 private:
  Script script_;
  std::map<std::size_t, PlayStart> landings_;
  std::size_t next_ = 0;
  std::int64_t ticksLeft_ = 0;  // of the step before that
};

}  // namespace limen::gameplay
