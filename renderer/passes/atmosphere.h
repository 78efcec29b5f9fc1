// The uniforms of what lies between the eye and a surface: fog, and the fade of a wrapping space into its sky.
#pragma once

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

/// Orthographic views are for measuring, so they have no fog.
inline bool hasFog(const Space& space, const View& view) {
  return space.fog.density > 0 && !view.camera.orthographic();
}

/// For shaders/fog.glsl, relative to `origin`.
void setFog(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin);
/// For shaders/sky.glsl.
void setSky(const ShaderProgram& program, const Space& space);
/// For shaders/wrap_fade.glsl, relative to `origin`. It sets the sky too.
void setWrapFade(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin);

}  // namespace limen::renderer
