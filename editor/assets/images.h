// Picture files to pixels.
#pragma once

#include <filesystem>
#include <span>

#include "editor/level/failure.h"
#include "renderer/scene.h"

namespace limen {

using SharedImage = std::shared_ptr<const render::Image>;

/// A larger picture is shrunk to this many pixels a side.
inline constexpr int kLargestImageSide = 4096;

/// A failure's cause goes on from "which".
Result<SharedImage> readImage(const std::filesystem::path& file);
/// `ending` tells a TGA, which its bytes do not.
Result<SharedImage> decodeImage(std::span<const char> bytes, const char* ending);

/// Magenta and black squares, which nobody takes for art.
render::Texture missingPicture();

}  // namespace limen
