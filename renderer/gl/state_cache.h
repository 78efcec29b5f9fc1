// GL's switches and bindings. Each is set only where that changes it.
#pragma once

#include <epoxy/gl.h>

#include <glm/glm.hpp>

namespace limen::renderer {

/// In GL's own pixels, from the bottom left.
struct Rect {
  glm::ivec2 corner{0};
  glm::ivec2 size{0};
};

/// For when someone else may have used the context, or an object has been deleted and its name may come again.
void forgetState();

void turn(GLenum feature, bool on);
void writeColor(bool on);
void writeDepth(bool on);
void testDepth(GLenum test);
/// Passes where the stencil has a value, and inverts these bits of it there.
void testStencil(int value, int inverted);
/// For a clear, which heeds the mask alone.
void writeStencil();
void scissor(const Rect& rect);
void offsetPolygons(float slope, float units);
void cullFaces(GLenum side);
/// Opacity adds up as premultiplied colours do, unless what is drawn goes under what is there.
void blendBy(GLenum source, GLenum destination = GL_ONE_MINUS_SRC_ALPHA);
void useProgram(GLuint program);
void bindArray(GLuint array);
/// With `toChange`, that unit is left active.
void bindTexture(int unit, GLenum target, GLuint texture, bool toChange);
void bindSampler(int unit, GLuint sampler);

/// Puts back what drawing changes, and what whoever else uses the context, such as a QPainter, may have changed.
void resetState();

}  // namespace limen::renderer
