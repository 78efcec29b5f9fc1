#include "renderer/planning/projection.h"

#include "renderer/core/clipping.h"

namespace limen::renderer {

Projection::Projection(const View& view, bool zeroToOneDepth) : camera_(view.camera), zeroToOneDepth_(zeroToOneDepth) {
  // A lower bound on the depth of the exit's plane, from the length of the ray through the image's corner.
  const double toExit =
      -signedDistance(view.frustum.front(), camera_.eye()) / glm::length(glm::dvec3(camera_.halfExtent(), 1));
  near_ = std::max((zeroToOneDepth ? 1e-5 : 0.02) * std::min(camera_.scale(), 64.0), toExit / 2);
  toClip_[0].x = 1 / camera_.halfExtent().x;
  toClip_[1].y = 1 / camera_.halfExtent().y;
  if (camera_.orthographic()) {
    toClip_[2].z = 1 / camera_.farDistance();
    toClip_[3] = {0, 0, 1, 1};
  } else {
    toClip_[2].w = -1;
    toClip_[3].z = near_;
  }
  toClip_ *= camera_.viewMatrix();
}

glm::dmat4 Projection::toBiasedClip() const {
  glm::dmat4 bias(1);
  if (zeroToOneDepth_ && !camera_.orthographic()) {
    bias[2].z += 0x1p-12;
  } else {
    bias[3].z = zeroToOneDepth_ ? 0x1p-16 : 0x1p-15;
  }
  return bias * toClip_;
}

}  // namespace limen::renderer
