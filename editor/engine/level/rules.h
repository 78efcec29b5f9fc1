// What makes a level change while it is played: when something happens, if the counters allow, do these things.
#pragma once

#include <functional>
#include <string_view>

#include "editor/engine/level/actions.h"
#include "editor/engine/level/condition.h"
#include "editor/engine/level/entries.h"

namespace limen::inline level {

enum class Event { start, enter, leave, cross, press, stepOn, stepOff, inSight, outOfSight, timer, count };
enum class Who { player, body, anyone };
/// Through a portal's plane: from its front to its back, or the other way.
enum class Direction { in, out, either };

struct Trigger {
  Event event = Event::start;
  Id volume;
  Id portal;
  Id object;
  std::string name;  ///< of a timer or a counter
  Direction direction = Direction::in;
  Who who = Who::player;
  Id body;      ///< the only one that counts; empty for any
  int nth = 0;  ///< 0 for every time

  /// Naming a body is enough to make it count in place of the player.
  Who travellers() const { return who == Who::player && !body.empty() ? Who::body : who; }
  bool isOfSight() const { return event == Event::inSight || event == Event::outOfSight; }
  bool isOfVolume() const { return event == Event::enter || event == Event::leave; }
  bool isOfPlate() const { return event == Event::stepOn || event == Event::stepOff; }
  bool operator==(const Trigger&) const = default;
};

struct Rule : Entry {
  Trigger when;
  Condition condition;
  bool once = false;
  bool unseen = false;  ///< it waits until nothing that it changes is in sight
  std::vector<Action> then;

  bool operator==(const Rule&) const = default;
};

/// The counters stay within this, either way.
inline constexpr int kMaxCount = 1000000000;

}  // namespace limen::inline level
