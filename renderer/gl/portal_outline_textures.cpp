#include "renderer/gl/portal_outline_textures.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limen::renderer {
namespace {

constexpr int kLayerSize = 65;
/// From the centre to an outline's bounds. These fall on texel centres, so a rectangle's corners stay sharp.
constexpr double kHalfSizeInTexels = 28;

std::vector<float> distanceFieldOf(const std::vector<glm::dvec2>& outline) {
  std::vector<float> distances(std::size_t{kLayerSize} * kLayerSize, -1);
  for (std::size_t edge = 0; edge < outline.size(); ++edge) {
    const glm::dvec2 direction = glm::normalize(outline[(edge + 1) % outline.size()] - outline[edge]);
    for (int texel = 0; texel < std::ssize(distances); ++texel) {
      const glm::ivec2 offset = glm::ivec2(texel % kLayerSize, texel / kLayerSize) - kLayerSize / 2;
      const double outside =
          glm::dot(glm::dvec2(offset) / kHalfSizeInTexels - outline[edge], {direction.y, -direction.x});
      distances[texel] = std::max(distances[texel], static_cast<float>(outside));
    }
  }
  return distances;
}

}  // namespace

PortalOutlineTextures::PortalOutlineTextures() {
  texture_.bindForUpdate(kOutlinesUnit, GL_TEXTURE_2D_ARRAY);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R16F, kLayerSize, kLayerSize, layers_.size(), 0, GL_RED, GL_FLOAT, nullptr);
  setLinearClampSampling(GL_TEXTURE_2D_ARRAY);
}

int PortalOutlineTextures::layerOf(const std::vector<glm::dvec2>& outline) {
  const auto [min, max] = boundsOf(outline);
  std::vector<glm::dvec2> normalized = outline;
  for (glm::dvec2& vertex : normalized) vertex = glm::round((vertex * 2.0 - min - max) / (max - min) * 1e7) / 1e7;
  auto layer = std::ranges::find(layers_, normalized, &Layer::outline);
  if (layer == layers_.end()) {
    layer = std::ranges::min_element(layers_, {}, &Layer::lastUse);
    texture_.bindForUpdate(kOutlinesUnit, GL_TEXTURE_2D_ARRAY);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer - layers_.data(), kLayerSize, kLayerSize, 1, GL_RED, GL_FLOAT,
                    distanceFieldOf(normalized).data());
    layer->outline = std::move(normalized);
  }
  layer->lastUse = ++useCounter_;
  return static_cast<int>(layer - layers_.data());
}

double PortalOutlineTextures::halfSizeInUv() { return kHalfSizeInTexels / kLayerSize; }

}  // namespace limen::renderer
