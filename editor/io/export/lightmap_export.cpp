#include "editor/io/export/lightmap_export.h"

#include <glm/gtc/color_space.hpp>

namespace limen::io {
namespace {

/// Brighter texels are clipped, so that the others keep their precision in 8 bits.
constexpr float kMaxIntensity = 4;

}  // namespace

std::vector<LightmapImage> lightmapImagesOf(const renderer::LightmapAtlas& atlas) {
  std::vector<glm::vec3> light(atlas.texels.size());
  std::ranges::transform(atlas.texels, light.begin(), renderer::unpackLight);
  const auto at = [&](const glm::ivec3& texel) -> glm::vec3& {
    return light[(texel.z * atlas.size + texel.y) * atlas.size + texel.x];
  };
  for (const auto& [cell, origin] : atlas.detailTiles) {
    glm::vec3 darkest(kMaxIntensity);
    for (int index = 0; index < renderer::kDetailTileSize * renderer::kDetailTileSize; ++index) {
      // Black is the inside of a wall.
      const glm::vec3& fine =
          at(origin + glm::ivec3(index % renderer::kDetailTileSize, index / renderer::kDetailTileSize, 0));
      if (fine != glm::vec3(0)) darkest = glm::min(darkest, fine);
    }
    for (int corner = 0; corner < 4; ++corner) {
      glm::vec3& texel = at(cell + glm::ivec3(corner & 1, corner >> 1, 0));
      texel = glm::min(texel, darkest);
    }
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

std::shared_ptr<const renderer::Mesh> withLightmapUvs(const renderer::Mesh& mesh, const scene::LightmapLayout& layout,
                                                      const glm::ivec2& origin, int pageSize) {
  renderer::Mesh mapped = scene::withLightmapTexels(mesh, layout);
  for (renderer::Vertex& vertex : mapped.vertices)
    vertex.secondUv = (vertex.secondUv + glm::vec2(origin) + 0.5F) / static_cast<float>(pageSize);
  return std::make_shared<const renderer::Mesh>(std::move(mapped));
}

}  // namespace limen::io
