// Templates for new levels: a plain room, and one for each illusion.
#pragma once

#include <span>
#include <string_view>

#include "editor/engine/level/level.h"

namespace limen::inline edits {

inline constexpr int kDefaultLoopRooms = 3;
inline constexpr int kMaxLoopRooms = 99;

struct Template {
  std::string name;  ///< as `limen new --template` takes it
  std::string title;
  std::string description;
  Spawn camera;               ///< the camera for its thumbnail
  bool hasRoomCount = false;  ///< whether make() uses its argument
  std::function<Level(int rooms)> make;
};

/// The first is the default, `room`.
std::span<const Template> templates();
const Template* findTemplate(std::string_view name);

Level roomLevel();

/// From 1 to kMaxLoopRooms rooms around one corner, where an ordinary building has four.
Level shortLoopLevel(int rooms);

}  // namespace limen::inline edits
