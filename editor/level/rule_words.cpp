// Rules as sentences.
#include "editor/level/rule_effects.h"
#include "editor/level/value_text.h"

namespace limen {
namespace {

std::string orBlank(const std::string& name) { return name.empty() ? "…" : name; }

std::string describeEvent(const Rule& rule) {
  const Trigger& when = rule.when;
  const std::string body = when.body.empty() ? "a body" : when.body;
  const std::string who =
      std::array<std::string, 3>{"the player", body, "the player or " + body}.at(static_cast<int>(when.travellers()));
  std::string things;
  for (const Ref& ref : watchedBy(rule)) things += (things.empty() ? "" : " or ") + ref.key;
  things = orBlank(things);
  switch (when.event) {
    case Event::start: break;
    case Event::enter: return who + " enters " + things;
    case Event::leave: return who + " leaves " + things;
    case Event::cross:
      return who + std::array{" goes in at ", " comes out of ", " crosses "}.at(static_cast<int>(when.direction)) +
             things;
    case Event::press: return things + " is pressed";
    case Event::stepOn: return who + " stands on " + things;
    case Event::stepOff: return who + " is off " + things;
    case Event::inSight: return things + " comes into sight";
    case Event::outOfSight: return things + " goes out of sight";
    case Event::timer: return "the timer " + orBlank(when.name) + " ends";
    case Event::count: return orBlank(when.name) + " changes";
  }
  return "play starts";
}

std::string ordinalOf(int number) {
  const int last = number / 10 % 10 == 1 ? 0 : number % 10;
  return std::to_string(number) + std::array{"th", "st", "nd", "rd"}.at(last > 3 ? 0 : last);
}

}  // namespace

std::string describeCause(const Rule& rule) {
  std::string text = (rule.once ? "Once, when " : "When ") + describeEvent(rule);
  if (rule.when.nth > 0 && rule.when.event != Event::start) text += " for the " + ordinalOf(rule.when.nth) + " time";
  return rule.condition.empty() ? text : text + ", if " + rule.condition;
}

std::string describeAction(const Action& action) {
  const std::string value = std::to_string(action.value);
  switch (action.deed) {
    case Deed::relink:
      return "relink " + orBlank(action.portal) + (action.bothWays ? " ⇄ " : " → ") + orBlank(action.to);
    case Deed::open: return "open " + orBlank(action.portal);
    case Deed::close: return "close " + orBlank(action.portal);
    case Deed::show: return "show " + orBlank(action.object);
    case Deed::hide: return "hide " + orBlank(action.object);
    case Deed::move:
      return "move " + orBlank(action.object) +
             (action.offset == glm::dvec3(0) ? " back" : " " + lengthText(glm::length(action.offset)));
    case Deed::set: return "set " + orBlank(action.name) + " to " + value;
    case Deed::add: return "add " + value + " to " + orBlank(action.name);
    case Deed::timer: return "start the timer " + orBlank(action.name) + " for " + numberText(action.seconds) + " s";
    case Deed::checkpoint: return action.volume.empty() ? "set a checkpoint" : "set a checkpoint in " + action.volume;
    case Deed::message: return "say “" + onOneLine(action.text, 40) + "”";
    case Deed::finish: break;
  }
  return "finish the level";
}

}  // namespace limen
