// Lays a shape's mesh out in a lightmap. Its faces are flat, so the triangles of each plane are one chart.
#pragma once

#include "editor/engine/scene/bake.h"

namespace limen::bake {

/// In the mesh's coordinates. Its first and last texels lie on the edges of its bounding rectangle.
struct LightmapChart {
  glm::dvec3 pointAt(const glm::dvec2& texel) const { return corner + axes * texel; }

  glm::ivec2 origin{0};  ///< in the lightmap
  glm::ivec2 size{0};    ///< at least 2 × 2
  glm::dvec3 corner{0};
  glm::dmat2x3 axes{0};  ///< from one texel to the next
  glm::dvec3 normal{0};
  std::vector<std::uint32_t> triangles;  ///< the first vertex of each
};

struct ChartedMesh {
  std::vector<LightmapChart> charts;
  double texelSize = 0;
  std::shared_ptr<const scene::LightmapLayout> layout;
};

/// The mesh must have three vertices of its own for each triangle, as a shape's has. A mesh that is too large for one
/// lightmap gets larger texels. Null if it has too many faces for that to help.
std::shared_ptr<const ChartedMesh> chartsOf(const renderer::Mesh& mesh, double texelSize);

/// The place on a chart's triangles that a texel stands for.
struct ChartSample {
  glm::ivec2 texel{0};
  glm::dvec3 position{0};
  glm::vec3 normal{0};  ///< for shading
  double area = 0;
};

/// Of the texels that filtering reads, in blocks of 8 × 8.
std::vector<ChartSample> samplesOf(const renderer::Mesh& mesh, const ChartedMesh& charted, const LightmapChart& chart);

/// A point of the chart's plane, moved a little inside its rectangle and off any round coordinate, where a wall may be.
glm::dvec2 insetTexel(const LightmapChart& chart, const glm::dvec2& texel);

}  // namespace limen::bake
