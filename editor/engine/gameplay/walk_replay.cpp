#include "editor/engine/gameplay/walk_replay.h"

#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

constexpr std::int64_t kTicksPerWaypoint = kTicksPerSecond / 2;
constexpr std::int64_t kTicksPerRaycast = 6;
constexpr double kTrailTolerance = 0.15;  // in player heights

double roundToSteps(double number, double steps) { return std::round(number * steps) / steps + 0.0; }

glm::dvec3 roundToMillimetres(const glm::dvec3& point) { return glm::round(point * 1000.0) / 1000.0 + 0.0; }

std::string positionText(const Id& space, const glm::dvec3& point) {
  const auto text = [](double metres) { return numberText(roundToSteps(metres, 100)); };
  return "in " + inQuotes(space) + " at [" + text(point.x) + ", " + text(point.y) + ", " + text(point.z) + "]";
}

std::string secondsText(double seconds) { return numberText(roundToSteps(seconds, 10)) + " s"; }

/// From the player to the nearest copy of a point of its space.
double distanceTo(const Simulation& simulation, const glm::dvec3& point) {
  const PlayerState player = simulation.player();
  return glm::length(simulation.geometry().latticeOf(player.space).wrapped(player.position - point));
}

/// The entry just ahead of the player, in the direction it walks or flies.
Id obstacleAhead(const Simulation& simulation, const glm::dvec2& moveInput) {
  const PlayerState player = simulation.player();
  const glm::dvec3 right = glm::cross(player.forward, player.up);
  const glm::dvec3 drift = player.velocity - player.up * glm::dot(player.velocity, player.up);
  const bool flies = !player.onGround && glm::length(drift) > player.height;
  const glm::dvec3 direction = flies ? drift : right * moveInput.x + glm::cross(player.up, right) * moveInput.y;
  const double range = player.height / 2 + (flies ? glm::length(drift) * kTicksPerRaycast * kTick : 0);
  if (glm::length(direction) < 1e-6) return {};
  const auto isBody = [](const Ref& ref, const SpaceEntry& entry) {
    return ref.kind == Kind::object && static_cast<const Object&>(entry).body();
  };
  for (const double fraction : {0.5, 0.22, 0.9}) {
    const Ray ahead{player.position + player.up * (fraction * player.height), glm::normalize(direction)};
    const RaycastResult cast =
        raycast(simulation.geometry(), player.space, ahead, {.ignores = isBody, .isPhysical = true});
    if (cast.hit && cast.segments.back().to < range * scaleOf(cast.hit->path.warp)) return cast.hit->entry.key;
  }
  return {};
}

/// Compares a replay with the walk's recorded trail.
class TrailTracker {
 public:
  explicit TrailTracker(const Walk& walk) : trail_(walk.trail) {}

  void update(const Recorder& recorder) {
    const Simulation& simulation = recorder.simulation();
    if (divergedAt || next_ == trail_.size()) return;
    const std::int64_t now = recorder.recording().ticks();
    if (!simulation.shotError().empty() && simulation.shotError() != shotError_) {
      shotError_ = simulation.shotError();
      shotMessage = "; its shot after " + secondsText(simulation.seconds()) + " was refused: " + shotError_;
    }
    // Raycast often: by the next waypoint the player may have slid past the obstacle.
    if (now % kTicksPerRaycast == 0) {
      if (Id ahead = obstacleAhead(simulation, recorder.recording().script.back().walk); !ahead.empty())
        obstacle_ = std::move(ahead);
    }
    if (now < ticksIn(trail_[next_].seconds)) return;
    const Waypoint& waypoint = trail_[next_++];
    const PlayerState player = simulation.player();
    const double deviation = distanceTo(simulation, waypoint.position) / player.height;
    if (player.space == waypoint.space && deviation <= kTrailTolerance) {
      if (deviation < kTrailTolerance / 10) obstacle_.clear();
      return;
    }
    divergedAt = now;
    message = "; it goes astray after " + secondsText(simulation.seconds()) + ", " +
              positionText(player.space, player.position) +
              (obstacle_.empty() ? "" : ", against " + inQuotes(obstacle_)) + ", when it should be " +
              positionText(waypoint.space, waypoint.position);
  }

