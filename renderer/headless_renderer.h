// A renderer with a GL context and a picture of its own, for use without a display.
#pragma once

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
  static tl::expected<std::unique_ptr<HeadlessRenderer>, std::string> create();
  ~HeadlessRenderer();

  /// Returns once the frame is finished. Fails where the device cannot hold a picture of that size.
  tl::expected<FrameResult, std::string> draw(const Scene& scene, const Frame& frame);
  /// What was drawn last.
  RgbImage picture() const;
  std::string device() const;

 private:
  struct Parts;
  explicit HeadlessRenderer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace limen::renderer
