#include "renderer/gl/state_cache.h"

#include <array>
#include <cstdint>
#include <map>
#include <utility>

namespace limen::renderer {
namespace {

/// By GL function, and by capability or texture unit. Thread-local, since a thread has one current context.
thread_local std::map<std::pair<std::uintptr_t, GLuint>, std::array<double, 4>> cachedArguments;

/// Returns whether the arguments are new. `function` is Emscripten's function or epoxy's pointer to one, and is
/// identified by its address.
template <class Function, class... Arguments>
bool updateCache(Function& function, GLuint key, Arguments... arguments) {
  const std::array<double, 4> wanted{static_cast<double>(arguments)...};
  const auto [cached, isNew] = cachedArguments.try_emplace({reinterpret_cast<std::uintptr_t>(&function), key}, wanted);
  return isNew || std::exchange(cached->second, wanted) != wanted;
}

template <class Function, class... Arguments>
void callIfChanged(Function& function, Arguments... arguments) {
  if (updateCache(function, 0, arguments...)) function(arguments...);
}

}  // namespace

void invalidateStateCache() { cachedArguments.clear(); }

void setEnabled(GLenum capability, bool on) {
  if (updateCache(glEnable, capability, on)) (on ? glEnable : glDisable)(capability);
}

void setClipDistance(int index, bool on) {
  if (glFeatures().clipDistances) setEnabled(kClipDistance0 + index, on);
}

void setDepthClamp(bool on) {
  if (glFeatures().depthClamp) setEnabled(kDepthClamp, on);
}

void setColorMask(bool on) { callIfChanged(glColorMask, on, on, on, on); }

void setDepthMask(bool on) { callIfChanged(glDepthMask, on); }

void setDepthFunc(GLenum function) { callIfChanged(glDepthFunc, function); }

void setStencilTest(int value, int invertMask) {
  callIfChanged(glStencilFunc, GL_EQUAL, value, 0xff);
  callIfChanged(glStencilMask, invertMask);
  callIfChanged(glStencilOp, GL_KEEP, GL_KEEP, invertMask != 0 ? GL_INVERT : GL_KEEP);
}

void enableStencilWrites() { callIfChanged(glStencilMask, 0xff); }

void setScissor(const Rect& rect) { callIfChanged(glScissor, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y); }

void setPolygonOffset(float slope, float units) { callIfChanged(glPolygonOffset, slope, units); }

void setCullFace(GLenum side) { callIfChanged(glCullFace, side); }

void setMirrored(bool isMirrored) { callIfChanged(glFrontFace, isMirrored ? GL_CW : GL_CCW); }

void setBlendFunc(GLenum source, GLenum destination) {
  const bool blendsUnder = source == GL_ONE_MINUS_DST_ALPHA;
  callIfChanged(glBlendFuncSeparate, source, destination, blendsUnder ? source : GL_ONE,
                blendsUnder ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void useProgram(GLuint program) { callIfChanged(glUseProgram, program); }

void bindVertexArray(GLuint array) { callIfChanged(glBindVertexArray, array); }

void bindTexture(int unit, GLenum target, GLuint texture, bool forUpdate) {
  const bool changed = updateCache(glBindTexture, unit, target, texture);
  if (changed || forUpdate) callIfChanged(glActiveTexture, GL_TEXTURE0 + unit);
  if (changed) glBindTexture(target, texture);
}

void bindSampler(int unit, GLuint sampler) {
  if (updateCache(glBindSampler, unit, sampler)) glBindSampler(unit, sampler);
}

void resetState() {
  for (const GLenum capability :
       {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL}) {
    setEnabled(capability, false);
  }
  setDepthClamp(false);
#ifdef GL_MULTISAMPLE  // It is always on in WebGL.
  setEnabled(GL_MULTISAMPLE, true);
#endif
  setColorMask(true);
  setDepthMask(true);
  setDepthFunc(GL_LESS);
  setStencilTest(0, 0);
  enableStencilWrites();
  setCullFace(GL_BACK);
  setMirrored(false);
  bindVertexArray(0);
  callIfChanged(glActiveTexture, GL_TEXTURE0);
  useProgram(0);
}

}  // namespace limen::renderer
