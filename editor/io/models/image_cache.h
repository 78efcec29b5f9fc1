// Decodes image files, and shares equal images.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <span>

#include "editor/engine/level/assets/asset.h"

namespace limen::io {

/// A larger image is scaled down to this many pixels a side.
inline constexpr int kMaxImageSide = 4096;

/// Decodes equal bytes once, so that all users of a texture share one image. It holds only weak references.
/// Thread-safe.
class ImageCache {
 public:
  /// An error message is worded to follow "which".
  Result<SharedImage> read(const std::filesystem::path& file);
  /// `extension` identifies a TGA, which has no magic number.
  Result<SharedImage> decode(std::span<const char> bytes, const char* extension);
  /// For an image that was not decoded from a file: returns an equal cached image, or else caches this one.
  SharedImage intern(renderer::Image image);

 private:
  struct Slot {
    std::mutex mutex;
    std::weak_ptr<const renderer::Image> image;
  };
  Result<SharedImage> findOrCreate(const std::string& key, const std::function<Result<SharedImage>()>& create);

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Slot>> slots_;
};

}  // namespace limen::io
