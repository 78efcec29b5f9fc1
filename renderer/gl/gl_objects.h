// RAII wrappers of GL objects. Private to the renderer: epoxy cannot share a source file with Qt's GL headers.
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
  /// Each stage is the concatenation of its files from shaders/, preceded by `defines`.
  ShaderProgram(Files vertexFiles, Files fragmentFiles, std::string_view defines = {});
  ~ShaderProgram();

  /// The logs of the programs that have failed to compile or link on this thread since the last call.
  static std::string takeErrors();

  bool isLinked() const { return isLinked_; }
  void use() const { useProgram(id_); }

  /// Skips unchanged and absent uniforms. The program must be in use. `name` must be a literal: its address is cached.
  template <class Value>
  void set(const char* name, const Value& value) const {
    setArray(name, std::span(&value, 1));
  }
  template <class Values>
  void setArray(const char* name, const Values& values) const {
    const std::span items(values);
    if (const GLint location = locationIfChanged(name, std::as_bytes(items)); location >= 0)
      upload(location, static_cast<GLsizei>(items.size()), items.data());
  }

 private:
  struct Uniform {
    GLint location = -1;
    std::vector<std::byte> value;
  };
  GLint locationIfChanged(const char* name, std::span<const std::byte> value) const;

  static void upload(GLint at, GLsizei count, const int* items) { glUniform1iv(at, count, items); }
  static void upload(GLint at, GLsizei count, const glm::ivec2* items) { glUniform2iv(at, count, &items->x); }
  static void upload(GLint at, GLsizei count, const glm::ivec4* items) { glUniform4iv(at, count, &items->x); }
  static void upload(GLint at, GLsizei count, const float* items) { glUniform1fv(at, count, items); }
  static void upload(GLint at, GLsizei count, const glm::vec2* items) { glUniform2fv(at, count, &items->x); }
  static void upload(GLint at, GLsizei count, const glm::vec3* items) { glUniform3fv(at, count, &items->x); }
  static void upload(GLint at, GLsizei count, const glm::vec4* items) { glUniform4fv(at, count, &items->x); }
  static void upload(GLint at, GLsizei count, const glm::mat3* items) {
    glUniformMatrix3fv(at, count, GL_FALSE, &(*items)[0].x);
  }
  static void upload(GLint at, GLsizei count, const glm::mat4* items) {
    glUniformMatrix4fv(at, count, GL_FALSE, &(*items)[0].x);
  }
  static void upload(GLint at, GLsizei count, const glm::mat3x4* items) {
    glUniformMatrix3x4fv(at, count, GL_FALSE, &(*items)[0].x);
  }

  GLuint id_ = 0;
  bool isLinked_ = false;
  mutable std::unordered_map<const char*, Uniform*> byAddress_;
  mutable std::unordered_map<std::string_view, Uniform> uniforms_;
};

inline glm::vec3 toFloatRgb(const Rgb& color) { return glm::vec3(color) / 255.0F; }

/// The offsets of the cells in which a draw call repeats its instances: an instanced attribute of shaders/mesh.glsl.
class CellOffsetBuffer : NonCopyable {
 public:
  static constexpr GLuint kLocation = 7;

  CellOffsetBuffer() { glGenBuffers(1, &id_); }
  ~CellOffsetBuffer() { glDeleteBuffers(1, &id_); }

  /// Does nothing if they are the same as last time.
  void setOffsets(std::span<const glm::dvec3> offsets);
  std::size_t count() const { return offsets_.size(); }
  /// Whether the only offset is zero, which is also the value of the attribute while it is off.
  bool isTrivial() const { return offsets_.size() == 1 && offsets_[0] == glm::dvec3(0); }
  GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  std::vector<glm::dvec3> offsets_;
};

/// A vertex array object with its buffers.
class VertexBuffer : NonCopyable {
 public:
  struct Attribute {
    GLint components;
    GLenum type;
    std::size_t offset;
  };
  VertexBuffer(GLsizei stride, std::initializer_list<Attribute> attributes);
  ~VertexBuffer();

