#include "renderer/core/mesh_topology.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace limen::renderer {
namespace {

/// Fills in `points`, and returns the index there of each vertex.
std::vector<std::uint32_t> weld(const std::vector<Vertex>& vertices, std::vector<glm::vec3>& points) {
  // By their bits, since an unused vertex may be NaN. Adding zero turns −0 into 0.
  std::vector<std::pair<std::array<std::uint32_t, 3>, std::uint32_t>> sorted;
  sorted.reserve(vertices.size());
  for (const Vertex& vertex : vertices) {
    const glm::vec3 position = vertex.position + 0.0F;
    sorted.emplace_back(std::bit_cast<std::array<std::uint32_t, 3>>(std::array{position.x, position.y, position.z}),
                        sorted.size());
  }
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> pointOfVertex(vertices.size());
  for (const auto& [bits, vertex] : sorted) {
    if (points.empty() || points.back() != vertices[vertex].position) points.push_back(vertices[vertex].position);
    pointOfVertex[vertex] = points.size() - 1;
  }
  return pointOfVertex;
}

}  // namespace

MeshTopology::MeshTopology(const Mesh& mesh) : nextOnEdge(mesh.indices.size()), isBoundary(mesh.indices.size()) {
  const std::vector<std::uint32_t> pointOfVertex = weld(mesh.vertices, points);
  startOf.reserve(mesh.indices.size());
  for (const std::uint32_t vertex : mesh.indices) startOf.push_back(pointOfVertex[vertex]);
  const auto endOf = [&](std::uint32_t half) { return startOf[half - half % 3 + (half + 1) % 3]; };

  std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;  // both points, and the half-edge
  edges.reserve(startOf.size());
  for (std::uint32_t half = 0; half < startOf.size(); ++half) {
    const std::uint64_t low = std::min(startOf[half], endOf(half));
    edges.emplace_back(low << 32 | std::max(startOf[half], endOf(half)), half);
  }
  std::ranges::sort(edges);
  for (auto first = edges.begin(); first != edges.end();) {
    const auto last = std::find_if(first, edges.end(), [&](const auto& edge) { return edge.first != first->first; });
    int forwardLessBackward = 0;
    for (const auto& [ends, half] : std::span(first, last))
      forwardLessBackward += int(startOf[half] < endOf(half)) - int(startOf[half] > endOf(half));
    std::uint32_t previous = std::prev(last)->second;
    for (const auto& [ends, half] : std::span(first, last)) {
      isBoundary[half] = forwardLessBackward != 0;
      nextOnEdge[std::exchange(previous, half)] = half;
    }
    first = last;
  }
}

}  // namespace limen::renderer
