// What makes a level change while it is played: when something happens, if the counters allow, do these things.
#pragma once

#include <functional>
#include <string_view>

#include "editor/level/things.h"

namespace limen {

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

enum class Deed { relink, open, close, show, hide, move, set, add, timer, checkpoint, message, finish };

/// Its id is empty.
struct Action : Entry {
  Deed deed = Deed::message;
  Id portal;
  Id to;
  bool bothWays = true;
  Id object;
  glm::dvec3 offset{0};  ///< from where the level has the object
  std::string name;      ///< of a counter or a timer
  int value = 1;
  double seconds = 0;
  Id volume;
  std::string text;

  bool isOnPortal() const { return deed <= Deed::close; }
  bool isOnObject() const { return deed >= Deed::show && deed <= Deed::move; }
  bool isOnCounter() const { return deed == Deed::set || deed == Deed::add; }
  bool operator==(const Action&) const = default;
};

struct Rule : Entry {
  Trigger when;
  std::string condition;
  bool once = false;
  bool unseen = false;  ///< it waits until nothing that it changes is in sight
  std::vector<Action> then;

  bool operator==(const Rule&) const = default;
};

/// The counters stay within this, either way.
inline constexpr int kMostCount = 1000000000;

/// Of a text such as "laps >= 2 and not lit". An empty one holds. `counter` is asked for every name in it.
/// The failure says where the text is not a condition.
Result<bool> holds(std::string_view condition, const std::function<int(const std::string&)>& counter);

/// Refuses a name that no condition could mention.
Result<> checkCounterName(const std::string& name);

}  // namespace limen
