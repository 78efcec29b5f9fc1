// Image files to pixels.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <span>

#include "editor/engine/level/assets/asset.h"

namespace limen::io {

/// A larger image is shrunk to this many pixels a side.
inline constexpr int kLargestImageSide = 4096;

/// Decodes equal bytes once, so that all the models and materials that use a texture share one image. It holds an image
/// only for as long as something else does. Several threads may use it at once.
class ImageCache {
 public:
  /// A failure's cause goes on from "which".
  Result<SharedImage> read(const std::filesystem::path& file);
  /// `ending` tells a TGA, which its bytes do not.
  Result<SharedImage> decode(std::span<const char> bytes, const char* ending);
  /// For an image that was not decoded from a file: an equal one that is held already, or else this one.
  SharedImage share(renderer::Image image);

 private:
  struct Slot {
    std::mutex mutex;
    std::weak_ptr<const renderer::Image> image;
  };
  Result<SharedImage> findOrMake(const std::string& key, const std::function<Result<SharedImage>()>& make);

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Slot>> slots_;
};

}  // namespace limen::io
