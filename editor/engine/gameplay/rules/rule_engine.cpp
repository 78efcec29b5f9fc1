#include "editor/engine/gameplay/rules/rule_engine.h"

#include <glm/gtx/quaternion.hpp>

#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

/// A tenth of a second, so that the frames before and after the change are both among them.
constexpr int kLooksAway = 1 + kTicksPerSecond / 10 / kTicksPerLook;

std::pair<Event, std::string> cueOf(const Trigger& when) {
  if (when.event == Event::start) return {};
  return {when.event, when.event == Event::press ? when.object : when.name};
}

bool undoes(const Level& level, const Action& newer, const Action& older) {
  const auto bothOrNeither = [&](ActionType type) { return (newer.type() == type) == (older.type() == type); };
  if (newer.as<PortalAction>() && older.as<PortalAction>()) {
    const Id& portal = older.as<PortalAction>()->portal;
    return bothOrNeither(ActionType::relink) &&
           (newer.as<PortalAction>()->portal == portal || partnerOf(level, newer) == portal);
  }
  return newer.as<ObjectAction>() && older.as<ObjectAction>() && bothOrNeither(ActionType::move) &&
         newer.as<ObjectAction>()->object == older.as<ObjectAction>()->object;
}

/// As a rotation counts for a player who stands along `up`.
glm::dvec3 headingOf(const glm::dvec3& forward, const glm::dvec3& up) {
  const glm::dvec3 ahead = glm::conjugate(glm::rotation(physics::kOwnUp, up)) * forward;
  return {0, glm::degrees(std::atan2(-ahead.x, -ahead.z)), 0};
}

}  // namespace

RuleEngine::RuleEngine(World& world) : world_(world), senses_(world), stagehand_(world) {
  for (const Rule* rule : world.authored.rules.inOrder()) tallies_.push_back({rule});
}

Id RuleEngine::buttonAhead() const {
  const auto isPressed = [](const Tally& tally) { return tally.rule->when.event == Event::press; };
  if (std::ranges::none_of(tallies_, isPressed)) return {};
  const RaycastResult sight = world_.sightAhead();
  if (!sight.hit) return {};
  const double scale = scaleOf(sight.hit->passage.warp * world_.player.eye(1).pose);
  if (sight.segments.back().to > kArmsReach * world_.authored.settings.player.height * scale) return {};
  const Id& object = sight.hit->thing.key;
  const auto isIt = [&](const Tally& tally) { return isPressed(tally) && tally.rule->when.object == object; };
  return std::ranges::any_of(tallies_, isIt) ? object : Id();
}

bool RuleEngine::press() {
  const Id button = buttonAhead();
  if (!button.empty()) cues_.emplace(Event::press, button);
  return !button.empty();
}

int RuleEngine::counter(const std::string& name) const {
  const auto found = story_.counters.find(name);
  return found == story_.counters.end() ? 0 : found->second;
}

void RuleEngine::tick() {
  if (tallies_.empty()) return;
  stagehand_.tick();
  Cues cues = std::exchange(cues_, {});
  std::erase_if(timers_, [&](const auto& timer) {
    return timer.second <= ticks_ && cues.emplace(Event::timer, timer.first).second;
  });
  senses_.beginTick(ticks_ % kTicksPerLook == 0);

  // All conditions see the counters as the tick found them, so that two rules can make a toggle.
  std::vector<Tally*> due;
  for (Tally& tally : tallies_) {
    const Rule& rule = *tally.rule;
    if (rule.once && tally.hasActed) continue;
    const int nth = rule.when.event == Event::start ? 0 : rule.when.nth;
    for (int times = cues.contains(cueOf(rule.when)) ? 1 : senses_.timesHappened(rule); times > 0; --times) {
      if (++tally.events != nth && nth > 0) continue;
      if (rule.condition.holds([this](const std::string& name) { return counter(name); })) due.push_back(&tally);
    }
  }
  for (Tally* tally : due) start(*tally);
  for (Waiting& waiting : waiting_) {
    if (!isReady(waiting)) continue;
    Actions actions = std::exchange(waiting.actions, {});
    carryOut(*waiting.rule, actions);
    std::erase_if(actions, [](const Action* action) { return !action->as<CounterAction>(); });
    while (--waiting.times > 0 && !actions.empty()) carryOut(*waiting.rule, actions);
  }
  std::erase_if(waiting_, [](const Waiting& waiting) { return waiting.actions.empty(); });
  story_.waiting.clear();
  for (const Waiting& waiting : waiting_) story_.waiting.push_back(waiting.rule->id);
  ++ticks_;
}

