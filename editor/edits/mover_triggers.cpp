#include "editor/edits/mover_triggers.h"

#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::inline edits {

std::multimap<Ref, Ref> dedicatedTriggersIn(const Level& level) {
  std::map<Ref, std::set<Ref>> targets;  // by trigger
  std::set<Ref> excluded;
  level.rules.forEach([&](const Rule& rule) {
    const Event event = rule.when.event;
    const bool isButtonOrVolume = event == Event::press || event == Event::enter || event == Event::leave;
    for (const Action& action : rule.then) {
      const Selection moved = targetsOf(action);
      excluded.insert(moved.begin(), moved.end());
      for (const Ref& watched : watchedBy(rule)) {
        targets[watched].insert(moved.begin(), moved.end());
        const bool isWatchedBody = watched.kind == Kind::object && event != Event::press;
        if (!isButtonOrVolume || isWatchedBody || !action.as<MotionAction>()) excluded.insert(watched);
      }
    }
  });
  std::multimap<Ref, Ref> triggers;
  for (const auto& [trigger, movers] : targets) {
    if (movers.size() == 1 && !excluded.contains(trigger) && exists(level, trigger))
      triggers.emplace(*movers.begin(), trigger);
  }
  return triggers;
}

Selection withDependants(const Level& level, Selection selection) {
  const Selection contents = withContents(level, selection);
  std::set<Ref> known(contents.begin(), contents.end());
  const std::multimap<Ref, Ref> triggers = dedicatedTriggersIn(level);
  Selection carried = contents;
  if (const Selection objects = ofKind(contents, Kind::object); !objects.empty())
    std::ranges::move(attachmentsOn(level, objects), std::back_inserter(carried));
  for (const Ref& ref : withFollowers(followersIn(level), carried)) {
    if (known.insert(ref).second) selection.push_back(ref);
    for (auto [trigger, last] = triggers.equal_range(ref); trigger != last; ++trigger) {
      if (known.insert(trigger->second).second) selection.push_back(trigger->second);
    }
  }
  return selection;
}

}  // namespace limen::inline edits
