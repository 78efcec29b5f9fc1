// Owners of GL objects. Private to the renderer: epoxy cannot share a source file with Qt's GL headers.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "renderer/gl/state_cache.h"
#include "renderer/planning/frame.h"

namespace limen::renderer {

struct NonCopyable {
  NonCopyable() = default;
  NonCopyable(const NonCopyable&) = delete;
  NonCopyable& operator=(const NonCopyable&) = delete;
};

class ShaderProgram : NonCopyable {
 public:
  using Files = std::initializer_list<std::string_view>;
  /// A stage is its files from shaders/, one after another. `defines` are lines that go before both.
  ShaderProgram(Files vertexFiles, Files fragmentFiles, std::string_view defines = {});
  ~ShaderProgram();

  /// The compiler's complaint; empty if there is none.
  const std::string& error() const { return error_; }
  void use() const { useProgram(name_); }

  /// Sets a uniform, unless it has that value or the program lacks it. The program must be in use. `name` is a literal:
  /// its address is remembered.
  template <class Value>
  void set(const char* name, const Value& value) const {
    setAll(name, std::span(&value, 1));
  }
  template <class Values>
  void setAll(const char* name, const Values& values) const {
    const std::span all(values);
    if (const GLint place = placeToSet(name, std::as_bytes(all)); place >= 0)
      send(place, static_cast<GLsizei>(all.size()), all.data());
  }

 private:
  struct Uniform {
    GLint place = -1;
    std::vector<std::byte> value;
  };
  GLint placeToSet(const char* name, std::span<const std::byte> value) const;

  static void send(GLint place, GLsizei count, const int* all) { glUniform1iv(place, count, all); }
  static void send(GLint place, GLsizei count, const glm::ivec2* all) { glUniform2iv(place, count, &all->x); }
  static void send(GLint place, GLsizei count, const float* all) { glUniform1fv(place, count, all); }
  static void send(GLint place, GLsizei count, const glm::vec2* all) { glUniform2fv(place, count, &all->x); }
  static void send(GLint place, GLsizei count, const glm::vec3* all) { glUniform3fv(place, count, &all->x); }
  static void send(GLint place, GLsizei count, const glm::vec4* all) { glUniform4fv(place, count, &all->x); }
  static void send(GLint place, GLsizei count, const glm::mat3* all) {
    glUniformMatrix3fv(place, count, GL_FALSE, &(*all)[0].x);
  }
  static void send(GLint place, GLsizei count, const glm::mat4* all) {
    glUniformMatrix4fv(place, count, GL_FALSE, &(*all)[0].x);
  }
  static void send(GLint place, GLsizei count, const glm::mat3x4* all) {
    glUniformMatrix3x4fv(place, count, GL_FALSE, &(*all)[0].x);
  }

  GLuint name_ = 0;
  std::string error_;
  mutable std::unordered_map<const char*, Uniform*> byAddress_;
  mutable std::unordered_map<std::string_view, Uniform> uniforms_;
};

/// Whether any of what `draw` draws passes the depth test. It waits for the GPU.
bool drawsAnything(const std::function<void()>& draw);

inline glm::vec3 toUnit(const Rgb& color) { return glm::vec3(color) / 255.0F; }

/// A buffer of vertices, with their layout.
class VertexBuffer : NonCopyable {
 public:
  struct Attribute {
    GLint components;
    GLenum type;
    std::size_t offset;
  };
  VertexBuffer(GLsizei stride, std::initializer_list<Attribute> attributes);
  ~VertexBuffer();

  void fill(std::span<const std::byte> bytes, GLenum usage);
  /// `shape` is GL_TRIANGLES or GL_TRIANGLE_FAN.
  void draw(GLenum shape, std::size_t first, std::size_t count, FrameStats& stats) const;
  /// Call it once at most.
  void index(std::span<const std::uint32_t> indices);
  void drawIndexed(const Submesh& part, std::size_t instances, FrameStats& stats) const;

 private:
  GLuint array_ = 0;
  GLuint buffer_ = 0;
  GLuint indices_ = 0;
};

class GlTexture : NonCopyable {
 public:
  GlTexture() { glGenTextures(1, &name_); }
  ~GlTexture();

  GLuint name() const { return name_; }
  void bind(int unit, GLenum target = GL_TEXTURE_2D) const { bindTexture(unit, target, name_, false); }
  void bindToChange(int unit, GLenum target = GL_TEXTURE_2D) const { bindTexture(unit, target, name_, true); }

 private:
  GLuint name_ = 0;
};

/// For the bound texture: linear, and clamped at its edges.
void filterWithoutMipmaps(GLenum target);

/// Depths to draw into, and then to compare with.
class DepthMap : public GlTexture {
 public:
  explicit DepthMap(const glm::ivec2& size);
  ~DepthMap() { glDeleteFramebuffers(1, &framebuffer_); }

  const glm::ivec2& size() const { return size_; }
  /// Draws into a square of it from now on, once that is cleared to a depth. `part` limits both, from its corner.
  void begin(const glm::ivec2& corner, int side, double depth, const std::optional<Rect>& part = {}) const;

 private:
  glm::ivec2 size_;
  GLuint framebuffer_ = 0;
};

/// A framebuffer to draw into.
class RenderTarget : NonCopyable {
 public:
  /// `samples` is 0 for no multisampling. With neither those nor depth, its colour is a texture.
  RenderTarget(const glm::ivec2& size, int samples, bool withDepthAndStencil);
  ~RenderTarget();

  GLuint name() const { return name_; }
  const glm::ivec2& size() const { return size_; }
  int samples() const { return samples_; }
  bool hasDepth() const { return hasDepth_; }
  const GlTexture& texture() const { return texture_; }
  std::int64_t bytes() const { return std::int64_t{size_.x} * size_.y * std::max(samples_, 1) * (hasDepth_ ? 12 : 4); }
  /// False where the device had no room for it.
  bool complete() const { return complete_; }

 private:
  glm::ivec2 size_;
  int samples_;
  bool hasDepth_;
  GlTexture texture_;
  GLuint name_ = 0;
  std::array<GLuint, 2> buffers_{};
  bool complete_ = false;
};

}  // namespace limen::renderer
