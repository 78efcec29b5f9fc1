#include "editor/engine/gameplay/rules/rule_engine.h"

#include <glm/gtx/quaternion.hpp>

#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

/// Spans a tenth of a second, so that the frames before and after the change are both unseen.
constexpr int kMinUnseenChecks = 1 + kTicksPerSecond / 10 / kVisibilityInterval;

std::pair<Event, std::string> eventKeyOf(const Trigger& trigger) {
  if (trigger.event == Event::start) return {};
  return {trigger.event, trigger.event == Event::press ? trigger.object : trigger.timerOrCounter};
}

bool supersedes(const Level& level, const Action& newer, const Action& older) {
  const auto bothOrNeither = [&](ActionType type) { return (newer.type() == type) == (older.type() == type); };
  if (newer.as<PortalAction>() && older.as<PortalAction>()) {
    const Id& portal = older.as<PortalAction>()->portal;
    return bothOrNeither(ActionType::relink) &&
           (newer.as<PortalAction>()->portal == portal || pairedPortalOf(level, newer) == portal);
  }
  if (!newer.as<TargetedAction>() || !older.as<TargetedAction>() || targetsOf(newer) != targetsOf(older)) return false;
  const auto isRunState = [](const Action& action) { return action.as<PauseAction>() || action.as<ResumeAction>(); };
  return bothOrNeither(ActionType::move) && bothOrNeither(ActionType::turn) && bothOrNeither(ActionType::dim) &&
         isRunState(newer) == isRunState(older) && !newer.as<LightAction>() == !older.as<LightAction>();
}

/// The spawn rotation that faces `forward`, for a player who stands along `up`.
glm::dvec3 headingOf(const glm::dvec3& forward, const glm::dvec3& up) {
  const glm::dvec3 ahead = glm::conjugate(glm::rotation(physics::kLocalUp, up)) * forward;
  return {0, glm::degrees(std::atan2(-ahead.x, -ahead.z)), 0};
}

}  // namespace

RuleEngine::RuleEngine(World& world) : world_(world), triggers_(world), executor_(world) {
  for (const Rule* rule : world.authored.rules.inOrder()) {
    progress_.push_back({rule});
    if (rule->when.event == Event::press) buttons_.insert(rule->when.object);
  }
}

std::optional<AimedButton> RuleEngine::aimedButton() const {
  if (buttons_.empty()) return {};
  const RaycastResult cast = world_.raycastAhead();
  if (!cast.hit || cast.hit->entry.kind != Kind::object || !buttons_.contains(cast.hit->entry.key)) return {};
  const double scale = scaleOf(cast.hit->path.warp * world_.player.eye(1).pose);
  const Displacement displacement = world_.displacementOf(cast.hit->entry).value_or(Displacement());
  return AimedButton{world_.authored.objects.find(cast.hit->entry.key),
                     cast.segments.back().to / (world_.authored.settings.player.height * scale),
                     cast.hit->normal * rotationOf(displacement.transform) * -scale};
}

int RuleEngine::counter(const std::string& name) const {
  const auto found = state_.counters.find(name);
  return found == state_.counters.end() ? 0 : found->second;
}

void RuleEngine::tick() {
  if (progress_.empty()) return;
  EventSet events = std::exchange(queuedEvents_, {});
  std::erase_if(timers_, [&](const auto& timer) {
    return timer.second <= ticks_ && events.emplace(Event::timer, timer.first).second;
  });
  triggers_.beginTick(ticks_ % kVisibilityInterval == 0);

  // All conditions see the counters from the start of the tick, so that two rules can make a toggle.
  std::vector<RuleProgress*> due;
  for (RuleProgress& progress : progress_) {
    const Rule& rule = *progress.rule;
    if (rule.once && progress.hasFired) continue;
    const int nth = rule.when.event == Event::start ? 0 : rule.when.occurrence;
    for (int times = events.contains(eventKeyOf(rule.when)) ? 1 : triggers_.countEvents(rule); times > 0; --times) {
      if (++progress.events != nth && nth > 0) continue;
      if (rule.condition.evaluate([this](const std::string& name) { return counter(name); })) due.push_back(&progress);
    }
  }
  for (RuleProgress* progress : due) fire(*progress);
  for (PendingRule& pending : pending_) {
    if (!isReady(pending)) continue;
    Actions actions = std::exchange(pending.actions, {});
    runActions(*pending.rule, actions);
    std::erase_if(actions, [](const Action* action) { return !action->as<CounterAction>(); });
    while (--pending.times > 0 && !actions.empty()) runActions(*pending.rule, actions);
  }
  std::erase_if(pending_, [](const PendingRule& pending) { return pending.actions.empty(); });
  state_.pendingRules.clear();
  for (const PendingRule& pending : pending_) state_.pendingRules.push_back(pending.rule->id);
  ++ticks_;
}

