#include "editor/engine/level/warp.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace limen::inline level {
namespace {

glm::dvec2 cosineAndSine(double degrees) {
  const double quarters = std::round(degrees / 90);
  const double remainder = glm::radians(degrees - quarters * 90);
  const glm::dvec2 reduced(std::cos(remainder), std::sin(remainder));
  switch (static_cast<int>(std::fmod(quarters, 4) + 4) % 4) {
    case 1: return {-reduced.y, reduced.x};
    case 2: return -reduced;
    case 3: return {reduced.y, -reduced.x};
    default: return reduced;
  }
}

}  // namespace

glm::dmat3 rotationMatrix(const glm::dvec3& degrees) {
  const glm::dvec2 x = cosineAndSine(degrees.x);
  const glm::dvec2 y = cosineAndSine(degrees.y);
  const glm::dvec2 z = cosineAndSine(degrees.z);
  return glm::dmat3(y[0], 0, -y[1], 0, 1, 0, y[1], 0, y[0]) * glm::dmat3(1, 0, 0, 0, x[0], x[1], 0, -x[1], x[0]) *
         glm::dmat3(z[0], z[1], 0, -z[1], z[0], 0, 0, 0, 1);
}

glm::dvec3 eulerAnglesOf(const glm::dmat3& rotation) {
  const double horizontal = std::hypot(rotation[2].x, rotation[2].z);
  glm::dvec3 radians(std::atan2(-rotation[2].y, horizontal), 0, 0);
  if (horizontal > 1e-8) {
    radians.y = std::atan2(rotation[2].x, rotation[2].z);
    radians.z = std::atan2(rotation[0].y, rotation[1].y);
  } else {
    // Gimbal lock: facing straight up or down, Y and Z rotate about the same axis.
    radians.y = std::atan2(-rotation[0].z, rotation[0].x);
  }
  glm::dvec3 degrees = glm::degrees(radians);
  for (int axis = 0; axis < 3; ++axis) degrees[axis] += degrees[axis] < -180 + 1e-9 ? 360 : 0;
  return degrees;
}

glm::dmat4 poseOf(const glm::dvec3& position, const glm::dvec3& degrees) {
  glm::dmat4 pose(rotationMatrix(degrees));
  pose[3] = glm::dvec4(position, 1);
  return pose;
}

glm::dmat4 translation(const glm::dvec3& offset) { return glm::translate(glm::dmat4(1), offset); }

glm::dmat4 motionOfCopy(const glm::dmat4& motion, const glm::dvec3& offset) {
  return offset == glm::dvec3(0) ? motion : translation(offset) * motion * translation(-offset);
}

glm::dmat3 rotationFromVector(const glm::dvec3& vector) {
  const double angle = glm::length(vector);
  return angle > 0 ? glm::mat3_cast(glm::angleAxis(angle, vector / angle)) : glm::dmat3(1);
}

glm::dvec3 rotationVectorOf(const glm::dmat3& rotation) {
  const glm::dquat turn = glm::quat_cast(rotation);
  const glm::dvec3 axis = glm::dvec3(turn.x, turn.y, turn.z) * std::copysign(1.0, turn.w);
  const double sine = glm::length(axis);
  return sine > 0 ? axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : axis;
}

glm::dvec3 frontOf(const Portal& portal) { return rotationMatrix(portal.rotation)[2]; }

glm::dmat4 warpOf(const Portal& entrance, const Portal& exit) {
  const double k = warpScale(entrance, exit);
  const double across = entrance.isMirror && entrance.id == exit.id ? k : -k;
  const glm::dmat3 linear = rotationMatrix(exit.rotation) * glm::dmat3(across, 0, 0, 0, k, 0, 0, 0, -k) *
                            glm::transpose(rotationMatrix(entrance.rotation));
  glm::dmat4 warp(linear);
  warp[3] = glm::dvec4(exit.position - linear * entrance.position, 1);
  return warp;
}

}  // namespace limen::inline level
