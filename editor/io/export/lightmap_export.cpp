#include "editor/io/export/lightmap_export.h"

#include <glm/gtc/color_space.hpp>

namespace limen::io {
namespace {

/// Brighter texels are clipped, so that the others keep their precision in 8 bits.
constexpr float kMaxIntensity = 4;

/// The weights of the triangle's corners at a point of its plane, inside it or not.
glm::dvec3 weightsIn(const renderer::Mesh& mesh, std::size_t first, const glm::dvec3& point) {
  const auto cornerAt = [&](std::size_t corner) {
    return glm::dvec3(mesh.vertices[first + corner % 3].position) - point;
  };
  const glm::dvec3 normal = glm::cross(cornerAt(1) - cornerAt(0), cornerAt(2) - cornerAt(0));
  glm::dvec3 weights;
  for (int corner = 0; corner < 3; ++corner)
    weights[corner] = glm::dot(normal, glm::cross(cornerAt(corner + 1), cornerAt(corner + 2)));
  return weights / glm::dot(normal, normal);
}

/// The first vertex of the triangle of `baked` that a triangle of `mesh` lies on. A face that a hole has laid bare gets
/// the nearest one.
std::size_t sourceTriangleOf(const renderer::Mesh& mesh, std::size_t first, const renderer::Mesh& baked) {
  const auto centreOf = [](const renderer::Mesh& of, std::size_t start) {
    return glm::dvec3(of.vertices[start].position + of.vertices[start + 1].position + of.vertices[start + 2].position) /
           3.0;
  };
  const glm::dvec3 centre = centreOf(mesh, first);
  std::pair<double, std::size_t> best(INFINITY, 0);
  for (std::size_t other = 0; other < baked.vertices.size(); other += 3) {
    const glm::dvec3 weights = glm::max(weightsIn(baked, other, centre), 0.0);
    const glm::dmat3 corners(baked.vertices[other].position, baked.vertices[other + 1].position,
                             baked.vertices[other + 2].position);
    const double distance = glm::distance(corners * weights / (weights.x + weights.y + weights.z), centre) +
                            0.01 * glm::distance(baked.vertices[other].normal, mesh.vertices[first].normal);
    if (distance < best.first) best = {distance, other};
  }
  return best.second;
}

}  // namespace

std::vector<LightmapImage> lightmapImagesOf(const renderer::LightmapAtlas& atlas) {
  std::vector<glm::vec3> light(atlas.texels.size());
  std::ranges::transform(atlas.texels, light.begin(), renderer::unpackLight);
  const auto at = [&](const glm::ivec3& texel) -> glm::vec3& {
    return light[(texel.z * atlas.size + texel.y) * atlas.size + texel.x];
  };
  for (const auto& [cell, origin] : atlas.detailTiles) {
    glm::vec3 darkest = at(cell);
    for (int index = 0; index < renderer::kDetailTileSize * renderer::kDetailTileSize; ++index) {
      // Black is the inside of a wall.
      const glm::vec3& fine =
          at(origin + glm::ivec3(index % renderer::kDetailTileSize, index / renderer::kDetailTileSize, 0));
      if (fine != glm::vec3(0)) darkest = glm::min(darkest, fine);
    }
    for (int corner = 0; corner < 4; ++corner)
      darkest = glm::min(darkest, at(cell + glm::ivec3(corner & 1, corner >> 1, 0)));
    for (int corner = 0; corner < 4; ++corner) at(cell + glm::ivec3(corner & 1, corner >> 1, 0)) = darkest;
  }

  std::vector<LightmapImage> pages;
  const std::size_t pageTexels = light.size() / atlas.pages;
  for (std::size_t first = 0; first < light.size(); first += pageTexels) {
    const std::span page = std::span(light).subspan(first, pageTexels);
    float intensity = 1;
    for (const glm::vec3& texel : page)
      intensity = std::min(std::max({intensity, texel.r, texel.g, texel.b}), kMaxIntensity);
    renderer::Image image{glm::ivec2(atlas.size)};
    for (const glm::vec3& texel : page)
      image.pixels.emplace_back(glm::convertLinearToSRGB(texel / intensity) * 255.0F + 0.5F, 0xff);
    pages.push_back({std::make_shared<const renderer::Image>(std::move(image)), intensity});
  }
  return pages;
}

std::shared_ptr<const renderer::Mesh> withLightmapUvs(const renderer::Mesh& mesh, const renderer::Mesh& baked,
                                                      const scene::LightmapLayout& layout, const glm::ivec2& origin,
                                                      int pageSize) {
  renderer::Mesh mapped = mesh;
  for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
    const std::size_t source = &mesh == &baked ? first : sourceTriangleOf(mesh, first, baked);
    const glm::dmat3x2 texels(layout.vertices[source], layout.vertices[source + 1], layout.vertices[source + 2]);
    for (int corner = 0; corner < 3; ++corner) {
      renderer::Vertex& vertex = mapped.vertices[first + corner];
      const glm::dvec2 texel = &mesh == &baked ? texels[corner] : texels * weightsIn(baked, source, vertex.position);
      vertex.secondUv =
          (glm::clamp(texel, glm::dvec2(0), glm::dvec2(layout.size - 1)) + glm::dvec2(origin) + 0.5) / double(pageSize);
    }
  }
  return std::make_shared<const renderer::Mesh>(std::move(mapped));
}

}  // namespace limen::io
