// The fade of a wrapping space's copies into its sky.
#pragma once

#include "renderer/core/scene.h"

namespace limen::renderer {

/// The fade ends on an ellipsoid around the viewer that lies inside the drawn cells, wherever the viewer is in its own
/// cell. So nothing appears or vanishes when the viewer passes into the next. shaders/wrap_fade.glsl applies it.
struct WrapFade {
  WrapFade() = default;
  WrapFade(const Space& space, const glm::dvec3& viewer);

  bool isActive() const { return toSphere != glm::dmat3(0); }
  /// From 0 to 1: how far what lies at this offset from the viewer has faded.
  double amountAt(const glm::dvec3& offset) const;
  /// Whether all of the box has faded.
  bool hides(const Aabb& box) const;

  glm::dvec3 centre{0};
  glm::dmat3 toSphere{0};  ///< takes the ellipsoid to the unit sphere; zero for no fade
};

}  // namespace limen::renderer
