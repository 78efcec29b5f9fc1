#include "renderer/planning/projection.h"

#include "renderer/core/clipping.h"

namespace limen::renderer {

Projection::Projection(const View& view, bool fullRange) : lens_(view.camera), fullRange_(fullRange) {
  // No sight line reaches the exit's plane sooner than the one through the picture's corner could.
  const double toExit = -signedDistance(view.frustum.front(), lens_.eye()) / glm::length(glm::dvec3(lens_.spread(), 1));
  near_ = std::max((fullRange ? 1e-5 : 0.02) * std::min(lens_.scale(), 64.0), toExit / 2);
  toClip_[0].x = 1 / lens_.spread().x;
  toClip_[1].y = 1 / lens_.spread().y;
  if (lens_.orthographic()) {
    toClip_[2].z = 1 / lens_.reach();
    toClip_[3] = {0, 0, 1, 1};
  } else {
    toClip_[2].w = -1;
    toClip_[3].z = near_;
  }
  toClip_ *= lens_.toEye();
}

glm::dmat4 Projection::toLiftedClip() const {
  glm::dmat4 lift(1);
  if (fullRange_ && !lens_.orthographic()) {
    lift[2].z += 0x1p-12;
  } else {
    lift[3].z = fullRange_ ? 0x1p-16 : 0x1p-15;
  }
  return lift * toClip_;
}

}  // namespace limen::renderer
