// Baked lightmaps as plain images and texture coordinates, which any renderer can use.
#pragma once

#include "editor/engine/scene/bake.h"

namespace limen::io {

struct LightmapImage {
  std::shared_ptr<const renderer::Image> image;  ///< sRGB
  float intensity = 1;                           ///< multiplies its linear values
};

/// One for each page. They have no detail tiles: the texels around a cell that has one are as dark as its darkest.
std::vector<LightmapImage> lightmapImagesOf(const renderer::LightmapAtlas& atlas);

/// A copy of a shape's mesh whose second UV set runs from 0 to 1 over the atlas page.
std::shared_ptr<const renderer::Mesh> withLightmapUvs(const renderer::Mesh& mesh, const scene::LightmapLayout& layout,
                                                      const glm::ivec2& origin, int pageSize);

}  // namespace limen::io
