#include "renderer/gl/gl_api.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#include <webgl/webgl1_ext.h>
#endif

namespace limen::renderer {
namespace {

thread_local GlFeatures currentFeatures;

std::string glText(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text ? text : "none";
}

std::string featureDefines() {
  return std::string(currentFeatures.clipDistances ? "#define CLIP_DISTANCES\n" : "") +
         (currentFeatures.depthClamp ? "#define DEPTH_CLAMP\n" : "") +
         (currentFeatures.clipControl ? "#define ZERO_TO_ONE_DEPTH\n" : "");
}

}  // namespace

const GlFeatures& glFeatures() { return currentFeatures; }

#ifdef __EMSCRIPTEN__

tl::expected<void, std::string> initializeGl() {
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
  currentFeatures = {.clipDistances = emscripten_webgl_enable_extension(context, "WEBGL_clip_cull_distance"),
                     .depthClamp = emscripten_webgl_enable_extension(context, "EXT_depth_clamp"),
                     .clipControl = emscripten_webgl_enable_EXT_clip_control(context),
                     .anisotropy = emscripten_webgl_enable_extension(context, "EXT_texture_filter_anisotropic")};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &currentFeatures.maxTextureSize);
  return {};
}

std::string glDeviceName() {
  // Chromium and Safari give every device this name, and the real one only through an extension.
  constexpr GLenum kUnmaskedRenderer = 0x9246;
  const bool isMasked =
      glText(GL_RENDERER) == "WebKit WebGL" &&
      emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), "WEBGL_debug_renderer_info");
  return glText(isMasked ? kUnmaskedRenderer : GL_RENDERER);
}

std::string shaderPreamble(GLenum stage) {
  std::string text = "#version 300 es\n";
  if (currentFeatures.clipDistances && stage == GL_VERTEX_SHADER)
    text += "#extension GL_ANGLE_clip_cull_distance : require\n";
  for (const std::string type :
       {"float", "int", "sampler2D", "sampler2DShadow", "sampler2DArray", "usampler2D", "usampler2DArray"})
    text += "precision highp " + type + ";\n";
  return text + featureDefines();
}

void setDepthRange(float nearDepth, float farDepth) { glDepthRangef(nearDepth, farDepth); }

void setZeroToOneDepth(bool on) {
  if (currentFeatures.clipControl)
    glClipControlEXT(GL_LOWER_LEFT_EXT, on ? GL_ZERO_TO_ONE_EXT : GL_NEGATIVE_ONE_TO_ONE_EXT);
}

void recordTimestamp(GLuint /*query*/) {}
std::uint64_t readTimestamp(GLuint /*query*/) { return 0; }

#else

tl::expected<void, std::string> initializeGl() {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33)
    return tl::unexpected("Limen needs OpenGL 3.3, but the graphics driver offers " + glText(GL_VERSION) + ".");
  currentFeatures = {.clipDistances = true,
                     .depthClamp = true,
                     .clipControl = epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control"),
                     .anisotropy = epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"),
                     .resolvesToAnyTarget = true};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &currentFeatures.maxTextureSize);
  return {};
}

std::string glDeviceName() { return glText(GL_RENDERER); }

std::string shaderPreamble(GLenum /*stage*/) { return "#version 330 core\n" + featureDefines(); }

void setDepthRange(float nearDepth, float farDepth) { glDepthRange(nearDepth, farDepth); }

void setZeroToOneDepth(bool on) {
  if (currentFeatures.clipControl) glClipControl(GL_LOWER_LEFT, on ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

void recordTimestamp(GLuint query) { glQueryCounter(query, GL_TIMESTAMP); }

std::uint64_t readTimestamp(GLuint query) {
  GLuint64 nanoseconds = 0;
  glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
  return nanoseconds;
}

#endif

}  // namespace limen::renderer
