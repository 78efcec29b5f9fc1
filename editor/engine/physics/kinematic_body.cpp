#include "editor/engine/physics/kinematic_body.h"

#include "editor/engine/level/warp.h"

namespace limen::physics {

glm::dmat4 KinematicBody::poseAt(double alpha) const {
  if (!motion || alpha >= 1) return pose;
  const glm::dvec3 centre = restBounds.empty() ? glm::dvec3(pose[3]) : transformPoint(pose, restBounds.centre());
  const glm::dmat4 undo = glm::inverse(*motion);
  return translation(glm::mix(transformPoint(undo, centre), centre, alpha)) *
         glm::dmat4(rotationFromVector(rotationVectorOf(glm::dmat3(undo)) * (1 - alpha))) * translation(-centre) * pose;
}

double KinematicBody::maxStepIn(const Aabb& box) const {
  double longest = 0;
  for (int corner = 0; corner < 8 && motion && !box.empty(); ++corner) {
    const glm::dvec3 point = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
    longest = std::max(longest, glm::distance(transformPoint(*motion, point), point));
  }
  return longest;
}

Aabb KinematicBody::sweptBounds() const {
  Aabb bounds = transformed(restBounds, pose);
  if (motion) bounds.include(transformed(restBounds, *motion * pose));
  return bounds;
}

std::optional<Crush> findClosingPair(const std::vector<SurfaceContact>& contacts) {
  // Surfaces at a right angle can crush too, through a wedge.
  constexpr double kMinOpposition = 0.01;
  constexpr double kMinClosing = 1e-9;
  std::optional<Crush> pair;
  double bestScore = 0;
  for (const SurfaceContact& pushing : contacts) {
    for (const SurfaceContact& resisting : contacts) {
      const double closing = glm::dot(pushing.normal, transformPoint(pushing.motion - resisting.motion, pushing.point));
      const double score = closing * std::max(kMinOpposition, -glm::dot(pushing.normal, resisting.normal));
      if (closing < kMinClosing || score <= bestScore) continue;
      bestScore = score;
      pair = {pushing.body, resisting.body};
    }
  }
  if (pair) std::erase(*pair, nullptr);
  return pair;
}

}  // namespace limen::physics
