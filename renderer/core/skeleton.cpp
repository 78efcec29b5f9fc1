#include "renderer/core/skeleton.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limen::renderer {
namespace {

glm::dvec3 between(const glm::dvec3& from, const glm::dvec3& to, double share) { return glm::mix(from, to, share); }
glm::dquat between(const glm::dquat& from, const glm::dquat& to, double share) { return glm::slerp(from, to, share); }

template <class Value>
Value valueAt(const Skeleton::Keys<Value>& keys, double seconds) {
  const auto next = std::ranges::upper_bound(keys, seconds, {}, &std::pair<double, Value>::first);
  if (next == keys.begin()) return next->second;
  const auto& [then, value] = *std::prev(next);
  return next == keys.end() ? value : between(value, next->second, (seconds - then) / (next->first - then));
}

/// About a point: sideways and then up, so that a head stays level. It eases back as the viewer passes behind.
glm::dmat4 turnToward(const glm::dvec3& pivot, const glm::dvec3& viewer, double limit) {
  const glm::dvec3 way = viewer - pivot;
  const double aside = std::atan2(way.x, way.z);
  const double heed =
      limit >= glm::pi<double>() ? 1 : 1 - glm::smoothstep(std::max(limit, 2.4), glm::pi<double>(), std::abs(aside));
  const double up = std::atan2(way.y, std::hypot(way.x, way.z));
  glm::dmat4 turn =
      glm::rotate(glm::translate(glm::dmat4(1), pivot), std::clamp(aside, -limit, limit) * heed, {0, 1, 0});
  turn = glm::rotate(turn, std::clamp(up, -limit, limit) * heed, {-1, 0, 0});
  return glm::translate(turn, -pivot);
}

}  // namespace

std::vector<glm::dmat4> poseJoints(const AnimationState& acting, double seconds,
                                   const std::optional<glm::dvec3>& viewer) {
  const Skeleton& rig = *acting.rig;
  std::vector<glm::dmat4> poses(rig.joints.size());
  std::ranges::transform(rig.joints, poses.begin(), &Skeleton::Joint::rest);
  if (acting.clip != kNone) {
    const Skeleton::Clip& clip = rig.clips[acting.clip];
    const double moment = clip.seconds > 0 ? glm::mod(seconds * acting.speed, clip.seconds) : 0;
    for (const Skeleton::Track& track : clip.tracks) {
      poses[track.joint] =
          glm::scale(glm::mat4_cast(glm::normalize(valueAt(track.rotations, moment))), valueAt(track.scales, moment));
      poses[track.joint][3] = glm::dvec4(valueAt(track.positions, moment), 1);
    }
  }
  for (int joint = 0; joint < std::ssize(poses); ++joint) {
    if (const int parent = rig.joints[joint].parent; parent != kNone) poses[joint] = poses[parent] * poses[joint];
    if (joint == acting.watcher && viewer)
      poses[joint] = turnToward(poses[joint][3], *viewer, acting.limit) * poses[joint];
  }
  return poses;
}

void skin(const Skeleton& rig, std::span<const glm::dmat4> joints, std::span<Vertex> vertices) {
  std::vector<glm::mat4> bones(rig.bones.size());
  std::ranges::transform(rig.bones, bones.begin(),
                         [&](const Skeleton::Bone& bone) { return joints[bone.joint] * bone.offset; });
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    const Skeleton::SkinnedVertex& binding = rig.bindings[index];
    glm::mat4 pose(0);
    for (int place = 0; place < 4; ++place) pose += bones[binding.bones[place]] * binding.weights[place];
    vertices[index].position = pose * glm::vec4(binding.position, 1);
    const glm::vec3 normal = glm::mat3(pose) * binding.normal;
    if (glm::length(normal) > 0) vertices[index].normal = glm::normalize(normal);
  }
}

double strayOf(const AnimationState& acting, const Mesh& mesh) {
  constexpr int kMoments = 24;
  const Skeleton& rig = *acting.rig;
  Aabb all{mesh.low, mesh.high};
  for (int moment = 0; moment < kMoments && acting.clip != kNone; ++moment) {
    const auto joints =
        poseJoints({acting.rig, acting.clip}, rig.clips[acting.clip].seconds * moment / (kMoments - 0.999), {});
    for (const Skeleton::Bone& bone : rig.bones) {
      for (int corner = 0; corner < 8 && !bone.held.empty(); ++corner) {
        const glm::dvec3 point =
            glm::mix(bone.held.low, bone.held.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
        all.include(glm::dvec3(joints[bone.joint] * glm::dvec4(point, 1)));
      }
    }
  }
  const double size = glm::length(all.size());
  return glm::length(glm::max(mesh.low - all.low, all.high - mesh.high)) +
         (acting.watcher == kNone ? 0.05 : 0.5) * size;
}

}  // namespace limen::renderer
