#include "editor/ui/viewport/camera_controller.h"

#include "editor/engine/level/warp.h"

namespace limen::ui {

glm::dvec3 CameraController::pointUnder(const tools::ToolContext& scope, const glm::dvec2& pixel) const {
  const Ray ray = scope.rayAt(pixel);
  if (camera_.isOrthographic()) return ray.at(glm::dot(camera_.position() - ray.origin, ray.direction));
  const auto hit = scope.lookAt(pixel).hit;
  return hit ? transformPoint(glm::inverse(hit->passage.warp), hit->point) : ray.at(12 * camera_.scale());
}

void CameraController::begin(Motion motion, const tools::ToolContext& scope, const glm::dvec2& pixel) {
  motion_ = camera_.isOrthographic() ? Motion::pan : motion;
  held_ = pointUnder(scope, pixel);
}

void CameraController::turn(const tools::ToolContext& scope, const glm::dvec2& degrees) {
  if (motion_ == Motion::orbit) {
    camera_.orbit(scope.geometry, held_, degrees * 1.5);
  } else {
    camera_.turn(degrees);
  }
}

void CameraController::panTo(const tools::ToolContext& scope, const glm::dvec2& pixel) {
  const Ray ray = scope.rayAt(pixel);
  if (const auto distance = distanceTo(ray, Plane::through(held_, camera_.forward()))) {
    held_ = transformPoint(camera_.move(scope.geometry, held_ - ray.at(*distance)), held_);
  }
}

void CameraController::dolly(const tools::ToolContext& scope, const glm::dvec2& pixel, double notches) {
  if (motion_ == Motion::look) {
    speed_ = std::clamp(speed_ * std::pow(1.25, notches), 0.1, 500.0);
  } else if (camera_.isOrthographic()) {
    camera_.zoom(std::pow(0.8, notches), pointUnder(scope, pixel));
  } else {
    // Steps shrink near a surface, but never to nothing, so that the wheel also goes through walls.
    const double distance = glm::distance(camera_.position(), pointUnder(scope, pixel));
    const double step = std::clamp(distance * 0.15, 0.25 * camera_.scale(), 20 * camera_.scale());
    held_ = transformPoint(camera_.move(scope.geometry, scope.rayAt(pixel).direction * (step * notches)), held_);
  }
}

void CameraController::fly(const tools::ToolContext& scope, const glm::dvec3& direction, double seconds) {
  const glm::dmat3 axes = camera_.orientation();
  const glm::dvec3 velocity =
      camera_.isOrthographic()
          ? (axes[0] * direction.x + axes[1] * direction.z) * scope.lens.spread().y * 1.5
          : (axes[0] * direction.x + camera_.up() * direction.y - axes[2] * direction.z) * speed_ * camera_.scale();
  held_ = transformPoint(camera_.move(scope.geometry, velocity * seconds), held_);
}

}  // namespace limen::ui
