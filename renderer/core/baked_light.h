// Baked indirect light: lightmaps for surfaces, and light probes for whatever has none.
//
// All values are irradiance over π, in linear light: the colour of a white surface.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "renderer/core/aabb.h"

namespace limen::renderer {

/// In the format of GL_RGB9_E5.
using PackedLight = std::uint32_t;
PackedLight packLight(const glm::vec3& light);
glm::vec3 unpackLight(PackedLight light);
inline float luminanceOf(const glm::vec3& light) { return glm::dot(light, glm::vec3(0.2126, 0.7152, 0.0722)); }

/// The light on surfaces that face +X, −X, +Y, −Y, +Z and −Z.
using AmbientCube = std::array<glm::vec3, 6>;
glm::vec3 lightFacing(const AmbientCube& cube, const glm::vec3& normal);

/// Bilinear filtering would carry light under a wall that is thinner than a texel. So a cell between four texels that
/// a wall crosses is replaced by a detail tile, with this many texels along each side.
inline constexpr int kDetailTileSize = 9;

/// Square pages. Positions are X, Y and the page.
struct LightmapAtlas {
  struct DetailTile {
    glm::ivec3 cell{0};  ///< its first texel
    glm::ivec3 origin{0};
  };

  int size = 0;
  int pages = 0;
  std::vector<PackedLight> texels;
  std::vector<DetailTile> detailTiles;
};

/// The baked light of an instance that does not move.
struct StaticLight {
  /// With a lightmap, Vertex::secondUv counts texels from here.
  std::optional<glm::ivec3> lightmapOrigin;
  AmbientCube cube{};  ///< without one
};

struct LightProbe {
  /// In probe spacings: how far a probe looks for surfaces.
  static constexpr double kSurfaceRange = 1;

  /// The plane of the nearest surface in one direction, which tells on which side of a wall a point lies.
  struct Surface {
    glm::i8vec3 normal{0};      ///< toward the probe, times 127; zero if there is none in range
    std::uint8_t distance = 0;  ///< of the plane, in 255ths of the range
  };

  bool isBuried = true;  ///< inside a solid
  std::array<PackedLight, 6> light{};
  std::array<Surface, 6> surfaces{};
};

/// A sparse grid of light probes, in cubic blocks. The spacing doubles with each level of detail.
struct ProbeGrid {
  static constexpr int kBlockSize = 4;
  using Block = std::array<LightProbe, std::size_t{kBlockSize} * kBlockSize * kBlockSize>;
  /// The level of detail, then X, Y and Z in blocks.
  using Key = std::array<int, 4>;

  double spacingAt(int lod) const { return std::ldexp(spacing, lod); }
  Aabb boundsOf(const Key& key) const;
  glm::dvec3 positionOf(const Key& key, int probe) const;
  /// Interpolates the nearest probes that no wall hides from the point. Nothing outside every block.
  std::optional<AmbientCube> sample(const glm::dvec3& point) const;

  double spacing = 1;
  std::map<Key, std::shared_ptr<const Block>> blocks;
};

}  // namespace limen::renderer
