#include "renderer/gl/gl_objects.h"

#include <cstring>
#include <map>
#include <utility>

namespace limen::renderer {
namespace {

thread_local std::string shaderErrors;

std::string_view shaderText(std::string_view file) {
  static const std::map<std::string_view, std::string_view> files{
#include "shaders.inc"
  };
  return files.at(file);
}

}  // namespace

ShaderProgram::ShaderProgram(Files vertexFiles, Files fragmentFiles, std::string_view defines)
    : id_(glCreateProgram()) {
  std::array<char, 2048> log{};
  GLint succeeded = 0;
  std::string error;
  for (const auto& [stage, files] : {std::pair{GL_VERTEX_SHADER, vertexFiles}, {GL_FRAGMENT_SHADER, fragmentFiles}}) {
    std::string source = shaderPreamble(stage).append(defines);
    for (const std::string_view file : files) source.append("#line 1\n").append(shaderText(file));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
    if (!succeeded) {
      glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
      error.append(*std::rbegin(files)).append(": ").append(log.data());
    }
    glAttachShader(id_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(id_);
  glGetProgramiv(id_, GL_LINK_STATUS, &succeeded);
  if (!succeeded && error.empty()) {
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    error.append(*std::rbegin(vertexFiles)).append(": ").append(log.data());
  }
  isLinked_ = succeeded != 0;
  shaderErrors += error;
}

std::string ShaderProgram::takeErrors() { return std::exchange(shaderErrors, {}); }

ShaderProgram::~ShaderProgram() {
  glDeleteProgram(id_);
  invalidateStateCache();
}

GLint ShaderProgram::locationIfChanged(const char* name, std::span<const std::byte> value) const {
  Uniform*& uniform = byAddress_[name];
  if (!uniform) {
    uniform = &uniforms_[name];
    uniform->location = glGetUniformLocation(id_, name);
  }
  if (uniform->location < 0 || value.empty() || std::ranges::equal(value, uniform->value)) return -1;
  uniform->value.assign(value.begin(), value.end());
  return uniform->location;
}

void CellOffsetBuffer::setOffsets(std::span<const glm::dvec3> offsets) {
  if (std::ranges::equal(offsets, offsets_)) return;
  offsets_.assign(offsets.begin(), offsets.end());
  if (isTrivial()) return;
  const std::vector<glm::vec3> floats(offsets.begin(), offsets.end());
  glBindBuffer(GL_ARRAY_BUFFER, id_);
  glBufferData(GL_ARRAY_BUFFER, std::span(floats).size_bytes(), floats.data(), GL_STREAM_DRAW);
}

VertexBuffer::VertexBuffer(GLsizei stride, std::initializer_list<Attribute> attributes) {
  glGenVertexArrays(1, &vertexArray_);
  glGenBuffers(1, &buffer_);
  bindVertexArray(vertexArray_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  GLuint location = 0;
  for (const Attribute& attribute : attributes) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(attribute.offset);
    glVertexAttribPointer(location++, attribute.components, attribute.type, GL_FALSE, stride, offset);
  }
}

VertexBuffer::~VertexBuffer() {
  glDeleteVertexArrays(1, &vertexArray_);
  glDeleteBuffers(1, &buffer_);
  glDeleteBuffers(1, &indices_);
  invalidateStateCache();
}

void VertexBuffer::setData(std::span<const std::byte> bytes, GLenum usage) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), usage);
}

void VertexBuffer::draw(GLenum primitive, std::size_t first, std::size_t count, FrameStats& stats) const {
  if (count < 3) return;
  bindVertexArray(vertexArray_);
  glDrawArrays(primitive, static_cast<GLint>(first), static_cast<GLsizei>(count));
  ++stats.drawCalls;
  stats.triangles += static_cast<std::int64_t>(primitive == GL_TRIANGLES ? count / 3 : count - 2);
}

void VertexBuffer::setIndices(std::span<const std::uint32_t> indices) {
  bindVertexArray(vertexArray_);
  glGenBuffers(1, &indices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size_bytes(), indices.data(), GL_STATIC_DRAW);
}

