// Setters for GL state that skip redundant calls.
#pragma once

#include <glm/glm.hpp>

#include "renderer/gl/gl_api.h"

namespace limen::renderer {

/// In GL window coordinates, from the bottom left.
struct Rect {
  glm::ivec2 origin{0};
  glm::ivec2 size{0};
};

/// Call it after other code has used the context, or after deleting an object, whose id may be reused.
void invalidateStateCache();

void setEnabled(GLenum capability, bool on);
/// These two do nothing on a device without the feature.
void setClipDistance(int index, bool on);
void setDepthClamp(bool on);
void setColorMask(bool on);
void setDepthMask(bool on);
void setDepthFunc(GLenum function);
/// Passes where the stencil equals `value`, and inverts the bits of `invertMask` there.
void setStencilTest(int value, int invertMask);
/// For clearing, which depends only on the write mask.
void enableStencilWrites();
void setScissor(const Rect& rect);
void setPolygonOffset(float slope, float units);
void setCullFace(GLenum side);
/// In a mirror, front faces are clockwise.
void setMirrored(bool isMirrored);
/// Alpha uses the premultiplied "over" operator, or "under" if `source` is GL_ONE_MINUS_DST_ALPHA.
void setBlendFunc(GLenum source, GLenum destination = GL_ONE_MINUS_SRC_ALPHA);
void useProgram(GLuint program);
void bindVertexArray(GLuint array);
/// With `forUpdate`, the unit is left active.
void bindTexture(int unit, GLenum target, GLuint texture, bool forUpdate);
void bindSampler(int unit, GLuint sampler);

/// Restores the defaults of the state that the renderer or other users of the context, such as QPainter, change.
void resetState();

}  // namespace limen::renderer
