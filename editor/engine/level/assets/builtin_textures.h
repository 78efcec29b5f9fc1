// The pictures that Limen makes itself, and the blockout materials that wear them.
#pragma once

#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// A pale picture that tiles, for a colour to tint: "bricks", or its normal map "bricks-normal".
Result<SharedImage> drawPattern(const std::string& name);

/// The pattern "grid": a line every metre, and fainter ones every quarter.
SharedImage gridImage();
/// A blockout material with that pattern, by which a player can judge sizes.
Material gridMaterial(const Id& id, const Color& color);

/// Magenta and black squares, which nobody takes for art.
renderer::Texture missingTexture();

/// Of those that are not normal maps.
std::vector<std::string> patternNames();

/// To copy into a level.
const std::vector<Material>& blockoutMaterials();

}  // namespace limen::inline level
