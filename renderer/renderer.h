// Draws a Scene with OpenGL or WebGL.
#pragma once

#include <memory>
#include <string>
#include <tl/expected.hpp>

#include "renderer/planning/frame.h"

namespace limen::renderer {

/// The GL context that was current at creation must be current for every call, including the destructor.
class Renderer {
 public:
  /// The error is a message for the user, such as that OpenGL 3.3 is missing.
  static tl::expected<std::unique_ptr<Renderer>, std::string> create();
  ~Renderer();

  /// Writes the colour of `framebuffer`, which needs no depth or stencil and must not be multisampled. Leaves it bound,
  /// with default GL state.
  FrameResult draw(const Scene& scene, const Frame& frame, unsigned framebuffer);

  /// Compiles one of the shaders that lit frames of the scene can need, so that play need not stop for it later.
  /// Returns how many are left.
  int compileNextShader(const Scene& scene, const Frame& frame);

  /// The name of the graphics device.
  std::string device() const;
  bool isSoftware() const;

 private:
  struct Impl;
  explicit Renderer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace limen::renderer
