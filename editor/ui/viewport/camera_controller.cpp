#include "editor/ui/viewport/camera_controller.h"

#include "editor/engine/level/warp.h"

namespace limen::ui {

glm::dvec3 CameraController::pointUnder(const tools::ToolContext& context, const glm::dvec2& pixel) const {
  const Ray ray = context.rayAt(pixel);
  if (camera_.isOrthographic()) return ray.at(glm::dot(camera_.position() - ray.origin, ray.direction));
  const auto hit = context.raycastAt(pixel).hit;
  return hit ? transformPoint(glm::inverse(hit->path.warp), hit->point) : ray.at(12 * camera_.scale());
}

void CameraController::begin(Mode mode, const tools::ToolContext& context, const glm::dvec2& pixel) {
  mode_ = camera_.isOrthographic() ? Mode::pan : mode;
  anchor_ = pointUnder(context, pixel);
}

void CameraController::rotate(const tools::ToolContext& context, const glm::dvec2& degrees) {
  if (mode_ == Mode::orbit) {
    camera_.orbit(context.geometry, anchor_, degrees * 1.5);
  } else {
    camera_.rotate(degrees);
  }
}

void CameraController::panTo(const tools::ToolContext& context, const glm::dvec2& pixel) {
  const Ray ray = context.rayAt(pixel);
  if (const auto distance = distanceTo(ray, Plane::through(anchor_, camera_.forward()))) {
    anchor_ = transformPoint(camera_.move(context.geometry, anchor_ - ray.at(*distance)), anchor_);
  }
}

void CameraController::dolly(const tools::ToolContext& context, const glm::dvec2& pixel, double notches) {
  if (mode_ == Mode::look) {
    speed_ = std::clamp(speed_ * std::pow(1.25, notches), 0.1, 500.0);
  } else if (camera_.isOrthographic()) {
    camera_.zoom(std::pow(0.8, notches), pointUnder(context, pixel));
  } else {
    // Steps shrink near a surface but have a minimum, so that the wheel can still pass through walls.
    const double distance = glm::distance(camera_.position(), pointUnder(context, pixel));
    const double step = std::clamp(distance * 0.15, 0.25 * camera_.scale(), 20 * camera_.scale());
    anchor_ =
        transformPoint(camera_.move(context.geometry, context.rayAt(pixel).direction * (step * notches)), anchor_);
  }
}

void CameraController::fly(const tools::ToolContext& context, const glm::dvec3& direction, double seconds) {
  const glm::dmat3 axes = camera_.orientation();
  const glm::dvec3 velocity =
      camera_.isOrthographic()
          ? (axes[0] * direction.x + axes[1] * direction.z) * context.camera.halfExtent().y * 1.5
          : (axes[0] * direction.x + camera_.up() * direction.y - axes[2] * direction.z) * speed_ * camera_.scale();
  anchor_ = transformPoint(camera_.move(context.geometry, velocity * seconds), anchor_);
}

}  // namespace limen::ui
