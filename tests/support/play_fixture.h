// A fixture for physics tests, which plays a level and records every tick, and some small levels for it.
#pragma once

#include "editor/engine/gameplay/script_player.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

/// The player and the bodies after one tick.
struct TickSnapshot {
  PlayerState player;
  std::vector<BodyState> bodies;
};

class PlayFixture {
 public:
  PlayFixture(const Level& level, const glm::dvec3& feet, const glm::dvec3& rotation = {}, const Id& space = "here");
  /// Starts the player out of the way, in a corner of the lawn.
  explicit PlayFixture(const Level& level) : PlayFixture(level, {15, 0, 15}) {}

  PlayFixture& play(const Script& script);
  PlayFixture& wait(double seconds) { return play({{.seconds = seconds}}); }
  PlayFixture& walk(double seconds, const glm::dvec2& direction = {0, 1}) { return play({{direction, seconds}}); }

  Simulation& simulation() { return simulation_; }
  PlayerState player() const { return simulation_.player(); }
  BodyState body(std::size_t index = 0) const { return simulation_.bodies().at(index); }
  /// An object that is not a body, where it is now.
  const Object& object(const Id& id) const { return *simulation_.geometry().findObject(id); }
  const std::vector<TickSnapshot>& history() const { return history_; }

  /// The minimum and maximum of `measure` over the ticks since `fromSeconds`.
  glm::dvec2 range(const std::function<double(const TickSnapshot&)>& measure, double fromSeconds = 0) const;

 private:
  Simulation simulation_;
  std::vector<TickSnapshot> history_;
};

inline double playerHeight(const TickSnapshot& snapshot) { return snapshot.player.position.y; }
inline double bodyHeight(const TickSnapshot& snapshot) { return snapshot.bodies[0].position.y; }

Object block(const Id& id, const glm::dvec3& position, const glm::dvec3& size, const Id& space = "here");
Object crate(const Id& id, const glm::dvec3& position, const glm::dvec3& velocity = {},
             const glm::dvec3& size = glm::dvec3(0.6));
Object ball(const Id& id, const glm::dvec3& position, const glm::dvec3& velocity = {}, double diameter = 0.4);

Level with(Level level, const std::vector<Object>& objects, const std::vector<Portal>& portals = {});

/// Ground at height 0, 40 m wide.
Level lawn();
/// The lawn with more objects, from YAML. Each item is one entry on one line, such as "door: {shape: box}".
Level lawnWith(const std::vector<std::string>& objects, const std::vector<std::string>& rules = {});
/// The lawn with a wall at z = 0, whose portal "door" opens at x = −15 in "hall", a room 30 m long.
Level hut();
/// A room 4 m high: a floor that opens in the ceiling at x = −4, and two wells at x = 3 and x = 6.
Level shaft();
/// The lawn with a free-standing, two-sided portal at the origin. Its exit, at x = 10, is `scale` times as large.
Level portalPair(double scale);

/// Starts at the level's spawn.
inline Simulation simulationOf(const Level& level) { return {Geometry(level), spawnOf(level)}; }
inline void walkFor(Simulation& simulation, double seconds, double turn = 0) {
  playScript(simulation, {{.walk = {0, 1}, .seconds = seconds, .turn = turn}});
}

}  // namespace limen::test
