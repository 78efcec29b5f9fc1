// Gameplay rules: a trigger, a condition on counters, and a list of actions.
#pragma once

#include "editor/engine/level/rules/actions.h"
#include "editor/engine/level/rules/condition.h"

namespace limen::inline level {

enum class Event { start, enter, leave, cross, press, stepOn, stepOff, inSight, outOfSight, timer, count };
enum class Activator { player, body, anyone };
/// Of a portal crossing: `in` is from front to back.
enum class Direction { in, out, either };

struct Trigger {
  Event event = Event::start;
  Id volume;
  Id portal;
  Id object;
  std::string timerOrCounter;  ///< of a timer or a counter
  Direction direction = Direction::in;
  Activator who = Activator::player;
  Id body;             ///< the only body that triggers it; empty for any
  int occurrence = 0;  ///< 0 for every time

  /// Naming a body turns Who::player into Who::body.
  Activator effectiveActivator() const { return who == Activator::player && !body.empty() ? Activator::body : who; }
  bool isVisibilityEvent() const { return event == Event::inSight || event == Event::outOfSight; }
  bool isVolumeEvent() const { return event == Event::enter || event == Event::leave; }
  bool isPlateEvent() const { return event == Event::stepOn || event == Event::stepOff; }
  bool operator==(const Trigger&) const = default;
};

struct Rule : Entry {
  Trigger when;
  Condition condition;
  bool once = false;
  bool waitsUntilUnseen = false;  ///< waits until nothing that it changes is visible
  std::vector<Action> then;

  bool operator==(const Rule&) const = default;
};

/// Counters stay within plus or minus this.
inline constexpr int kMaxCounterValue = 1000000000;

}  // namespace limen::inline level
