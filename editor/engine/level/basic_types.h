// Ids, colours and asset references.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <string>

namespace limen::inline level {

using Id = std::string;

/// sRGB.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Color&) const = default;
};

struct Asset;
using SharedAsset = std::shared_ptr<const Asset>;

/// An asset reference holds its path and, once loaded, its data. Only the path is saved.
struct AssetRef {
  std::string path;  ///< relative to the level's file
  SharedAsset asset;

  bool operator==(const AssetRef&) const = default;
};

}  // namespace limen::inline level
