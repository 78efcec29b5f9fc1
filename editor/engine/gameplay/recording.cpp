#include "editor/engine/gameplay/recording.h"

#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::gameplay {
namespace {

constexpr std::int64_t kTicksPerSample = 4;

Spawn withValidSpace(const Level& level, Spawn spawn) {
  if (!level.spaces.contains(spawn.space)) spawn.space = spawnOf(level).space;
  return spawn;
}

ScriptStep withHeldInput(ScriptStep step, const ScriptStep& held) {
  step.walk = held.walk;
  step.run = held.run;
  step.crouch = held.crouch;
  return step;
}

}  // namespace

Simulation startSimulation(const Geometry& geometry, const std::optional<PlayStart>& start) {
  if (!start) return {geometry, spawnOf(geometry.level())};
  return {geometry, withValidSpace(geometry.level(), start->spawn), start->spawnState};
}

Recorder::Recorder(const Geometry& geometry, const std::optional<PlayStart>& start)
    : simulation_(startSimulation(geometry, start)), recording_{start, {{}}} {
  for (const auto& [portal, exits] : linkStatesOf(geometry.level())) rulePortals_.push_back(portal);
  addTrailSample();
}

void Recorder::applyInput(ScriptStep step) {
  step.seconds = 0;
  beginStep(simulation_, recording_.script.emplace_back(withHeldInput(step, recording_.script.back())));
}

void Recorder::tick(const ScriptStep& held) {
  Script& script = recording_.script;
  const ScriptStep& last = script.back();
  if (last.seconds > 0 && (last.walk != held.walk || last.run != held.run || last.crouch != held.crouch))
    script.emplace_back();
  script.back() = withHeldInput(script.back(), held);
  script.back().seconds = static_cast<double>(script.back().ticks() + 1) / kTicksPerSecond;
  beginStep(simulation_, withHeldInput({}, held));
  simulation_.tick();
  ++ticks_;
  recording_.finishedAt = simulation_.ruleState().finishedAt;
  addTrailSample();
}

void Recorder::teleport(const PlayStart& target) {
  recording_.teleports[recording_.script.size()] = target;
  simulation_.movePlayer(withValidSpace(simulation_.level(), target.spawn), target.spawnState);
  applyInput({});
}

void Recorder::addTrailSample() {
  std::vector<TrailSample>& trail = recording_.trail;
  const PlayerState player = simulation_.player();
  const int breaks = player.crossings + player.respawns + static_cast<int>(recording_.teleports.size());
  TrailSample sample{ticks_, player.space, player.position, simulation_.eye(1),
                     std::exchange(trailBreaks_, breaks) != breaks};
  const Lattice& lattice = simulation_.geometry().latticeOf(player.space);
  if (!trail.empty() && lattice.offsetAt(player.position - trail.back().feet) != glm::dvec3(0))
    sample.startsSegment = true;
  std::map<Id, Id> links;
  for (const Id& id : rulePortals_) links[id] = activeLinkOf(*simulation_.level().portals.find(id));
  const bool isSame = !trail.empty() && *trail.back().links == links;
  sample.links = isSame ? trail.back().links : std::make_shared<const std::map<Id, Id>>(std::move(links));
  // Keep the samples on both sides of a crossing, so that the trail runs right up to the portal.
  if (!trail.empty() && trail.back().tick % kTicksPerSample != 0 && !trail.back().startsSegment &&
      !sample.startsSegment)
    trail.pop_back();
  trail.push_back(std::move(sample));
}

bool Replay::tick(Recorder& recorder) {
  while (ticksLeft_ == 0) {
    if (next_ == script_.size()) return false;
    if (const auto teleport = teleports_.find(next_); teleport != teleports_.end()) recorder.teleport(teleport->second);
    recorder.applyInput(script_[next_]);
    ticksLeft_ = script_[next_++].ticks();
  }
  --ticksLeft_;
  recorder.tick(script_[next_ - 1]);
  return true;
}

}  // namespace limen::gameplay
