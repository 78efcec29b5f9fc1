// Procedural textures, and the blockout materials that use them.
#pragma once

#include "editor/engine/level/assets/asset.h"

namespace limen::inline level {

/// Generates a pale, tileable image for tinting, such as "bricks", or its normal map "bricks-normal".
Result<SharedImage> builtinImage(const std::string& name);

/// The pattern "grid": a line every metre, and fainter ones every quarter.
SharedImage gridImage();
/// A blockout material with the grid pattern, which helps a player judge sizes.
Material gridMaterial(const Id& id, const Color& color);

/// A magenta and black checkerboard.
renderer::Texture missingTexture();

/// Without the names of the normal maps.
std::vector<std::string> patternNames();

/// Preset materials that can be copied into a level.
const std::vector<Material>& blockoutMaterials();

}  // namespace limen::inline level
