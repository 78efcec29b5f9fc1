// Owners of GL objects. Private to the renderer: epoxy cannot share a source file with Qt's GL headers.
#pragma once

#include <epoxy/gl.h>

#include <span>
#include <string>
#include <string_view>

#include "renderer/renderer.h"

namespace limen::render {

struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

class Program : Pinned {
 public:
  /// The files are named as in shaders/. `defines` are lines that go before both.
  Program(std::string_view vertexFile, std::string_view fragmentFile, std::string_view defines = {});
  ~Program() { glDeleteProgram(name_); }

  /// The compiler's complaint; empty if there is none.
  const std::string& error() const { return error_; }
  void use() const { glUseProgram(name_); }
  GLint uniform(const char* name) const { return glGetUniformLocation(name_, name); }

 private:
  GLuint name_ = 0;
  std::string error_;
};

inline void setUniform(GLint place, const glm::vec2& value) { glUniform2fv(place, 1, &value.x); }
inline void setUniform(GLint place, const glm::vec3& value) { glUniform3fv(place, 1, &value.x); }
inline void setUniform(GLint place, const glm::vec4& value) { glUniform4fv(place, 1, &value.x); }
inline void setUniform(GLint place, const glm::mat3& value) { glUniformMatrix3fv(place, 1, GL_FALSE, &value[0].x); }
inline void setUniform(GLint place, const glm::mat4& value) { glUniformMatrix4fv(place, 1, GL_FALSE, &value[0].x); }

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

 private:
  GLuint array_ = 0;
  GLuint buffer_ = 0;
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
