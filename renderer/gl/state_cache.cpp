#include "renderer/gl/state_cache.h"

#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>

namespace limen::renderer {
namespace {

/// Keyed by GL call and by capability or texture unit. Thread-local, since a thread has one current context.
std::unordered_map<std::uint64_t, std::array<double, 4>>& cachedState() {
  static thread_local std::unordered_map<std::uint64_t, std::array<double, 4>> cached;
  return cached;
}

enum class Call : std::uint64_t {
  enable,
  colorMask,
  depthMask,
  depthFunc,
  stencilFunc,
  stencilMask,
  stencilOp,
  scissor,
  polygonOffset,
  cullFace,
  blendFunc,
  program,
  array,
  activeUnit,
  texture,
  sampler
};

template <class... Values>
bool updateCache(Call call, std::uint32_t key, Values... values) {
  const std::array<double, 4> wanted{static_cast<double>(values)...};
  const auto [cached, isNew] = cachedState().try_emplace(static_cast<std::uint64_t>(call) << 32 | key, wanted);
  return isNew || std::exchange(cached->second, wanted) != wanted;
}

void setStencilMask(GLuint bits) {
  if (updateCache(Call::stencilMask, 0, bits)) glStencilMask(bits);
}

void setActiveUnit(int unit) {
  if (updateCache(Call::activeUnit, 0, unit)) glActiveTexture(GL_TEXTURE0 + unit);
}

}  // namespace

void invalidateStateCache() { cachedState().clear(); }

void setEnabled(GLenum capability, bool on) {
  if (updateCache(Call::enable, capability, on)) (on ? glEnable : glDisable)(capability);
}

void setColorMask(bool on) {
  if (updateCache(Call::colorMask, 0, on)) glColorMask(on, on, on, on);
}

void setDepthMask(bool on) {
  if (updateCache(Call::depthMask, 0, on)) glDepthMask(on);
}

void setDepthFunc(GLenum function) {
  if (updateCache(Call::depthFunc, 0, function)) glDepthFunc(function);
}

void setStencilTest(int value, int invertMask) {
  if (updateCache(Call::stencilFunc, 0, value)) glStencilFunc(GL_EQUAL, value, 0xff);
  setStencilMask(invertMask);
  if (updateCache(Call::stencilOp, 0, invertMask != 0))
    glStencilOp(GL_KEEP, GL_KEEP, invertMask != 0 ? GL_INVERT : GL_KEEP);
}

void enableStencilWrites() { setStencilMask(0xff); }

void setScissor(const Rect& rect) {
  const auto& [origin, size] = rect;
  if (updateCache(Call::scissor, 0, origin.x, origin.y, size.x, size.y)) glScissor(origin.x, origin.y, size.x, size.y);
}

void setPolygonOffset(float slope, float units) {
  if (updateCache(Call::polygonOffset, 0, slope, units)) glPolygonOffset(slope, units);
}

void setCullFace(GLenum side) {
  if (updateCache(Call::cullFace, 0, side)) glCullFace(side);
}

void setBlendFunc(GLenum source, GLenum destination) {
  if (!updateCache(Call::blendFunc, 0, source, destination)) return;
  const bool blendsUnder = source == GL_ONE_MINUS_DST_ALPHA;
  glBlendFuncSeparate(source, destination, blendsUnder ? source : GL_ONE,
                      blendsUnder ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void useProgram(GLuint program) {
  if (updateCache(Call::program, 0, program)) glUseProgram(program);
}

void bindVertexArray(GLuint array) {
  if (updateCache(Call::array, 0, array)) glBindVertexArray(array);
}

void bindTexture(int unit, GLenum target, GLuint texture, bool forUpdate) {
  const bool changed = updateCache(Call::texture, unit, target, texture);
  if (changed || forUpdate) setActiveUnit(unit);
  if (changed) glBindTexture(target, texture);
}

void bindSampler(int unit, GLuint sampler) {
  if (updateCache(Call::sampler, unit, sampler)) glBindSampler(unit, sampler);
}

void resetState() {
  for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL}) {
    setEnabled(capability, false);
  }
  setEnabled(GL_MULTISAMPLE, true);
  setColorMask(true);
  setDepthMask(true);
  setDepthFunc(GL_LESS);
  setStencilTest(0, 0);
  enableStencilWrites();
  setCullFace(GL_BACK);
  bindVertexArray(0);
  setActiveUnit(0);
  useProgram(0);
}

}  // namespace limen::renderer
