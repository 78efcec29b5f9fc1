// Converts a level's materials, skies and lights to the renderer's types.
#pragma once

#include "editor/engine/level/level.h"
#include "renderer/core/scene.h"

namespace limen::scene {

using SharedMaterial = std::shared_ptr<const renderer::Material>;

inline renderer::Rgb rgbOf(const Color& color) { return {color.red, color.green, color.blue}; }

SharedMaterial renderMaterialOf(const Material& material);
SharedMaterial renderMaterialOf(const renderer::Rgb& color);
/// For a box that stands in for a mesh: translucent while its model loads, and bright pink if loading failed.
SharedMaterial placeholderMaterial(bool hasFailed);

/// For an image that does not tile. Empty without a path, and a placeholder if the image failed to load.
renderer::Texture clampedTextureOf(const AssetRef& image);

std::optional<renderer::PortalTextureSettings> textureSettingsOf(const Portal& portal);

renderer::Light lightOf(const Light& light);

void setEnvironment(renderer::Space& target, const Space& space);

}  // namespace limen::scene
