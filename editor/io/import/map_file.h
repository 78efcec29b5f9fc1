// Parses a Quake map: the Standard, Valve 220 and Quake 2 formats.
#pragma once

#include <optional>

#include "editor/engine/geometry/face_styles.h"

namespace limen::io {

/// In the map's own coordinates.
struct MapFace {
  Plane plane;
  std::string texture;
  UvAxes texels;
  std::uint32_t contents = 0;  ///< Quake 2's flags of the brush
  std::uint32_t flags = 0;     ///< and of the face
};

struct MapEntity {
  CustomProperties keys;
  std::vector<std::vector<MapFace>> brushes;
  SourceLocation location;

  /// Empty if it has no such key.
  const std::string& value(std::string_view key) const;
  /// Nothing unless the value is three numbers.
  std::optional<glm::dvec3> vector(std::string_view key) const;
};

struct MapFile {
  std::vector<MapEntity> entities;
  int patches = 0;  ///< and other blocks of later games, which are skipped
};

/// `file` is used in messages only.
Result<MapFile> parseMap(std::string_view bytes, const std::string& file);

}  // namespace limen::io
