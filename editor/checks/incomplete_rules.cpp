// Checks for rules that can never fire, or that do nothing.
#include "editor/checks/checks.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::checks {
namespace {

/// Describes what the rule lacks. Empty if it is complete.
std::string missingPartOf(const Level& level, const Rule& rule) {
  const Trigger& when = rule.when;
  const bool isNamed = when.event == Event::timer || when.event == Event::count;
  if (when.event != Event::start && (isNamed ? when.timerOrCounter.empty() : watchedBy(rule).empty()))
    return "does not say what it watches";
  const Object* watched = when.event == Event::press || when.isPlateEvent() ? level.objects.find(when.object) : nullptr;
  if (watched && (watched->body() || watched->cut()))
    return "needs a static object, which " + inQuotes(watched->id) + " is not";
  for (const Action& action : rule.then) {
    if (action.as<TargetedAction>() && targetsOf(action).empty())
      return "has an empty field in " + inQuotes(describeAction(action));
    for (const char* key : {"portal", "to", "entity", "name"}) {
      const Property& field = *findProperty(Kind::action, key);
      if (field.applies(action) && std::get<std::string>(field.get(action)).empty())
        return "leaves " + field.label + " empty in " + inQuotes(describeAction(action));
    }
  }
  return rule.then.empty() ? "does nothing" : "";
}

}  // namespace

void checkRules(const Level& level, Problems& problems) {
  bool takesPortals = false;
  level.materials.forEach([&](const Material& material) { takesPortals = takesPortals || material.takesPortals; });
  if (level.settings.gun && !takesPortals) {
    problems.push_back({Severity::warning, "idle-gun", spawnRef(), "gun",
                        "the player has a portal gun, but no material takes portals"});
  }
  std::set<std::string> counters;
  std::set<std::string> timers;
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (const auto* counter = action.as<CounterAction>()) counters.insert(counter->name);
      if (const auto* timer = action.as<TimerAction>()) timers.insert(timer->name);
    }
  });
  level.rules.forEach([&](const Rule& rule) {
    const std::string missing = missingPartOf(level, rule);
    if (!missing.empty()) return addWarning(problems, rule, "incomplete-rule", missing);
    const auto require = [&](const std::set<std::string>& known, const std::string& name, const std::string& what) {
      if (known.contains(name)) return;
      const std::vector<std::string> names(known.begin(), known.end());
      addWarning(problems, rule, "unset-name", "names " + inQuotes(name) + ", " + what + didYouMean(name, names));
    };
    const auto requireCounter = [&](const Id& name) { require(counters, name, "a counter that no rule sets"); };
    std::ranges::for_each(rule.condition.counterNames(), requireCounter);
    if (rule.when.event == Event::count) requireCounter(rule.when.timerOrCounter);
    if (rule.when.event == Event::timer) require(timers, rule.when.timerOrCounter, "a timer that no rule starts");
  });
}

}  // namespace limen::checks
