// Reads the texture statements of an OBJ model's material library. Assimp drops their options, and misreads the file
// name after one that has fewer than three numbers.
#pragma once

#include <glm/glm.hpp>
#include <map>
#include <string>
#include <string_view>

namespace limen::io {

struct MtlTexture {
  std::string file;
  glm::vec2 scale{1};
  glm::vec2 offset{0};
  bool clamps = false;
};

/// Keyed by material name and lower-case keyword, such as "map_kd".
using MtlTextures = std::map<std::pair<std::string, std::string>, MtlTexture>;

MtlTextures readMtlTextures(std::string_view text);

}  // namespace limen::io
