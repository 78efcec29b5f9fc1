// The levels that a new one starts from: a plain room, and one for each illusion.
#pragma once

#include <span>
#include <string_view>

#include "editor/engine/level/level.h"

namespace limen::inline edits {

inline constexpr int kUsualLoopRooms = 3;
inline constexpr int kMaxLoopRooms = 99;

struct Template {
  std::string name;  ///< as `limen new --template` takes it
  std::string title;
  std::string description;
  Spawn eye;                 ///< from which a picture shows it well
  bool countsRooms = false;  ///< whether make() heeds its argument
  std::function<Level(int rooms)> make;
};

/// The first is the default, `room`.
std::span<const Template> templates();
const Template* findTemplate(std::string_view name);

/// One empty room.
Level roomLevel();

/// From 1 to kMostLoopRooms rooms round one corner, where an ordinary building has four.
Level shortLoopLevel(int rooms);

}  // namespace limen::inline edits
