// The projection matrix of a view.
#pragma once

#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// Reversed-Z with an infinite far plane: depth is 1 at the near plane and 0 at infinity. Each view has its own depth
/// range, in its space's units, so chains of scaling portals cannot overflow it. Nearer points are clamped to depth 1,
/// or clipped on a device that cannot clamp. The player's capsule keeps the eye further than that from any wall.
class Projection {
 public:
  /// `zeroToOneDepth` says that glClipControl is in use. Without it, GL maps this depth range into 0.5 to 1.
  Projection(const View& view, bool zeroToOneDepth);

  const glm::dmat4& toClip() const { return toClip_; }
  /// Biases depth toward the eye by more than the rounding error. glPolygonOffset's units are unsuitable: they grow
  /// with a triangle's nearest depth, so a triangle that passes the eye would cover everything.
  glm::dmat4 toBiasedClip() const;
  /// `distance` is measured along the view axis.
  double depthAt(double distance) const {
    return camera_.orthographic() ? 1 - distance / camera_.farDistance() : near_ / distance;
  }
  glm::dvec2 toNdc(const glm::dvec2& pixel) const { return (pixel * 2.0 / camera_.size() - 1.0) * glm::dvec2(1, -1); }

 private:
  const ViewCamera& camera_;
  bool zeroToOneDepth_;
  double near_;
  glm::dmat4 toClip_{0};
};

}  // namespace limen::renderer
