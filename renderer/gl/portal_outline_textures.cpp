#include "renderer/gl/portal_outline_textures.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limen::renderer {
namespace {

constexpr int kMaskSide = 65;
/// From the middle to an outline's bounds. These fall on texel centres, so a rectangle's corners stay sharp.
constexpr double kMaskTexelsPerHalf = 28;

std::vector<float> distancesOutside(const std::vector<glm::dvec2>& outline) {
  std::vector<float> distances(std::size_t{kMaskSide} * kMaskSide, -1);
  for (std::size_t edge = 0; edge < outline.size(); ++edge) {
    const glm::dvec2 along = glm::normalize(outline[(edge + 1) % outline.size()] - outline[edge]);
    for (int texel = 0; texel < std::ssize(distances); ++texel) {
      const glm::ivec2 place = glm::ivec2(texel % kMaskSide, texel / kMaskSide) - kMaskSide / 2;
      const double outside = glm::dot(glm::dvec2(place) / kMaskTexelsPerHalf - outline[edge], {along.y, -along.x});
      distances[texel] = std::max(distances[texel], static_cast<float>(outside));
    }
  }
  return distances;
}

}  // namespace

PortalOutlineTextures::PortalOutlineTextures() {
  texture_.bindToChange(kOutlinesUnit, GL_TEXTURE_2D_ARRAY);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32F, kMaskSide, kMaskSide, layers_.size(), 0, GL_RED, GL_FLOAT, nullptr);
  filterWithoutMipmaps(GL_TEXTURE_2D_ARRAY);
}

int PortalOutlineTextures::layerOf(const std::vector<glm::dvec2>& outline) {
  const auto [low, high] = boundsOf(outline);
  std::vector<glm::dvec2> unit = outline;
  for (glm::dvec2& corner : unit) corner = glm::round((corner * 2.0 - low - high) / (high - low) * 1e7) / 1e7;
  auto* layer = std::ranges::find(layers_, unit, &Layer::outline);
  if (layer == layers_.end()) {
    layer = std::ranges::min_element(layers_, {}, &Layer::lastUse);
    texture_.bindToChange(kOutlinesUnit, GL_TEXTURE_2D_ARRAY);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer - layers_.data(), kMaskSide, kMaskSide, 1, GL_RED, GL_FLOAT,
                    distancesOutside(unit).data());
    layer->outline = std::move(unit);
  }
  layer->lastUse = ++uses_;
  return static_cast<int>(layer - layers_.data());
}

double PortalOutlineTextures::half() { return kMaskTexelsPerHalf / kMaskSide; }

glm::dmat4 PortalOutlineTextures::frameOf(const LightPortal& gate) {
  const glm::dvec3 scale(half() / gate.half, 1);
  return glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), scale) * gate.frame;
}

}  // namespace limen::renderer