void RuleEngine::fire(RuleProgress& progress) {
  const Rule& rule = *progress.rule;
  if (std::exchange(progress.hasFired, true) && rule.once) return;
  // A rule that fires again while pending keeps its unseen checks, or a fast timer would starve it.
  const auto earlier = std::ranges::find(pending_, &rule, &PendingRule::rule);
  PendingRule pending{&rule};
  if (earlier != pending_.end()) {
    pending = {&rule, {}, earlier->unseenChecks, earlier->times + 1};
    pending_.erase(earlier);
  }
  Actions all;
  for (const Action& action : rule.then) all.push_back(&action);
  Actions onObjects = all;
  std::erase_if(onObjects, [](const Action* action) { return !action->as<ObjectAction>(); });
  const bool isBlocked = !rule.waitsUntilUnseen && executor_.areBlocked(onObjects, true);
  Actions immediate;
  for (const Action* action : all) {
    const auto isSuperseded = [&](const Action* older) { return supersedes(world_.level(), *action, *older); };
    for (PendingRule& other : pending_) std::erase_if(other.actions, isSuperseded);
    const bool waits = rule.waitsUntilUnseen || action->as<PortalAction>() || (isBlocked && action->as<ObjectAction>());
    (waits ? pending.actions : immediate).push_back(action);
  }
  runActions(rule, immediate);
  if (!pending.actions.empty()) pending_.push_back(std::move(pending));
}

bool RuleEngine::isReady(PendingRule& pending) {
  if (pending.actions.empty()) return false;
  if (pending.rule->waitsUntilUnseen) {
    if (ticks_ % kVisibilityInterval != 0) return false;
    const auto isSeenAt = [&](double alpha) {
      VisibilityQuery query = wideVisibilityOf(world_, alpha);
      return executor_.wouldBeVisible(pending.actions, query);
    };
    pending.unseenChecks = isSeenAt(1) ? 0 : std::min(pending.unseenChecks + 1, kMinUnseenChecks);
    if (pending.unseenChecks < kMinUnseenChecks || isSeenAt(0)) return false;
  }
  return !executor_.areBlocked(pending.actions, !pending.rule->waitsUntilUnseen);
}

void RuleEngine::runActions(const Rule& rule, const Actions& actions) {
  executor_.execute(actions, !rule.waitsUntilUnseen);
  for (const Action* action : actions) {
    if (const auto* set = action->as<SetCounterAction>()) setCounter(set->name, set->value);
    if (const auto* add = action->as<AddCounterAction>())
      setCounter(add->name, std::int64_t{counter(add->name)} + add->value);
    if (const auto* timer = action->as<TimerAction>()) timers_[timer->name] = ticks_ + ticksIn(timer->seconds);
    if (const auto* checkpoint = action->as<CheckpointAction>()) setCheckpoint(checkpoint->volume);
    if (const auto* finish = action->as<FinishAction>(); finish && !state_.finishedAt) {
      state_.finishedAt = static_cast<double>(ticks_ + 1) / kTicksPerSecond;
      state_.finishText = finish->text;
    }
    if (const auto* change = action->as<GravityAction>())
      world_.setGravity(change->space.empty() ? world_.player.state().space : change->space, change->gravity);
    if (const auto* signal = action->as<SignalAction>()) {
      if (state_.signalLog.size() == kMaxKeptSignals) state_.signalLog.pop_front();
      state_.signalLog.push_back({static_cast<double>(ticks_ + 1) / kTicksPerSecond, signal->entity, signal->name});
    }
    if (const auto* message = action->as<TextAction>(); message && !message->text.empty())
      world_.notices.insert(state_.message = message->text);
  }
}

void RuleEngine::setCounter(const std::string& name, std::int64_t value) {
  if (name.empty()) return;
  const auto clamped = static_cast<int>(std::clamp<std::int64_t>(value, -kMaxCounterValue, kMaxCounterValue));
  if (std::exchange(state_.counters[name], clamped) != clamped) queuedEvents_.emplace(Event::count, name);
}

void RuleEngine::setCheckpoint(const Id& volume) {
  const PlayerState player = world_.player.state();
  world_.checkpoint = {player.space, player.position, headingOf(player.forward, player.up)};
  world_.checkpointState = {player.up, player.scale, {}, player.carriedGravity};
  world_.checkpointVolume = volume;
  followCheckpointVolume();
}

void RuleEngine::followCheckpointVolume() {
  const Volume* authored = world_.authored.volumes.find(world_.checkpointVolume);
  if (!authored) return;
  const Volume volume = world_.current(*authored);
  if (volume.space != world_.checkpoint.space) world_.checkpointState.gravity.reset();
  const glm::dmat3 axes = rotationMatrix(volume.rotation);
  world_.checkpoint = {volume.space, volume.position - axes[1] * (volume.size.y / 2), headingOf(-axes[2], axes[1])};
  world_.checkpointState.up = axes[1];
}

}  // namespace limen::gameplay
