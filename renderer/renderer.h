// Draws a Scene with OpenGL.
#pragma once

#include <memory>
#include <string>
#include <tl/expected.hpp>

#include "renderer/planning/frame.h"

namespace limen::renderer {

/// Belongs to the GL context that was current when it was made. That context must be current for every call,
/// the destructor too.
class Renderer {
 public:
  /// A failure is a sentence for the user, such as that OpenGL 3.3 is missing.
  static tl::expected<std::unique_ptr<Renderer>, std::string> create();
  ~Renderer();

  /// Fills the colour of `framebuffer`, which needs no depth or stencil and must not be multisampled.
  /// Leaves it bound, with GL's switches at their defaults.
  FrameResult draw(const Scene& scene, const Frame& frame, unsigned framebuffer);

  /// The name of the graphics device.
  std::string device() const;
  /// Whether that is the processor itself.
  bool isSoftware() const;

 private:
  struct Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace limen::renderer