void VertexBuffer::drawIndexed(const Submesh& submesh, std::size_t instances, const CellOffsetBuffer& cells,
                               FrameStats& stats) const {
  constexpr GLuint kCell = CellOffsetBuffer::kLocation;
  bindVertexArray(vertexArray_);
  if (!cells.isTrivial()) {
    glBindBuffer(GL_ARRAY_BUFFER, cells.id());
    glVertexAttribPointer(kCell, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(kCell, instances);
    glEnableVertexAttribArray(kCell);
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
  const auto* offset = reinterpret_cast<const void*>(submesh.first * sizeof(std::uint32_t));
  glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(submesh.count), GL_UNSIGNED_INT, offset,
                          static_cast<GLsizei>(instances * cells.count()));
  if (!cells.isTrivial()) {
    glDisableVertexAttribArray(kCell);
    glVertexAttrib3f(kCell, 0, 0, 0);  // an array leaves it undefined
  }
  ++stats.drawCalls;
  stats.triangles += static_cast<std::int64_t>(instances * cells.count() * submesh.count / 3);
}

GlTexture::~GlTexture() {
  glDeleteTextures(1, &id_);
  invalidateStateCache();
}

void setLinearClampSampling(GLenum target) {
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) glTexParameteri(target, filter, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(target, wrap, GL_CLAMP_TO_EDGE);
}

void setNearestSampling(GLenum target) {
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(target, filter, GL_NEAREST);
}

void DataTexture::upload(int unit, std::span<const std::byte> bytes, GLint format) {
  if (bytes.size() <= bytes_.size() && std::memcmp(bytes.data(), bytes_.data(), bytes.size()) == 0) return;
  const bool isFloat = format == GL_RGBA32F;
  const std::size_t rowBytes = kWidth * (isFloat ? sizeof(glm::vec4) : sizeof(std::uint32_t));
  const std::size_t rows = (bytes.size() + rowBytes - 1) / rowBytes;
  bytes_.assign(bytes.begin(), bytes.end());
  bytes_.resize(rows * rowBytes);
  bindForUpdate(unit);
  glTexImage2D(GL_TEXTURE_2D, 0, format, kWidth, static_cast<GLsizei>(rows), 0, isFloat ? GL_RGBA : GL_RED_INTEGER,
               isFloat ? GL_FLOAT : GL_UNSIGNED_INT, bytes_.data());
  setNearestSampling(GL_TEXTURE_2D);
}

DepthMap::DepthMap(const glm::ivec2& size) : size_(size) {
  bindForUpdate(0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size.x, size.y, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
  setLinearClampSampling(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  bindTexture(0, GL_TEXTURE_2D, 0, false);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, id(), 0);
  const GLenum none = GL_NONE;
  glDrawBuffers(1, &none);
  glReadBuffer(GL_NONE);
}

void DepthMap::begin(const glm::ivec2& origin, int tileSize, const std::optional<Rect>& area) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(origin.x, origin.y, tileSize, tileSize);
  setScissor(area ? Rect{origin + area->origin, area->size} : Rect{origin, glm::ivec2(tileSize)});
}

void DepthMap::clear(float depth) { glClearBufferfv(GL_DEPTH, 0, &depth); }

RenderTarget::RenderTarget(const glm::ivec2& size, int samples, bool hasDepth)
    : size_(size), samples_(samples), hasDepth_(hasDepth) {
  glGenFramebuffers(1, &id_);
  glGenRenderbuffers(buffers_.size(), buffers_.data());
  glBindFramebuffer(GL_FRAMEBUFFER, id_);
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  if (samples > 0 || hasDepth) {
    attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
  } else {
    texture_.bindForUpdate(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    setLinearClampSampling(GL_TEXTURE_2D);
    bindTexture(0, GL_TEXTURE_2D, 0, false);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
  }
  if (hasDepth) attach(buffers_[1], GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  isComplete_ = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

RenderTarget::~RenderTarget() {
  glDeleteFramebuffers(1, &id_);
  glDeleteRenderbuffers(buffers_.size(), buffers_.data());
}

}  // namespace limen::renderer
