#include "renderer/core/skeleton.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limen::renderer {
namespace {

glm::dvec3 interpolate(const glm::dvec3& from, const glm::dvec3& to, double fraction) {
  return glm::mix(from, to, fraction);
}
glm::dquat interpolate(const glm::dquat& from, const glm::dquat& to, double fraction) {
  return glm::slerp(from, to, fraction);
}

template <class Value>
Value valueAt(const Skeleton::Keys<Value>& keys, double seconds) {
  const auto next = std::ranges::upper_bound(keys, seconds, {}, &std::pair<double, Value>::first);
  if (next == keys.begin()) return next->second;
  const auto& [time, value] = *std::prev(next);
  return next == keys.end() ? value : interpolate(value, next->second, (seconds - time) / (next->first - time));
}

/// Yaws and then pitches about a pivot, so that a head does not roll. It eases out as the viewer passes behind.
glm::dmat4 lookAtRotation(const glm::dvec3& pivot, const glm::dvec3& viewer, double maxAngle) {
  const glm::dvec3 toViewer = viewer - pivot;
  const double yaw = std::atan2(toViewer.x, toViewer.z);
  constexpr double kPi = glm::pi<double>();
  const double weight = maxAngle >= kPi ? 1 : 1 - glm::smoothstep(std::max(maxAngle, 2.4), kPi, std::abs(yaw));
  const double pitch = std::atan2(toViewer.y, std::hypot(toViewer.x, toViewer.z));
  glm::dmat4 rotation =
      glm::rotate(glm::translate(glm::dmat4(1), pivot), std::clamp(yaw, -maxAngle, maxAngle) * weight, {0, 1, 0});
  rotation = glm::rotate(rotation, std::clamp(pitch, -maxAngle, maxAngle) * weight, {-1, 0, 0});
  return glm::translate(rotation, -pivot);
}

}  // namespace

std::vector<glm::dmat4> poseJoints(const AnimationState& animation, double seconds,
                                   const std::optional<glm::dvec3>& viewer) {
  const Skeleton& skeleton = *animation.skeleton;
  std::vector<glm::dmat4> poses(skeleton.joints.size());
  std::ranges::transform(skeleton.joints, poses.begin(), &Skeleton::Joint::rest);
  if (animation.clip != kNone) {
    const Skeleton::Clip& clip = skeleton.clips[animation.clip];
    const double time = clip.seconds > 0 ? glm::mod(seconds * animation.speed, clip.seconds) : 0;
    for (const Skeleton::Track& track : clip.tracks) {
      poses[track.joint] =
          glm::scale(glm::mat4_cast(glm::normalize(valueAt(track.rotations, time))), valueAt(track.scales, time));
      poses[track.joint][3] = glm::dvec4(valueAt(track.positions, time), 1);
    }
  }
  for (int joint = 0; joint < std::ssize(poses); ++joint) {
    if (const int parent = skeleton.joints[joint].parent; parent != kNone) poses[joint] = poses[parent] * poses[joint];
    if (joint == animation.lookAtJoint && viewer)
      poses[joint] = lookAtRotation(poses[joint][3], *viewer, animation.maxAngle) * poses[joint];
  }
  return poses;
}

void skinVertices(const Skeleton& skeleton, std::span<const glm::dmat4> joints, std::span<Vertex> vertices) {
  std::vector<glm::mat4> bones(skeleton.bones.size());
  std::ranges::transform(skeleton.bones, bones.begin(),
                         [&](const Skeleton::Bone& bone) { return joints[bone.joint] * bone.inverseBind; });
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    const Skeleton::SkinnedVertex& source = skeleton.bindPose[index];
    glm::mat4 pose(0);
    for (int slot = 0; slot < 4; ++slot) pose += bones[source.bones[slot]] * source.weights[slot];
    vertices[index].position = pose * glm::vec4(source.position, 1);
    const glm::vec3 normal = glm::mat3(pose) * source.normal;
    if (glm::length(normal) > 0) vertices[index].normal = glm::normalize(normal);
  }
}

double boundsMarginOf(const AnimationState& animation, const Mesh& mesh) {
  constexpr int kSamples = 24;
  const Skeleton& skeleton = *animation.skeleton;
  Aabb total{mesh.min, mesh.max};
  for (int sample = 0; sample < kSamples && animation.clip != kNone; ++sample) {
    const auto joints = poseJoints({animation.skeleton, animation.clip},
                                   skeleton.clips[animation.clip].seconds * sample / (kSamples - 0.999), {});
    for (const Skeleton::Bone& bone : skeleton.bones) {
      for (int corner = 0; corner < 8 && !bone.bounds.empty(); ++corner) {
        const glm::dvec3 point =
            glm::mix(bone.bounds.min, bone.bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        total.include(glm::dvec3(joints[bone.joint] * glm::dvec4(point, 1)));
      }
    }
  }
  const double size = glm::length(total.size());
  return glm::length(glm::max(mesh.min - total.min, total.max - mesh.max)) +
         (animation.lookAtJoint == kNone ? 0.05 : 0.5) * size;
}

}  // namespace limen::renderer
