#include "renderer/core/camera.h"

#include <cmath>

namespace limen::renderer {

ViewCamera::ViewCamera(const Camera& camera, const glm::ivec2& size)
    : size_(glm::max(size, 1)), orthographic_(camera.orthographic) {
  const double half = orthographic_ ? camera.height / 2 : std::tan(glm::radians(camera.fov) / 2);
  spread_ = {half * size_.x / size_.y, half};
  reach_ = camera.reach;
  place(camera.pose);
}

ViewCamera ViewCamera::through(const glm::dmat4& warp) const {
  glm::dmat4 pose(turn_);
  pose[3] = glm::dvec4(eye_, 1);
  ViewCamera beyond = *this;
  beyond.place(warp * pose);
  return beyond;
}

void ViewCamera::place(const glm::dmat4& pose) {
  const double growth = glm::length(glm::dvec3(pose[0]));
  scale_ *= growth;
  reach_ *= growth;
  if (orthographic_) spread_ *= growth;
  turn_ = glm::dmat3(pose) / growth;
  eye_ = pose[3];
  toEye_ = glm::dmat4(glm::transpose(turn_));
  toEye_[3] = glm::dvec4(-(eye_ * turn_), 1);
}

std::optional<glm::dvec2> ViewCamera::pixelOf(const glm::dvec3& point) const {
  const glm::dvec3 seen = (point - eye_) * turn_;
  if (orthographic_ ? seen.z > 1e-9 * scale_ : seen.z >= 0) return {};
  const glm::dvec2 share = glm::dvec2(seen.x, -seen.y) / (orthographic_ ? spread_ : spread_ * -seen.z);
  return (share + 1.0) * size_ / 2.0;
}

double ViewCamera::pixelSizeAt(const glm::dvec3& point) const {
  return 2 * spread_.y / size_.y * (orthographic_ ? 1 : std::abs(glm::dot(point - eye_, turn_[2])));
}

glm::dvec3 ViewCamera::sightTo(const glm::dvec3& point) const { return orthographic_ ? -turn_[2] : point - eye_; }

glm::dvec3 ViewCamera::inEyeFrame(const glm::dvec2& pixel) const {
  const glm::dvec2 offset = (pixel * 2.0 / size_ - 1.0) * spread_;
  return {offset.x, -offset.y, orthographic_ ? 0 : -1};
}

glm::dvec3 ViewCamera::originAt(const glm::dvec2& pixel) const {
  return orthographic_ ? eye_ + turn_ * inEyeFrame(pixel) : eye_;
}

glm::dvec3 ViewCamera::directionAt(const glm::dvec2& pixel) const {
  return orthographic_ ? -turn_[2] : turn_ * inEyeFrame(pixel);
}

HalfSpace ViewCamera::rightOf(const glm::dvec2& from, const glm::dvec2& to) const {
  const glm::dvec3 along = turn_ * (inEyeFrame(to) - inEyeFrame(from));
  const glm::dvec3 normal = glm::normalize(glm::cross(directionAt(from), along));
  return {normal, -glm::dot(normal, originAt(from))};
}

HalfSpace ViewCamera::ahead() const { return {-turn_[2], glm::dot(turn_[2], eye_)}; }

}  // namespace limen::renderer
