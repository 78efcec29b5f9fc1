#include "editor/bake/lightmap_charts.h"

#include "editor/engine/geometry/solid.h"

namespace limen::bake {
namespace {

constexpr int kBlockSize = 8;
constexpr double kMaxInset = 0.015;

std::array<glm::dvec3, 3> cornersOf(const renderer::Mesh& mesh, std::uint32_t first) {
  return {mesh.vertices[first].position, mesh.vertices[first + 1].position, mesh.vertices[first + 2].position};
}

/// Each chart gets its triangles, its corner, and axes that span its whole rectangle.
std::vector<MeshChart> groupByPlane(const renderer::Mesh& mesh) {
  // The largest triangles come first, since their planes are the most exact.
  std::vector<std::pair<double, std::uint32_t>> ranked;
  const auto normalAt = [&](std::uint32_t first) {
    const auto [a, b, c] = cornersOf(mesh, first);
    return glm::cross(b - a, c - a);
  };
  for (std::uint32_t first = 0; first < mesh.vertices.size(); first += 3)
    ranked.emplace_back(-glm::length(normalAt(first)), first);
  std::ranges::sort(ranked);

  std::vector<MeshChart> charts;
  std::map<std::array<long, 3>, std::vector<std::size_t>> byNormal;
  for (const auto& [negatedArea, first] : ranked) {
    const glm::dvec3 normal = scene::faceNormalOf(mesh, first);
    std::vector<std::size_t>& alike = byNormal[scene::normalKeyOf(normal)];
    const auto found = std::ranges::find_if(
        alike, [&, start = first](std::size_t index) { return liesOnPlaneOf(charts[index], mesh, start); });
    const std::size_t index = found == alike.end() ? alike.emplace_back(charts.size()) : *found;
    if (index == charts.size()) charts.push_back({{.corner = mesh.vertices[first].position, .normal = normal}});
    charts[index].triangles.push_back(first);
  }

  for (MeshChart& chart : charts) {
    const glm::dvec3& normal = chart.normal;
    const glm::dvec3 along =
        glm::normalize(std::abs(normal.y) > 0.9999 ? glm::cross(normal, {0, 0, 1}) : glm::cross({0, 1, 0}, normal));
    const glm::dmat2x3 axes(along, glm::cross(normal, along));
    Aabb bounds;
    for (const std::uint32_t first : chart.triangles) {
      for (const glm::dvec3& corner : cornersOf(mesh, first))
        bounds.include(glm::dvec3((corner - chart.corner) * axes, 0));
    }
    chart.corner += axes * glm::dvec2(bounds.min);
    chart.axes = {axes[0] * std::max(bounds.size().x, 1e-6), axes[1] * std::max(bounds.size().y, 1e-6)};
  }
  return charts;
}

/// Sets the charts' sizes and origins. Returns the lightmap's size, or nothing if they do not fit.
std::optional<glm::ivec2> pack(std::vector<MeshChart>& charts, double texelSize) {
  constexpr double kMax = scene::kMaxLightmapSize;
  std::vector<glm::ivec2> sizes;
  double area = 0;
  double widest = 0;
  for (MeshChart& chart : charts) {
    const glm::dvec2 size = glm::max(glm::ceil(chart.spacing() / texelSize - 0.05), 1.0) + 1.0;
    area += size.x * size.y;
    widest = std::max(widest, size.x);
    if (std::max(size.x, size.y) > kMax || area > kMax * kMax) return {};
    sizes.push_back(chart.size = size);
  }
  const glm::ivec2 page(area > kMax * kMax / 8 ? kMax : std::max(widest, std::sqrt(area * 1.2)), kMax);
  const std::vector<glm::ivec3> origins = scene::packRectangles(sizes, page);
  glm::ivec2 size(0);
  for (std::size_t index = 0; index < charts.size(); ++index) {
    if (origins[index].z > 0) return {};
    charts[index].origin = origins[index];
    size = glm::max(size, charts[index].origin + sizes[index]);
  }
  return size;
}

/// The barycentric coordinates of the triangle's point that is closest to `point`.
glm::dvec3 closestWeights(const std::array<glm::dvec2, 3>& triangle, const glm::dvec2& point) {
  glm::dvec3 areas;
  for (int corner = 0; corner < 3; ++corner) {
    const glm::dvec2 a = triangle[(corner + 1) % 3] - point;
    const glm::dvec2 b = triangle[(corner + 2) % 3] - point;
    areas[corner] = a.x * b.y - a.y * b.x;
  }
  if (const double sum = areas.x + areas.y + areas.z; sum > 0 && std::min({areas.x, areas.y, areas.z}) >= 0)
    return areas / sum;
  glm::dvec3 weights(1, 0, 0);
  double nearest = INFINITY;
  for (int corner = 0; corner < 3; ++corner) {
    const glm::dvec2 edge = triangle[(corner + 1) % 3] - triangle[corner];
    const double along =
        std::clamp(glm::dot(point - triangle[corner], edge) / (glm::dot(edge, edge) + 1e-30), 0.0, 1.0);
    const double distance = glm::distance(triangle[corner] + edge * along, point);
    if (distance >= nearest) continue;
    nearest = distance;
    weights = {};
    weights[corner] = 1 - along;
    weights[(corner + 1) % 3] = along;
  }
  return weights;
}

}  // namespace

std::shared_ptr<const ChartedMesh> chartsOf(const renderer::Mesh& mesh, double texelSize) {
  ChartedMesh charted{groupByPlane(mesh), texelSize};
  std::optional<glm::ivec2> size = pack(charted.charts, texelSize);
  while (!size) {
    if (charted.texelSize > glm::distance(mesh.min, mesh.max)) return nullptr;
    size = pack(charted.charts, charted.texelSize *= 1.2);
  }
  scene::LightmapLayout layout{*size};
  for (MeshChart& chart : charted.charts) {
    chart.axes = {chart.axes[0] / (chart.size.x - 1.0), chart.axes[1] / (chart.size.y - 1.0)};
    layout.charts.push_back(chart);
  }
  charted.layout = std::make_shared<const scene::LightmapLayout>(std::move(layout));
  return std::make_shared<const ChartedMesh>(std::move(charted));
}

glm::dvec2 insetTexel(const MeshChart& chart, const glm::dvec2& texel) {
  const glm::dvec2 inset = glm::min(kMaxInset / chart.spacing(), 0.25);
  return glm::clamp(texel + inset * glm::dvec2(0.137, 0.091), inset, glm::dvec2(chart.size - 1) - inset);
}

std::vector<ChartSample> samplesOf(const renderer::Mesh& mesh, const ChartedMesh& charted, const MeshChart& chart) {
  struct Closest {
    double distance = 1.5;  // in texels; no cell that a triangle touches has a corner further away
    std::uint32_t triangle = 0;
    glm::dvec3 weights{0};
  };
  std::vector<Closest> closest(static_cast<std::size_t>(chart.size.x) * chart.size.y);
  for (const std::uint32_t first : chart.triangles) {
    std::array<glm::dvec2, 3> triangle;
    std::ranges::transform(cornersOf(mesh, first), triangle.begin(),
                           [&](const glm::dvec3& corner) { return chart.texelOf(corner); });
    const glm::ivec2 min =
        glm::max(glm::ivec2(glm::floor(glm::min(triangle[0], glm::min(triangle[1], triangle[2])))), 0);
    const glm::ivec2 max =
        glm::min(glm::ivec2(glm::ceil(glm::max(triangle[0], glm::max(triangle[1], triangle[2])))), chart.size - 1);
    for (int y = min.y; y <= max.y; ++y) {
      for (int x = min.x; x <= max.x; ++x) {
        Closest& best = closest[y * chart.size.x + x];
        if (best.distance < 1e-9) continue;
        const glm::dvec2 point = insetTexel(chart, {x, y});
        const glm::dvec3 weights = closestWeights(triangle, point);
        const double distance = glm::distance(glm::dmat3x2(triangle[0], triangle[1], triangle[2]) * weights, point);
        if (distance < best.distance) best = {distance, first, weights};
      }
    }
  }

  std::vector<ChartSample> samples;
  const glm::dvec2 spacing = chart.spacing();
  for (int y = 0; y < chart.size.y; ++y) {
    for (int x = 0; x < chart.size.x; ++x) {
      const auto& [distance, first, weights] = closest[y * chart.size.x + x];
      if (weights == glm::dvec3(0)) continue;
      const auto [a, b, c] = cornersOf(mesh, first);
      ChartSample sample{{x, y}, glm::dmat3(a, b, c) * weights};
      for (std::uint32_t corner = 0; corner < 3; ++corner)
        sample.normal += mesh.vertices[first + corner].normal * static_cast<float>(weights[static_cast<int>(corner)]);
      const bool isOutside = distance >= 1e-9;
      if (const glm::dvec3 inward = (a + b + c) / 3.0 - sample.position; isOutside)
        sample.position +=
            inward * std::min(0.3, std::min(kMaxInset, charted.texelSize / 8) / (glm::length(inward) + 1e-12));
      const int borders = (x == 0 || x == chart.size.x - 1 ? 2 : 1) * (y == 0 || y == chart.size.y - 1 ? 2 : 1);
      sample.area = spacing.x * spacing.y / (isOutside ? 4 : borders);
      samples.push_back(sample);
    }
  }
  std::ranges::stable_sort(samples, {}, [](const ChartSample& sample) {
    return std::pair(sample.texel.y / kBlockSize, sample.texel.x / kBlockSize);
  });
  return samples;
}

}  // namespace limen::bake
