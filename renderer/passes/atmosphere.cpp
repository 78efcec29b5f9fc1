#include "renderer/passes/atmosphere.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "renderer/core/clipping.h"

namespace limen::renderer {
namespace {

bool wrapsUpward(const Space& space) {
  return glm::dot(glm::abs(space.up), space.lattice.size + glm::abs(space.lattice.shear)) > 1e-6;
}

}  // namespace

void setFog(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin) {
  const HalfSpace& start = view.frustum.front();
  // Where the space wraps upward, height fog keeps to the viewer's height, or it would jump at a crossing.
  const double base = space.fog.baseHeight + (wrapsUpward(space) ? glm::dot(space.up, view.wrapFade.centre) : 0);
  program.set("fog", glm::vec4(toFloatRgb(space.fog.color), hasFog(space, view) ? space.fog.density : 0));
  program.set("fogStart", glm::vec4(glm::dvec3(start), signedDistance(start, origin)));
  program.set("fogHeightPlane",
              glm::vec4(glm::dvec4(space.up, glm::dot(space.up, origin) - base) * space.fog.heightFalloff));
}

void setSky(const ShaderProgram& program, const Space& space) {
  const glm::vec3 sky = toFloatRgb(space.sky);
  const float brightness = std::max({sky.r, sky.g, sky.b});
  const glm::vec3 haze = glm::vec3(1.04, 1.03, 1) * std::min(brightness * 1.05F + 0.02F, 0.96F);
  program.set("skyZenith", sky * glm::mix(glm::vec3(1), sky / std::max(brightness, 0.01F), 0.55F) * 0.97F);
  program.set("skyHorizon", glm::mix(sky, haze, 0.7F));
  // It is darker below the horizon, as ground would be, unless the space goes on downward for ever.
  program.set("skyNadir", glm::mix(sky, haze, 0.55F) * (wrapsUpward(space) ? 1 : 0.66F));
  program.set("skyUp", glm::vec3(space.up));
  program.set("skySun", glm::vec3(space.sun.direction));
  program.set("skySunColor", glm::convertLinearToSRGB(space.sun.radiance) * std::sqrt(brightness));
}

void setWrapFade(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin) {
  const WrapFade& fade = view.wrapFade;
  const glm::dmat4 toSphere = glm::translate(glm::dmat4(fade.toSphere), origin - fade.centre);
  program.set("toFadeSphere", glm::mat3x4(glm::transpose(glm::mat4(toSphere))));
  if (fade.isActive()) setSky(program, space);
}

}  // namespace limen::renderer
