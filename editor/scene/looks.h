// A level's materials, skies and lights as the renderer takes them.
#pragma once

#include "editor/level/level.h"
#include "renderer/scene.h"

namespace limen {

using Look = std::shared_ptr<const render::Material>;

inline render::Rgb rgbOf(const Color& color) { return {color.red, color.green, color.blue}; }

Look lookOf(const Material& material);
/// Of one colour and nothing else.
Look lookOf(const render::Rgb& color);
/// For a box that stands in for a mesh: faint while its model loads, and loud if it cannot.
Look placeholderLook(bool hasFailed);

/// For a picture that is stretched once over something. None without a path, and a placeholder if it did not load.
render::Texture stretchedPictureOf(const std::string& path, const Loaded& asset);

std::optional<render::Pane> paneOf(const Portal& portal);

render::Light lightOf(const Light& light);

/// Its sky, sun, ambient light and fog.
void setWeather(render::Space& drawn, const Space& space);

}  // namespace limen