  void setData(std::span<const std::byte> bytes, GLenum usage);
  /// `primitive` is GL_TRIANGLES or GL_TRIANGLE_FAN.
  void draw(GLenum primitive, std::size_t first, std::size_t count, FrameStats& stats) const;
  /// Call it at most once.
  void setIndices(std::span<const std::uint32_t> indices);
  void drawIndexed(const Submesh& submesh, std::size_t instances, const CellOffsetBuffer& cells,
                   FrameStats& stats) const;

 private:
  GLuint vertexArray_ = 0;
  GLuint buffer_ = 0;
  GLuint indices_ = 0;
};

/// A triangle fan from −1 to 1 in X and Y.
struct UnitQuad : VertexBuffer {
  UnitQuad() : VertexBuffer(sizeof(glm::vec3), {{3, GL_FLOAT, 0}}) {
    const std::array<glm::vec3, 4> vertices{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
    setData(std::as_bytes(std::span(vertices)), GL_STATIC_DRAW);
  }
};

class GlTexture : NonCopyable {
 public:
  GlTexture() { glGenTextures(1, &id_); }
  ~GlTexture();

  GLuint id() const { return id_; }
  void bind(int unit, GLenum target = GL_TEXTURE_2D) const { bindTexture(unit, target, id_, false); }
  void bindForUpdate(int unit, GLenum target = GL_TEXTURE_2D) const { bindTexture(unit, target, id_, true); }

 private:
  GLuint id_ = 0;
};

/// These apply to the bound texture.
void setLinearClampSampling(GLenum target);
void setNearestSampling(GLenum target);

/// An array for shaders to read with texelFetch, in rows of kWidth. OpenGL 3.3 and WebGL 2 have no storage buffers.
class DataTexture : public GlTexture {
 public:
  static constexpr int kWidth = 2048;

  /// Each does nothing if the data is the same as last time.
  void setData(int unit, std::span<const glm::vec4> items) { upload(unit, std::as_bytes(items), GL_RGBA32F); }
  void setData(int unit, std::span<const std::uint32_t> items) { upload(unit, std::as_bytes(items), GL_R32UI); }

 private:
  void upload(int unit, std::span<const std::byte> bytes, GLint format);

  std::vector<std::byte> bytes_;  // padded to whole rows
};

/// A depth texture with its framebuffer, for shadow mapping.
class DepthMap : public GlTexture {
 public:
  explicit DepthMap(const glm::ivec2& size);
  ~DepthMap() { glDeleteFramebuffers(1, &framebuffer_); }

  const glm::ivec2& size() const { return size_; }
  /// Makes a square tile the viewport. `area`, relative to the tile, scissors later clears and draws.
  void begin(const glm::ivec2& origin, int tileSize, const std::optional<Rect>& area = {}) const;
  static void clear(float depth);

 private:
  glm::ivec2 size_;
  GLuint framebuffer_ = 0;
};

class RenderTarget : NonCopyable {
 public:
  /// `samples` is 0 for no MSAA. Depth comes with a stencil. The colour is a texture only without MSAA and depth.
  RenderTarget(const glm::ivec2& size, int samples, bool hasDepth);
  ~RenderTarget();

  GLuint id() const { return id_; }
  const glm::ivec2& size() const { return size_; }
  int samples() const { return samples_; }
  bool hasDepth() const { return hasDepth_; }
  const GlTexture& texture() const { return texture_; }
  std::int64_t bytes() const { return std::int64_t{size_.x} * size_.y * std::max(samples_, 1) * (hasDepth_ ? 12 : 4); }
  /// False if the device could not allocate it.
  bool isComplete() const { return isComplete_; }

 private:
  glm::ivec2 size_;
  int samples_;
  bool hasDepth_;
  GlTexture texture_;
  GLuint id_ = 0;
  std::array<GLuint, 2> buffers_{};
  bool isComplete_ = false;
};

}  // namespace limen::renderer
