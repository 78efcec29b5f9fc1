// A shader program built on shaders/mesh.glsl, and helpers for the passes that draw meshes.
#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

/// Per draw call. Their poses must fit in the uniform storage that OpenGL 3.3 and WebGL 2 guarantee.
inline constexpr std::size_t kMaxInstances = 64;

class MeshProgram : public ShaderProgram {
 public:
  MeshProgram(Files vertexFiles, Files fragmentFiles, const std::string& defines = {})
      : ShaderProgram(vertexFiles, fragmentFiles,
                      defines + "#define MAX_INSTANCES " + std::to_string(kMaxInstances) + '\n') {}

  /// The caller enables clip distance 0, for `firstPlane`; the other clip distances are switched here. Positions are
  /// sent relative to `origin`. The instances must differ only in their poses.
  void setInstances(std::span<const Instance* const> instances, const glm::dmat4& toClip, const glm::dvec3& origin,
                    const HalfSpace& firstPlane, std::span<const HalfSpace> clipPlanes) const {
    const glm::dmat4 fromOrigin = glm::translate(glm::dmat4(1), origin);
    std::array<glm::vec4, kMaxClipPlanes + 1> planes{glm::vec4(firstPlane * fromOrigin)};
    for (std::size_t index = 0; index < kMaxClipPlanes; ++index) {
      if (index < clipPlanes.size()) planes[index + 1] = clipPlanes[index] * fromOrigin;
      setClipDistance(static_cast<int>(index) + 1, index < clipPlanes.size());
    }
    setArray("clipPlanes", planes);
    set("toClip", glm::mat4(toClip * fromOrigin));
    set("origin", glm::vec4(origin, instances[0]->localUvs));
    set("instanceCount", static_cast<int>(instances.size()));
    std::vector<glm::mat3x4> poses(instances.size());
    std::ranges::transform(instances, poses.begin(), [&](const Instance* instance) {
      glm::dmat4 pose = instance->pose;
      pose[3] -= glm::dvec4(origin, 0);
      return glm::mat3x4(glm::transpose(glm::mat4(pose)));
    });
    setArray("poseRows", std::span(&poses[0][0], 3 * poses.size()));
  }
};

inline bool canInstanceTogether(const Instance& a, const Instance& b) {
  return a.mesh == b.mesh && a.materials == b.materials && a.localUvs == b.localUvs && !a.animation && !b.animation;
}

/// Calls `visit(material, run)` for the first `count` submeshes, merging neighbours that share a material.
template <class Visit>
void forEachMaterialRun(const Instance& instance, std::size_t count, const Visit& visit) {
  const std::vector<Submesh>& submeshes = instance.mesh->submeshes;
  for (std::size_t index = 0; index < count;) {
    Submesh run = submeshes[index];
    const Material& material = instance.materialOf(run);
    for (++index; index < count && &instance.materialOf(submeshes[index]) == &material; ++index) {
      run.count += submeshes[index].count;
    }
    visit(material, run);
  }
}

inline void disableClipPlanes() {
  for (std::size_t index = 0; index <= kMaxClipPlanes; ++index) setClipDistance(static_cast<int>(index), false);
}

}  // namespace limen::renderer