void RuleEngine::start(Tally& tally) {
  const Rule& rule = *tally.rule;
  if (std::exchange(tally.hasActed, true) && rule.once) return;
  // One that is set off again while it waits keeps its count of looks, or a quick timer would starve it.
  const auto earlier = std::ranges::find(waiting_, &rule, &Waiting::rule);
  Waiting waiting{&rule};
  if (earlier != waiting_.end()) {
    waiting = {&rule, {}, earlier->looksAway, earlier->times + 1};
    waiting_.erase(earlier);
  }
  Actions all;
  for (const Action& action : rule.then) all.push_back(&action);
  const bool buries = !rule.unseen && stagehand_.wouldBury(all, true);
  Actions atOnce;
  for (const Action* action : all) {
    drop(*action);
    const bool waits = rule.unseen || action->as<PortalAction>() || (buries && action->as<ObjectAction>());
    (waits ? waiting.actions : atOnce).push_back(action);
  }
  carryOut(rule, atOnce);
  waiting_.push_back(std::move(waiting));
}

void RuleEngine::drop(const Action& newer) {
  for (Waiting& waiting : waiting_) {
    std::erase_if(waiting.actions, [&](const Action* older) { return undoes(world_.level(), newer, *older); });
  }
}

bool RuleEngine::isReady(Waiting& waiting) {
  if (waiting.actions.empty()) return false;
  if (waiting.rule->unseen) {
    if (ticks_ % kTicksPerLook != 0) return false;
    const auto isSeenAt = [&](double alpha) {
      VisibilityQuery vision = wideVisionOf(world_, alpha);
      return stagehand_.wouldShow(waiting.actions, vision);
    };
    waiting.looksAway = isSeenAt(1) ? 0 : std::min(waiting.looksAway + 1, kLooksAway);
    if (waiting.looksAway < kLooksAway || isSeenAt(0)) return false;
  }
  return !stagehand_.wouldCut(waiting.actions) && !stagehand_.wouldBury(waiting.actions, !waiting.rule->unseen);
}

void RuleEngine::carryOut(const Rule& rule, const Actions& actions) {
  stagehand_.carryOut(actions, !rule.unseen);
  for (const Action* action : actions) {
    if (const auto* set = action->as<SetCounterAction>()) setCounter(set->name, set->value);
    if (const auto* add = action->as<AddCounterAction>())
      setCounter(add->name, std::int64_t{counter(add->name)} + add->value);
    if (const auto* timer = action->as<TimerAction>())
      timers_[timer->name] = ticks_ + std::llrint(timer->seconds * kTicksPerSecond);
    if (const auto* checkpoint = action->as<CheckpointAction>()) setCheckpoint(checkpoint->volume);
    if (action->as<FinishAction>() && !story_.finishedAt)
      story_.finishedAt = static_cast<double>(ticks_ + 1) / kTicksPerSecond;
    if (const auto* message = action->as<TextAction>(); message && !message->text.empty())
      world_.notices.insert(story_.message = message->text);
  }
}

void RuleEngine::setCounter(const std::string& name, std::int64_t value) {
  if (name.empty()) return;
  const auto kept = static_cast<int>(std::clamp<std::int64_t>(value, -kMaxCount, kMaxCount));
  if (std::exchange(story_.counters[name], kept) != kept) cues_.emplace(Event::count, name);
}

void RuleEngine::setCheckpoint(const Id& volume) {
  const PlayerState player = world_.player.state();
  world_.checkpoint = {player.space, player.position, headingOf(player.forward, player.up)};
  world_.checkpointStance = {player.up, player.scale, {}, player.carriedGravity};
  const Volume* place = world_.authored.volumes.find(volume);
  if (!place) return;
  const glm::dmat3 axes = rotationMatrix(place->rotation);
  world_.checkpoint = {place->space, place->position - axes[1] * (place->size.y / 2), headingOf(-axes[2], axes[1])};
  world_.checkpointStance.up = axes[1];
  if (place->space != player.space) world_.checkpointStance.gravity.reset();
}

}  // namespace limen::gameplay
