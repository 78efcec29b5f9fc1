// Lays out a light's shadow map: which cube faces it needs, and which part of each.
//
// The faces are aligned with the light's own axes, and cropped by whole texels. So a shadow has the same texels on both
// sides of a portal.
#pragma once

#include <set>

#include "renderer/planning/virtual_lights.h"

namespace limen::renderer {

/// Under half of the thinnest wall that must keep light out.
inline constexpr double kMaxCasterOffset = 0.024;

/// Each face that is in use is one square tile of the atlas. A sun has only the first, with a parallel projection.
struct ShadowLayout {
  /// Faces look along −Z, +Z, −X, +X, −Y and +Y.
  static constexpr int kFaces = 6;

  /// `resolution` is the size of a whole face, and a power of two.
  ShadowLayout(const VirtualLight& light, int resolution);

  /// From the lit space to the clip coordinates of a face's tile.
  glm::dmat4 projectionOf(const VirtualLight& light, int face) const;
  std::int64_t texels() const;

  double texelsPerUnit = 0;  ///< of the tangent, or for a sun per metre
  /// The depth at a distance d along the face's axis is 1 − this / d. For a sun it is 0.5 + this × d.
  double depthFactor = 0;
  double casterOffset = 0;  ///< in metres: see shaders/shadow.vert
  int tileSize = 0;
  std::array<std::optional<glm::ivec2>, kFaces> centres;  ///< of the tiles, in texels from the faces' centres
};

/// A quadtree (buddy) allocator of square tiles whose sizes are powers of two.
class TileAllocator {
 public:
  explicit TileAllocator(int atlasSize) : free_{{atlasSize, 0, 0}} {}

  std::optional<glm::ivec2> allocate(int size);
  void release(const glm::ivec2& origin, int size);

 private:
  std::set<std::array<int, 3>> free_;  // size, X and Y
};

}  // namespace limen::renderer
