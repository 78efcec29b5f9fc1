// A level's materials, skies and lights as the renderer takes them.
#pragma once

#include "editor/engine/level/level.h"
#include "renderer/core/scene.h"

namespace limen::scene {

using SharedMaterial = std::shared_ptr<const renderer::Material>;

inline renderer::Rgb rgbOf(const Color& color) { return {color.red, color.green, color.blue}; }

SharedMaterial lookOf(const Material& material);
/// Of one colour and nothing else.
SharedMaterial lookOf(const renderer::Rgb& color);
/// For a box that stands in for a mesh: faint while its model loads, and loud if it cannot.
SharedMaterial placeholderLook(bool hasFailed);

/// For a picture that is stretched once over something. None without a path, and a placeholder if it did not load.
renderer::Texture stretchedPictureOf(const AssetRef& image);

std::optional<renderer::PortalTextureSettings> paneOf(const Portal& portal);

renderer::Light lightOf(const Light& light);

/// Its sky, sun, ambient light and fog.
void setWeather(renderer::Space& drawn, const Space& space);

}  // namespace limen::scene
