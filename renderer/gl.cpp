#include "renderer/gl.h"

#include <map>

namespace limen::render {
namespace {

std::string_view shaderText(std::string_view file) {
  static const std::map<std::string_view, std::string_view> files{
#include "shaders.inc"
  };
  return files.at(file);
}

}  // namespace

Program::Program(std::string_view vertexFile, std::string_view fragmentFile, std::string_view defines)
    : name_(glCreateProgram()) {
  std::array<char, 2048> log{};
  GLint worked = 0;
  for (const auto& [stage, file] : {std::pair{GL_VERTEX_SHADER, vertexFile}, {GL_FRAGMENT_SHADER, fragmentFile}}) {
    const std::string source =
        std::string("#version 330 core\n").append(defines).append("#line 1\n").append(shaderText(file));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &worked);
    if (!worked) {
      glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
      error_.append(file).append(": ").append(log.data());
    }
    glAttachShader(name_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(name_);
  glGetProgramiv(name_, GL_LINK_STATUS, &worked);
  if (!worked && error_.empty()) {
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    error_.append(vertexFile).append(": ").append(log.data());
  }
}

Vertices::Vertices(GLsizei stride, std::initializer_list<Attribute> attributes) {
  glGenVertexArrays(1, &array_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  GLuint location = 0;
  for (const Attribute& attribute : attributes) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(attribute.offset);
    glVertexAttribPointer(location++, attribute.components, attribute.type, GL_FALSE, stride, offset);
  }
}

Vertices::~Vertices() {
  glDeleteVertexArrays(1, &array_);
  glDeleteBuffers(1, &buffer_);
}

void Vertices::fill(std::span<const std::byte> bytes, GLenum usage) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), usage);
}

void Vertices::draw(GLenum shape, std::size_t first, std::size_t count, Stats& stats) const {
  if (count < 3) return;
  glBindVertexArray(array_);
  glDrawArrays(shape, static_cast<GLint>(first), static_cast<GLsizei>(count));
  ++stats.drawCalls;
  stats.triangles += static_cast<std::int64_t>(shape == GL_TRIANGLES ? count / 3 : count - 2);
}

Target::Target(const glm::ivec2& size, int samples, bool withDepthAndStencil) : size_(size), samples_(samples) {
  glGenFramebuffers(1, &name_);
  glGenRenderbuffers(buffers_.size(), buffers_.data());
  glBindFramebuffer(GL_FRAMEBUFFER, name_);
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
  if (withDepthAndStencil) attach(buffers_[1], GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  complete_ = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

Target::~Target() {
  glDeleteFramebuffers(1, &name_);
  glDeleteRenderbuffers(buffers_.size(), buffers_.data());
}

}  // namespace limen::render
