// Describes triggers and actions in English.
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

std::string orEllipsis(const std::string& name) { return name.empty() ? "…" : name; }

std::string describeEvent(const Rule& rule) {
  const Trigger& when = rule.when;
  const std::string body = when.body.empty() ? "a body" : when.body;
  const std::string who = std::array<std::string, 3>{"the player", body, "the player or " + body}.at(
      static_cast<int>(when.effectiveActivator()));
  std::string names;
  for (const Ref& ref : watchedBy(rule)) names += (names.empty() ? "" : " or ") + ref.key;
  names = orEllipsis(names);
  switch (when.event) {
    case Event::start: break;
    case Event::enter: return who + " enters " + names;
    case Event::leave: return who + " leaves " + names;
    case Event::cross:
      return who + std::array{" goes in at ", " comes out of ", " crosses "}.at(static_cast<int>(when.direction)) +
             names;
    case Event::press: return names + " is pressed";
    case Event::stepOn: return who + " stands on " + names;
    case Event::stepOff: return who + " is off " + names;
    case Event::inSight: return names + " comes into sight";
    case Event::outOfSight: return names + " goes out of sight";
    case Event::timer: return "the timer " + orEllipsis(when.timerOrCounter) + " ends";
    case Event::count: return orEllipsis(when.timerOrCounter) + " changes";
  }
  return "play starts";
}

std::string ordinalOf(int number) {
  const int last = number / 10 % 10 == 1 ? 0 : number % 10;
  return std::to_string(number) + std::array{"th", "st", "nd", "rd"}.at(last > 3 ? 0 : last);
}

std::string targetOf(const Id& entry, const TargetedAction& action) {
  return orEllipsis(entry + (entry.empty() || action.group.empty() ? "" : " and ") + action.group);
}

/// `amount` is empty for a motion back to the start.
std::string describeMotion(const MotionAction& action, const std::string& amount) {
  const std::string target = targetOf(action.object, action);
  return amount.empty() ? target + " back" : target + " " + amount + (action.toggles ? " or back" : "");
}

struct ActionDescriber {
  std::string operator()(const RelinkAction& relink) const {
    return "relink " + orEllipsis(relink.portal) + (relink.bothWays ? " ⇄ " : " → ") + orEllipsis(relink.to);
  }
  std::string operator()(const OpenAction& open) const { return "open " + orEllipsis(open.portal); }
  std::string operator()(const CloseAction& close) const { return "close " + orEllipsis(close.portal); }
  std::string operator()(const ShowAction& show) const { return "show " + targetOf(show.object, show); }
  std::string operator()(const HideAction& hide) const { return "hide " + targetOf(hide.object, hide); }
  std::string operator()(const MoveAction& move) const {
    const double distance = glm::length(move.offset);
    return "move " + describeMotion(move, distance > 0 ? lengthText(distance) : "");
  }
  std::string operator()(const TurnAction& turn) const {
    // A turn about one axis keeps its sign.
    const double sum = turn.angles.x + turn.angles.y + turn.angles.z;
    const double size = glm::length(turn.angles);
    const double degrees = std::round((std::abs(sum) == size ? sum : size) * 10) / 10;
    return "turn " + describeMotion(turn, degrees != 0 ? numberText(degrees) + "°" : "");
  }
  std::string operator()(const PauseAction& pause) const { return "pause " + targetOf(pause.object, pause); }
  std::string operator()(const ResumeAction& resume) const { return "resume " + targetOf(resume.object, resume); }
  std::string operator()(const SwitchOnAction& on) const { return "switch on " + targetOf(on.light, on); }
  std::string operator()(const SwitchOffAction& off) const { return "switch off " + targetOf(off.light, off); }
  std::string operator()(const DimAction& dim) const {
    return "dim " + targetOf(dim.light, dim) + " to " + numberText(std::round(dim.brightness * 100)) + "%";
  }
  std::string operator()(const SetCounterAction& set) const {
    return "set " + orEllipsis(set.name) + " to " + std::to_string(set.value);
  }
  std::string operator()(const AddCounterAction& add) const {
    return "add " + std::to_string(add.value) + " to " + orEllipsis(add.name);
  }
  std::string operator()(const TimerAction& timer) const {
    return "start the timer " + orEllipsis(timer.name) + " for " + numberText(timer.seconds) + " s";
  }
  std::string operator()(const CheckpointAction& checkpoint) const {
    return checkpoint.volume.empty() ? "set a checkpoint" : "set a checkpoint in " + checkpoint.volume;
  }
  std::string operator()(const MessageAction& message) const { return "say “" + toSingleLine(message.text, 40) + "”"; }
  std::string operator()(const FinishAction& /*finish*/) const { return "finish the level"; }
  std::string operator()(const SignalAction& signal) const {
    return "send " + orEllipsis(signal.name) + " to " + orEllipsis(signal.entity);
  }
  std::string operator()(const GravityAction& change) const {
    const glm::dvec3& to = change.gravity;
    return "set gravity" + (change.space.empty() ? "" : " in " + change.space) + " to " + numberText(to.x) + ", " +
           numberText(to.y) + ", " + numberText(to.z);
  }
};

}  // namespace

std::string describeTrigger(const Rule& rule) {
  std::string text = (rule.once ? "Once, when " : "When ") + describeEvent(rule);
  if (rule.when.occurrence > 0 && rule.when.event != Event::start)
    text += " for the " + ordinalOf(rule.when.occurrence) + " time";
  return rule.condition.text().empty() ? text : text + ", if " + rule.condition.text();
}

std::string describeAction(const Action& action) { return std::visit(ActionDescriber(), action.data); }

}  // namespace limen::inline level
