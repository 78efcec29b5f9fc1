// Owners of GL objects. Private to the renderer: epoxy cannot share a source file with Qt's GL headers.
#pragma once

#include <epoxy/gl.h>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "renderer/renderer.h"

namespace limen::render {

struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

class Program : Pinned {
 public:
  using Files = std::initializer_list<std::string_view>;
  /// A stage is its files from shaders/, one after another. `defines` are lines that go before both.
  Program(Files vertexFiles, Files fragmentFiles, std::string_view defines = {});
  ~Program() { glDeleteProgram(name_); }

  /// The compiler's complaint; empty if there is none.
  const std::string& error() const { return error_; }
  void use() const { glUseProgram(name_); }
  /// `name` is a literal: its address is remembered.
  GLint uniform(const char* name) const;

 private:
  GLuint name_ = 0;
  std::string error_;
  mutable std::unordered_map<const char*, GLint> uniforms_;
};

inline void setUniform(GLint place, const glm::vec2& value) { glUniform2fv(place, 1, &value.x); }
inline void setUniform(GLint place, const glm::vec3& value) { glUniform3fv(place, 1, &value.x); }
inline void setUniform(GLint place, const glm::vec4& value) { glUniform4fv(place, 1, &value.x); }
inline void setUniform(GLint place, const glm::mat3& value) { glUniformMatrix3fv(place, 1, GL_FALSE, &value[0].x); }
inline void setUniform(GLint place, const glm::mat4& value) { glUniformMatrix4fv(place, 1, GL_FALSE, &value[0].x); }

inline void turn(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

/// Whether any of what `draw` draws passes the depth test. It waits for the GPU.
bool drawsAnything(const std::function<void()>& draw);

inline glm::vec3 toUnit(const Rgb& color) { return glm::vec3(color) / 255.0F; }

/// A buffer of vertices, with their layout.
class Vertices : Pinned {
 public:
  struct Attribute {
    GLint components;
    GLenum type;
    std::size_t offset;
  };
  Vertices(GLsizei stride, std::initializer_list<Attribute> attributes);
  ~Vertices();

  void fill(std::span<const std::byte> bytes, GLenum usage);
  /// `shape` is GL_TRIANGLES or GL_TRIANGLE_FAN.
  void draw(GLenum shape, std::size_t first, std::size_t count, Stats& stats) const;
  /// Call it once at most.
  void index(std::span<const std::uint32_t> indices);
  void drawIndexed(const Part& part, Stats& stats) const;

 private:
  GLuint array_ = 0;
  GLuint buffer_ = 0;
  GLuint indices_ = 0;
};

class TextureName : Pinned {
 public:
  TextureName() { glGenTextures(1, &name_); }
  ~TextureName() { glDeleteTextures(1, &name_); }

  GLuint name() const { return name_; }
  /// It leaves that unit active.
  void bind(int unit, GLenum target = GL_TEXTURE_2D) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, name_);
  }

 private:
  GLuint name_ = 0;
};

/// For the bound texture: linear, and clamped at its edges.
void filterWithoutMipmaps(GLenum target);

/// Depths to draw into, and then to compare with.
class DepthMap : public TextureName {
 public:
  explicit DepthMap(const glm::ivec2& size);
  ~DepthMap() { glDeleteFramebuffers(1, &framebuffer_); }

  const glm::ivec2& size() const { return size_; }
  /// Clears a square of it to a depth, and draws there from now on.
  void begin(const glm::ivec2& corner, int side, double depth) const;

 private:
  glm::ivec2 size_;
  GLuint framebuffer_ = 0;
};

/// A framebuffer to draw into.
class Target : Pinned {
 public:
  /// `samples` is 0 for no multisampling.
  Target(const glm::ivec2& size, int samples, bool withDepthAndStencil);
  ~Target();

  GLuint name() const { return name_; }
  const glm::ivec2& size() const { return size_; }
  int samples() const { return samples_; }
  /// False where the device had no room for it.
  bool complete() const { return complete_; }

 private:
  glm::ivec2 size_;
  int samples_;
  GLuint name_ = 0;
  std::array<GLuint, 2> buffers_{};
  bool complete_ = false;
};

}  // namespace limen::render
