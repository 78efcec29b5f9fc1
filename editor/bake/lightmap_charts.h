// Lays a shape's mesh out in a lightmap, and finds the places that its texels stand for.
#pragma once

#include "editor/engine/scene/bake.h"

namespace limen::bake {

struct MeshChart : scene::LightmapChart {
  std::vector<std::uint32_t> triangles;  ///< the first vertex of each
};

struct ChartedMesh {
  std::vector<MeshChart> charts;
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
std::vector<ChartSample> samplesOf(const renderer::Mesh& mesh, const ChartedMesh& charted, const MeshChart& chart);

/// A point of the chart's plane, moved a little inside its rectangle and off any round coordinate, where a wall may be.
glm::dvec2 insetTexel(const MeshChart& chart, const glm::dvec2& texel);

}  // namespace limen::bake
