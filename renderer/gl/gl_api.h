// The differences between OpenGL 3.3 and WebGL 2. The rest of the renderer uses only what both have.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include <cstdint>
#include <string>
#include <tl/expected.hpp>

namespace limen::renderer {

// Capabilities and parameters that have the same value in both, but another name in WebGL's extensions.
inline constexpr GLenum kClipDistance0 = 0x3000;
inline constexpr GLenum kDepthClamp = 0x864f;
inline constexpr GLenum kMaxAnisotropy = 0x84fe;

/// What the device can do. The renderer has another way to draw for each feature that is missing.
struct GlFeatures {
  bool clipDistances = false;  ///< otherwise fragment shaders discard what is clipped
  bool depthClamp = false;
  bool clipControl = false;  ///< whether clip-space depth can run from 0 to 1, which makes reversed-Z precise
  bool anisotropy = false;
  int maxTextureSize = 0;
  bool resolvesToAnyTarget = false;  ///< WebGL resolves MSAA only into the same format, which its canvas may not have
};

/// Queries the current context, and enables its extensions. The error is a message for the user.
tl::expected<void, std::string> initializeGl();
/// Valid after initializeGl() on this thread.
const GlFeatures& glFeatures();

std::string glDeviceName();
/// The first lines of every shader: its version, and a define for each feature that shaders depend on.
std::string shaderPreamble(GLenum stage);

void setDepthRange(float nearDepth, float farDepth);
/// Does nothing without GlFeatures::clipControl.
void setZeroToOneDepth(bool on);

/// Timer queries, in nanoseconds. WebGL has none, so there every time is 0. Reading one waits for the GPU.
void recordTimestamp(GLuint query);
std::uint64_t readTimestamp(GLuint query);

}  // namespace limen::renderer
