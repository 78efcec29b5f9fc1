#include "renderer/core/camera.h"

#include <cmath>

namespace limen::renderer {

ViewCamera::ViewCamera(const Camera& camera, const glm::ivec2& size)
    : size_(glm::max(size, 1)), orthographic_(camera.orthographic) {
  const double halfHeight = orthographic_ ? camera.height / 2 : std::tan(glm::radians(camera.fov) / 2);
  halfExtent_ = {halfHeight * size_.x / size_.y, halfHeight};
  farDistance_ = camera.farDistance;
  setPose(camera.pose);
}

ViewCamera ViewCamera::warped(const glm::dmat4& warp) const {
  glm::dmat4 pose(rotation_);
  pose[3] = glm::dvec4(eye_, 1);
  ViewCamera result = *this;
  result.setPose(warp * pose);
  return result;
}

void ViewCamera::setPose(const glm::dmat4& pose) {
  const double factor = glm::length(glm::dvec3(pose[0]));
  scale_ *= factor;
  farDistance_ *= factor;
  if (orthographic_) halfExtent_ *= factor;
  rotation_ = glm::dmat3(pose) / factor;
  isMirrored_ = glm::determinant(rotation_) < 0;
  eye_ = pose[3];
  viewMatrix_ = glm::dmat4(glm::transpose(rotation_));
  viewMatrix_[3] = glm::dvec4(-(eye_ * rotation_), 1);
}

std::optional<glm::dvec2> ViewCamera::pixelOf(const glm::dvec3& point) const {
  const glm::dvec3 local = (point - eye_) * rotation_;
  if (orthographic_ ? local.z > 1e-9 * scale_ : local.z >= 0) return {};
  const glm::dvec2 ndc = glm::dvec2(local.x, -local.y) / (orthographic_ ? halfExtent_ : halfExtent_ * -local.z);
  return (ndc + 1.0) * size_ / 2.0;
}

double ViewCamera::pixelSizeAt(const glm::dvec3& point) const {
  return 2 * halfExtent_.y / size_.y * (orthographic_ ? 1 : std::abs(glm::dot(point - eye_, rotation_[2])));
}

glm::dvec3 ViewCamera::directionTo(const glm::dvec3& point) const {
  return orthographic_ ? -rotation_[2] : point - eye_;
}

glm::dvec3 ViewCamera::unproject(const glm::dvec2& pixel) const {
  const glm::dvec2 offset = (pixel * 2.0 / size_ - 1.0) * halfExtent_;
  return {offset.x, -offset.y, orthographic_ ? 0 : -1};
}

glm::dvec3 ViewCamera::rayOrigin(const glm::dvec2& pixel) const {
  return orthographic_ ? eye_ + rotation_ * unproject(pixel) : eye_;
}

glm::dvec3 ViewCamera::rayDirection(const glm::dvec2& pixel) const {
  return orthographic_ ? -rotation_[2] : rotation_ * unproject(pixel);
}

HalfSpace ViewCamera::sidePlane(const glm::dvec2& from, const glm::dvec2& to) const {
  const glm::dvec3 edge = rotation_ * (unproject(to) - unproject(from));
  const glm::dvec3 normal = glm::normalize(glm::cross(rayDirection(from), isMirrored_ ? -edge : edge));
  return {normal, -glm::dot(normal, rayOrigin(from))};
}

HalfSpace ViewCamera::eyePlane() const { return {-rotation_[2], glm::dot(rotation_[2], eye_)}; }

}  // namespace limen::renderer
