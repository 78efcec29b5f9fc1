#include "editor/engine/scene/lightmap_layout.h"

#include <span>

namespace limen::scene {

glm::dvec3 faceNormalOf(const renderer::Mesh& mesh, std::size_t first) {
  const renderer::Vertex* corners = &mesh.vertices[first];
  const glm::dvec3 start = corners[0].position;
  const glm::dvec3 normal =
      glm::cross(glm::dvec3(corners[1].position) - start, glm::dvec3(corners[2].position) - start);
  // A flat face's own normal is more exact than that of a thin triangle.
  const bool isFlat = corners[0].normal == corners[1].normal && corners[0].normal == corners[2].normal;
  return glm::normalize(isFlat || normal == glm::dvec3(0) ? glm::dvec3(corners[0].normal) : normal);
}

std::array<long, 3> normalKeyOf(const glm::dvec3& normal) {
  constexpr double kSteps = 199.3;
  return {std::lround(normal.x * kSteps), std::lround(normal.y * kSteps), std::lround(normal.z * kSteps)};
}

bool liesOnPlaneOf(const LightmapChart& chart, const renderer::Mesh& mesh, std::size_t first) {
  const double tolerance = 1e-5 + 1e-6 * glm::distance(mesh.min, mesh.max);
  return std::ranges::all_of(std::span(mesh.vertices).subspan(first, 3), [&](const renderer::Vertex& vertex) {
    return std::abs(glm::dot(chart.normal, glm::dvec3(vertex.position) - chart.corner)) < tolerance;
  });
}

renderer::Mesh withLightmapTexels(renderer::Mesh mesh, const LightmapLayout& layout) {
  std::map<std::array<long, 3>, std::vector<const LightmapChart*>> byNormal;
  for (const LightmapChart& chart : layout.charts) byNormal[normalKeyOf(chart.normal)].push_back(&chart);
  for (std::size_t first = 0; first + 3 <= mesh.vertices.size(); first += 3) {
    const std::span corners = std::span(mesh.vertices).subspan(first, 3);
    const glm::dvec3 normal = faceNormalOf(mesh, first);
    const glm::dvec3 centre = (corners[0].position + corners[1].position + corners[2].position) / 3.0F;
    const auto distanceTo = [&](const LightmapChart& chart) {
      const glm::dvec3 nearest =
          chart.pointAt(glm::clamp(chart.texelOf(centre), glm::dvec2(0), glm::dvec2(chart.size - 1)));
      return glm::distance(nearest, centre) + 0.01 * glm::distance(chart.normal, normal);
    };
    const std::vector<const LightmapChart*>& alike = byNormal[normalKeyOf(normal)];
    const auto found =
        std::ranges::find_if(alike, [&](const LightmapChart* chart) { return liesOnPlaneOf(*chart, mesh, first); });
    const LightmapChart& chart =
        found != alike.end() ? **found : *std::ranges::min_element(layout.charts, {}, distanceTo);
    for (renderer::Vertex& vertex : corners) {
      vertex.secondUv = glm::dvec2(chart.origin) +
                        glm::clamp(chart.texelOf(vertex.position), glm::dvec2(0), glm::dvec2(chart.size - 1));
      vertex.chart = {chart.origin, chart.origin + chart.size - 1};
    }
  }
  return mesh;
}

}  // namespace limen::scene
