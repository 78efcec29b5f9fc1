// Where the faces of a shape lie in its lightmap. They are flat, so the triangles of each plane are one chart.
#pragma once

#include "renderer/core/scene.h"

namespace limen::scene {

/// The longest side of a lightmap, in texels.
inline constexpr int kMaxLightmapSize = 1024;

/// In the mesh's coordinates. Its first and last texels lie on the edges of its bounding rectangle.
struct LightmapChart {
  glm::dvec2 spacing() const { return {glm::length(axes[0]), glm::length(axes[1])}; }
  glm::dvec3 pointAt(const glm::dvec2& texel) const { return corner + axes * texel; }
  glm::dvec2 texelOf(const glm::dvec3& point) const { return (point - corner) * axes / (spacing() * spacing()); }

  glm::ivec2 origin{0};  ///< in the lightmap
  glm::ivec2 size{0};    ///< at least 2 × 2
  glm::dvec3 corner{0};
  glm::dmat2x3 axes{0};  ///< from one texel to the next
  glm::dvec3 normal{0};
};

/// Objects with the same mesh share one.
struct LightmapLayout {
  glm::ivec2 size{0};
  std::vector<LightmapChart> charts;
};

/// Of the triangle that starts at this vertex. A shape's mesh has three vertices of its own for each triangle.
glm::dvec3 faceNormalOf(const renderer::Mesh& mesh, std::size_t first);
/// Equal for the normals of one plane, unless rounding parts them.
std::array<long, 3> normalKeyOf(const glm::dvec3& normal);
bool liesOnPlaneOf(const LightmapChart& chart, const renderer::Mesh& mesh, std::size_t first);

/// A copy of a shape's mesh, with Vertex::secondUv and Vertex::chart set. It may have holes that the baked mesh had
/// not: the faces that they lay bare take the light of the nearest chart.
renderer::Mesh withLightmapTexels(renderer::Mesh mesh, const LightmapLayout& layout);

}  // namespace limen::scene
