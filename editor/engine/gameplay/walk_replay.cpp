#include "editor/engine/gameplay/walk_replay.h"

#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

constexpr std::int64_t kTicksPerWaypoint = kTicksPerSecond / 2;
constexpr std::int64_t kTicksPerGlance = 6;
/// In the player's heights.
constexpr double kAstray = 0.15;

double inSteps(double number, double steps) { return std::round(number * steps) / steps + 0.0; }

glm::dvec3 inMillimetres(const glm::dvec3& point) { return glm::round(point * 1000.0) / 1000.0 + 0.0; }

std::string placeText(const Id& space, const glm::dvec3& point) {
  const auto text = [](double metres) { return numberText(inSteps(metres, 100)); };
  return "in " + inQuotes(space) + " at [" + text(point.x) + ", " + text(point.y) + ", " + text(point.z) + "]";
}

std::string secondsText(double seconds) { return numberText(inSteps(seconds, 10)) + " s"; }

/// What stands right before the player, on the way that it was walking or flying.
Id obstacleOf(const Simulation& simulation, const glm::dvec2& walking) {
  const PlayerState player = simulation.player();
  const glm::dvec3 right = glm::cross(player.forward, player.up);
  const glm::dvec3 drift = player.velocity - player.up * glm::dot(player.velocity, player.up);
  const bool flies = !player.onGround && glm::length(drift) > player.height;
  const glm::dvec3 way = flies ? drift : right * walking.x + glm::cross(player.up, right) * walking.y;
  const double reach = player.height / 2 + (flies ? glm::length(drift) * kTicksPerGlance * kTick : 0);
  if (glm::length(way) < 1e-6) return {};
  const auto isBody = [](const Ref& ref, const SpaceEntry& member) {
    return ref.kind == Kind::object && static_cast<const Object&>(member).body;
  };
  for (const double share : {0.5, 0.22, 0.9}) {
    const Ray ahead{player.position + player.up * (share * player.height), glm::normalize(way)};
    const RaycastResult sight = raycast(simulation.geometry(), player.space, ahead, {isBody});
    if (sight.hit && sight.segments.back().to < reach * scaleOf(sight.hit->passage.warp)) return sight.hit->thing.key;
  }
  return {};
}

/// Follows a replay along the trail that the walk had.
class Tracker {
 public:
  explicit Tracker(const Walk& walk) : trail_(walk.trail) {}

  void follow(const Recorder& recorder) {
    const Simulation& simulation = recorder.simulation();
    if (tick || next_ == trail_.size()) return;
    const std::int64_t now = recorder.recording().ticks();
    if (!simulation.refusedShot().empty() && simulation.refusedShot() != refusal_) {
      refusal_ = simulation.refusedShot();
      shotWords = "; its shot after " + secondsText(simulation.seconds()) + " was refused: " + refusal_;
    }
    // By the next waypoint it may have slid past what it ran into.
    if (now % kTicksPerGlance == 0) {
      if (Id ahead = obstacleOf(simulation, recorder.recording().script.back().walk); !ahead.empty())
        obstacle_ = std::move(ahead);
    }
    if (now < std::llrint(trail_[next_].seconds * kTicksPerSecond)) return;
    const Waypoint& waypoint = trail_[next_++];
    const PlayerState player = simulation.player();
    const double off = glm::distance(player.position, waypoint.position) / player.height;
    if (player.space == waypoint.space && off <= kAstray) {
      if (off < kAstray / 10) obstacle_.clear();
      return;
    }
    tick = now;
    words = "; it goes astray after " + secondsText(simulation.seconds()) + ", " +
            placeText(player.space, player.position) + (obstacle_.empty() ? "" : ", against " + inQuotes(obstacle_)) +
            ", when it should be " + placeText(waypoint.space, waypoint.position);
  }

  std::optional<std::int64_t> tick;
  std::string words;
  std::string shotWords;

 private:
  const std::vector<Waypoint>& trail_;
  std::size_t next_ = 0;
  Id obstacle_;
  std::string refusal_;
};

void judge(const Goal& goal, const Simulation& end, bool touchedVolume, WalkReport& report) {
  const PlayerState player = end.player();
  if (goal.reach == Destination::finish) {
    const std::optional<double> finish = end.story().finishedAt;
    report.passes = finish.has_value();
    report.words = finish ? "finishes the level after " + secondsText(*finish) : "does not finish the level";
  } else if (goal.reach == Destination::volume) {
    report.passes = touchedVolume;
    report.words = (touchedVolume ? "reaches the volume " : "does not reach the volume ") + inQuotes(goal.volume);
  } else {
    report.passes =
        player.space == goal.space && glm::distance(player.position, goal.position) <= goal.within * player.scale;
    report.words = (report.passes ? "ends " : "does not end ") + placeText(goal.space, goal.position);
  }
}

}  // namespace

Result<Walk> walkOf(const Recording& recording) {
  if (!recording.landings.empty()) return fail("This play-test has a free flight in it, which no player could repeat.");
  Walk walk;
  if (const std::optional<PlayStart>& start = recording.start) {
    walk.start = {start->spawn.space, start->spawn.position, start->spawn.rotation, start->stance.up,
                  start->stance.scale};
  }
  const TrailSample& last = recording.trail.back();
  walk.goal = {recording.finishedAt ? Destination::finish : Destination::place, last.space, inMillimetres(last.feet)};
  walk.input = inputText(recording.script);
  for (const TrailSample& print : recording.trail) {
    if (print.tick % kTicksPerWaypoint != 0) continue;
    walk.trail.push_back(
        {{}, static_cast<double>(print.tick) / kTicksPerSecond, print.space, inMillimetres(print.feet)});
  }
  return walk;
}

Recording inputOf(const Walk& walk) {
  Recording recording{.script = readInput(walk.input).value_or(Script())};
  if (const std::optional<WalkStart>& start = walk.start) {
    recording.start = {{start->space, start->position, start->rotation}, {start->up, start->scale}};
  }
  return recording;
}

Result<WalkReport> testWalk(const Geometry& geometry, const Walk& walk, const std::function<bool(double)>& goesOn) {
  if (geometry.level().spaces.empty()) return WalkReport{false, "has no space to start in"};
  const Recording input = inputOf(walk);
  double seconds = 0;
  for (const ScriptStep& step : input.script) seconds += step.seconds;
  const Volume* volume = geometry.level().volumes.find(walk.goal.volume);
  Recorder recorder(geometry, input.start);
  const Simulation& simulation = recorder.simulation();
  Replay replay(input);
  Tracker tracker(walk);
  bool touchedVolume = false;
  do {
    tracker.follow(recorder);
    touchedVolume = touchedVolume || (volume && simulation.playerTouches(*volume));
    const bool asks = goesOn && recorder.recording().ticks() % kTicksPerSecond == 0;
    if (asks && !goesOn(simulation.seconds() / std::max(seconds, 1.0))) return fail("The replay was cancelled.");
  } while (replay.tick(recorder));

  WalkReport report{.replay = recorder.recording()};
  judge(walk.goal, simulation, touchedVolume, report);
  if (report.passes) return report;
  report.astrayAt = tracker.tick;
  report.words += tracker.tick ? tracker.words
                               : "; it keeps to its trail, and ends " +
                                     placeText(simulation.player().space, simulation.player().position);
  report.words += tracker.shotWords;
  return report;
}

}  // namespace limen::gameplay
