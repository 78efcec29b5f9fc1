// A renderer with its own GL context and render target, for use without a window.
#pragma once

#include "renderer/offscreen_context.h"
#include "renderer/renderer.h"

namespace limen::renderer {

struct RgbImage {
  glm::ivec2 size{0};
  std::vector<Rgb> pixels;  ///< row by row from the top

  const Rgb& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

/// It makes its context current whenever it is used.
class HeadlessRenderer {
 public:
  static tl::expected<std::unique_ptr<HeadlessRenderer>, std::string> create(
      std::unique_ptr<OffscreenContext> context = createEglContext());
  ~HeadlessRenderer();

  /// Returns once the GPU has finished. Fails if the device cannot allocate an image of that size, or refuses a shader.
  tl::expected<FrameResult, std::string> draw(const Scene& scene, const Frame& frame);
  RgbImage readImage() const;
  std::string device() const;

 private:
  struct Impl;
  explicit HeadlessRenderer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace limen::renderer