  std::optional<std::int64_t> divergedAt;
  std::string message;
  std::string shotMessage;

 private:
  const std::vector<Waypoint>& trail_;
  std::size_t next_ = 0;
  Id obstacle_;
  std::string shotError_;
};

void checkGoal(const Goal& goal, const Simulation& end, bool touchedVolume, WalkReport& report) {
  const PlayerState player = end.player();
  if (goal.reach == GoalType::finish) {
    const std::optional<double> finish = end.ruleState().finishedAt;
    report.passes = finish.has_value();
    report.message = finish ? "finishes the level after " + secondsText(*finish) : "does not finish the level";
  } else if (goal.reach == GoalType::volume) {
    report.passes = touchedVolume;
    report.message = (touchedVolume ? "reaches the volume " : "does not reach the volume ") + inQuotes(goal.volume);
  } else {
    report.passes = player.space == goal.space && distanceTo(end, goal.position) <= goal.within * player.scale;
    report.message = (report.passes ? "ends " : "does not end ") + positionText(goal.space, goal.position);
  }
}

}  // namespace

Result<Walk> walkOf(const Recording& recording) {
  if (!recording.teleports.empty())
    return fail("This play-test has a free flight in it, which no player could repeat.");
  Walk walk;
  if (const std::optional<PlayStart>& start = recording.start) {
    walk.start = {start->spawn.space, start->spawn.position, start->spawn.rotation, start->spawnState.up,
                  start->spawnState.scale};
  }
  const TrailSample& last = recording.trail.back();
  walk.goal = {recording.finishedAt ? GoalType::finish : GoalType::place, last.space, roundToMillimetres(last.feet)};
  walk.input = walkInputText(recording.script);
  for (const TrailSample& sample : recording.trail) {
    if (sample.tick % kTicksPerWaypoint != 0) continue;
    walk.trail.push_back(
        {{}, static_cast<double>(sample.tick) / kTicksPerSecond, sample.space, roundToMillimetres(sample.feet)});
  }
  return walk;
}

Recording inputOf(const Walk& walk) {
  Recording recording{.script = parseWalkInput(walk.input).value_or(Script())};
  if (const std::optional<WalkStart>& start = walk.start) {
    recording.start = {{start->space, start->position, start->rotation}, {start->up, start->scale}};
  }
  return recording;
}

Result<WalkReport> testWalk(const Geometry& geometry, const Walk& walk,
                            const std::function<bool(double)>& shouldContinue) {
  if (geometry.level().spaces.empty()) return WalkReport{false, "has no space to start in"};
  const Recording input = inputOf(walk);
  double seconds = 0;
  for (const ScriptStep& step : input.script) seconds += step.seconds;
  const Volume* volume = geometry.level().volumes.find(walk.goal.volume);
  Recorder recorder(geometry, input.start);
  const Simulation& simulation = recorder.simulation();
  Replay replay(input);
  TrailTracker tracker(walk);
  bool touchedVolume = false;
  do {
    tracker.update(recorder);
    touchedVolume = touchedVolume || (volume && simulation.playerTouches(*volume));
    const bool polls = shouldContinue && recorder.recording().ticks() % kTicksPerSecond == 0;
    if (polls && !shouldContinue(simulation.seconds() / std::max(seconds, 1.0)))
      return fail("The replay was cancelled.");
  } while (replay.tick(recorder));

  WalkReport report{.replay = recorder.recording()};
  checkGoal(walk.goal, simulation, touchedVolume, report);
  if (report.passes) return report;
  report.divergedAt = tracker.divergedAt;
  const std::string end = positionText(simulation.player().space, simulation.player().position);
  report.message += tracker.divergedAt ? tracker.message : "; it keeps to its trail, and ends " + end;
  report.message += tracker.shotMessage;
  return report;
}

}  // namespace limen::gameplay
