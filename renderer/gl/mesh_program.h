// A program that starts with shaders/mesh.glsl, and what the passes over meshes share.
#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

/// Of one draw call. Their poses must fit in the uniforms that OpenGL 3.3 promises.
inline constexpr std::size_t kMaxInstances = 64;

class MeshProgram : public ShaderProgram {
 public:
  MeshProgram(Files vertexFiles, Files fragmentFiles, const std::string& defines = {})
      : ShaderProgram(vertexFiles, fragmentFiles,
                      defines + "#define MOST_INSTANCES " + std::to_string(kMaxInstances) + '\n') {}

  /// Only what lies in `kept`, and in the slices of a mover, is drawn. GL's first clip distance must be on; the
  /// others are switched here. The GPU counts from `anchor`. The instances agree in all but their poses.
  void place(std::span<const Instance* const> instances, const glm::dmat4& toClip, const glm::dvec3& anchor,
             const HalfSpace& kept, std::span<const HalfSpace> slices) const {
    const glm::dmat4 fromAnchor = glm::translate(glm::dmat4(1), anchor);
    std::array<glm::vec4, kMaxSlices + 1> planes{glm::vec4(kept * fromAnchor)};
    for (std::size_t index = 0; index < kMaxSlices; ++index) {
      if (index < slices.size()) planes[index + 1] = slices[index] * fromAnchor;
      turn(GL_CLIP_DISTANCE1 + index, index < slices.size());
    }
    setAll("slices", planes);
    set("toClip", glm::mat4(toClip * fromAnchor));
    set("anchor", glm::vec4(anchor, instances[0]->carriesPictures));
    std::vector<glm::mat3x4> poses(instances.size());
    std::ranges::transform(instances, poses.begin(), [&](const Instance* instance) {
      glm::dmat4 pose = instance->pose;
      pose[3] -= glm::dvec4(anchor, 0);
      return glm::mat3x4(glm::transpose(glm::mat4(pose)));
    });
    setAll("poses", poses);
  }
};

/// Whether one draw call can serve both.
inline bool areAlike(const Instance& one, const Instance& other) {
  return one.mesh == other.mesh && one.materials == other.materials && one.carriesPictures == other.carriesPictures &&
         !one.animation && !other.animation;
}

/// Calls `visit(material, run)` for the first so many parts, with neighbours of one material joined.
template <class Visit>
void forEachRun(const Instance& instance, std::size_t count, const Visit& visit) {
  const std::vector<Submesh>& parts = instance.mesh->submeshes;
  for (std::size_t index = 0; index < count;) {
    Submesh run = parts[index];
    const Material& material = instance.materialOf(run);
    for (++index; index < count && &instance.materialOf(parts[index]) == &material; ++index) {
      run.count += parts[index].count;
    }
    visit(material, run);
  }
}

inline void stopSlicing() {
  for (std::size_t index = 0; index <= kMaxSlices; ++index) turn(GL_CLIP_DISTANCE0 + index, false);
}

}  // namespace limen::renderer
