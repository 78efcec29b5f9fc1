// The small values that a level's things are made of.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <string>

namespace limen {

using Id = std::string;

/// sRGB.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Color&) const = default;
};

/// What a path leads to, as editor/assets/ loads it. It rides beside the path, is null until then, and is never saved.
struct Asset;
using Loaded = std::shared_ptr<const Asset>;

}  // namespace limen
