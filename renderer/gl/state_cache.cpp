#include "renderer/gl/state_cache.h"

#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>

namespace limen::renderer {
namespace {

/// By function, and by the feature or unit that it is for. A thread has one current context, and so one of these.
std::unordered_map<std::uint64_t, std::array<double, 4>>& knownState() {
  static thread_local std::unordered_map<std::uint64_t, std::array<double, 4>> known;
  return known;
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
bool changes(Call call, std::uint32_t which, Values... values) {
  const std::array<double, 4> wanted{static_cast<double>(values)...};
  const auto [known, isNew] = knownState().try_emplace(static_cast<std::uint64_t>(call) << 32 | which, wanted);
  return isNew || std::exchange(known->second, wanted) != wanted;
}

void maskStencil(GLuint bits) {
  if (changes(Call::stencilMask, 0, bits)) glStencilMask(bits);
}

void activate(int unit) {
  if (changes(Call::activeUnit, 0, unit)) glActiveTexture(GL_TEXTURE0 + unit);
}

}  // namespace

void forgetState() { knownState().clear(); }

void turn(GLenum feature, bool on) {
  if (changes(Call::enable, feature, on)) (on ? glEnable : glDisable)(feature);
}

void writeColor(bool on) {
  if (changes(Call::colorMask, 0, on)) glColorMask(on, on, on, on);
}

void writeDepth(bool on) {
  if (changes(Call::depthMask, 0, on)) glDepthMask(on);
}

void testDepth(GLenum test) {
  if (changes(Call::depthFunc, 0, test)) glDepthFunc(test);
}

void testStencil(int value, int inverted) {
  if (changes(Call::stencilFunc, 0, value)) glStencilFunc(GL_EQUAL, value, 0xff);
  maskStencil(inverted);
  if (changes(Call::stencilOp, 0, inverted != 0)) glStencilOp(GL_KEEP, GL_KEEP, inverted != 0 ? GL_INVERT : GL_KEEP);
}

void writeStencil() { maskStencil(0xff); }

void scissor(const Rect& rect) {
  const auto& [corner, size] = rect;
  if (changes(Call::scissor, 0, corner.x, corner.y, size.x, size.y)) glScissor(corner.x, corner.y, size.x, size.y);
}

void offsetPolygons(float slope, float units) {
  if (changes(Call::polygonOffset, 0, slope, units)) glPolygonOffset(slope, units);
}

void cullFaces(GLenum side) {
  if (changes(Call::cullFace, 0, side)) glCullFace(side);
}

void blendBy(GLenum source, GLenum destination) {
  if (!changes(Call::blendFunc, 0, source, destination)) return;
  const bool goesUnder = source == GL_ONE_MINUS_DST_ALPHA;
  glBlendFuncSeparate(source, destination, goesUnder ? source : GL_ONE, goesUnder ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void useProgram(GLuint program) {
  if (changes(Call::program, 0, program)) glUseProgram(program);
}

void bindArray(GLuint array) {
  if (changes(Call::array, 0, array)) glBindVertexArray(array);
}

void bindTexture(int unit, GLenum target, GLuint texture, bool toChange) {
  const bool isNews = changes(Call::texture, unit, target, texture);
  if (isNews || toChange) activate(unit);
  if (isNews) glBindTexture(target, texture);
}

void bindSampler(int unit, GLuint sampler) {
  if (changes(Call::sampler, unit, sampler)) glBindSampler(unit, sampler);
}

void resetState() {
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST,
                               GL_POLYGON_OFFSET_FILL}) {
    turn(feature, false);
  }
  turn(GL_MULTISAMPLE, true);
  writeColor(true);
  writeDepth(true);
  testDepth(GL_LESS);
  testStencil(0, 0);
  writeStencil();
  cullFaces(GL_BACK);
  bindArray(0);
  activate(0);
  useProgram(0);
}

}  // namespace limen::renderer
