#include "editor/engine/gameplay/recording.h"

#include "editor/engine/level/rule_analysis.h"

namespace limen::gameplay {
namespace {

constexpr std::int64_t kTicksPerFootstep = 4;

Spawn inLevel(const Level& level, Spawn spawn) {
  if (!level.spaces.contains(spawn.space)) spawn.space = spawnOf(level).space;
  return spawn;
}

ScriptStep holding(ScriptStep step, const ScriptStep& held) {
  step.walk = held.walk;
  step.run = held.run;
  step.crouch = held.crouch;
  return step;
}

}  // namespace

Simulation startSimulation(const Geometry& geometry, const std::optional<PlayStart>& start) {
  if (!start) return {geometry, spawnOf(geometry.level())};
  return {geometry, inLevel(geometry.level(), start->spawn), start->stance};
}

Recorder::Recorder(const Geometry& geometry, const std::optional<PlayStart>& start)
    : simulation_(startSimulation(geometry, start)), recording_{start, {{}}} {
  for (const auto& [portal, exits] : linkStatesOf(geometry.level())) ruledPortals_.push_back(portal);
  leaveFootstep();
}

void Recorder::act(ScriptStep step) {
  step.seconds = 0;
  beginStep(simulation_, recording_.script.emplace_back(holding(step, recording_.script.back())));
}

void Recorder::tick(const ScriptStep& held) {
  Script& script = recording_.script;
  const ScriptStep& last = script.back();
  if (last.seconds > 0 && (last.walk != held.walk || last.run != held.run || last.crouch != held.crouch))
    script.emplace_back();
  script.back() = holding(script.back(), held);
  script.back().seconds = static_cast<double>(script.back().ticks() + 1) / kTicksPerSecond;
  beginStep(simulation_, holding({}, held));
  simulation_.tick();
  ++ticks_;
  recording_.finishedAt = simulation_.story().finishedAt;
  leaveFootstep();
}

void Recorder::land(const PlayStart& place) {
  recording_.landings[recording_.script.size()] = place;
  simulation_.movePlayer(inLevel(simulation_.level(), place.spawn), place.stance);
  act({});
}

void Recorder::leaveFootstep() {
  std::vector<TrailSample>& trail = recording_.trail;
  const PlayerState player = simulation_.player();
  const int leaps = player.crossings + player.respawns + static_cast<int>(recording_.landings.size());
  TrailSample print{ticks_, player.space, player.position, simulation_.eye(1), std::exchange(leaps_, leaps) != leaps};
  std::map<Id, Id> links;
  for (const Id& id : ruledPortals_) links[id] = presentLinkOf(*simulation_.level().portals.find(id));
  const bool isSame = !trail.empty() && *trail.back().links == links;
  print.links = isSame ? trail.back().links : std::make_shared<const std::map<Id, Id>>(std::move(links));
  // Both sides of a crossing stay, so that the trail runs right up to the portal.
  if (!trail.empty() && trail.back().tick % kTicksPerFootstep != 0 && !trail.back().isArrival && !print.isArrival)
    trail.pop_back();
  trail.push_back(std::move(print));
}

bool Replay::tick(Recorder& recorder) {
  while (ticksLeft_ == 0) {
    if (next_ == script_.size()) return false;
    if (const auto landing = landings_.find(next_); landing != landings_.end()) recorder.land(landing->second);
    recorder.act(script_[next_]);
    ticksLeft_ = script_[next_++].ticks();
  }
  --ticksLeft_;
  recorder.tick(script_[next_ - 1]);
  return true;
}

}  // namespace limen::gameplay
