// A program that starts with shaders/mesh.glsl, and what the passes over meshes share.
#pragma once

#include "renderer/gl.h"

namespace limen::render {

class MeshProgram : public Program {
 public:
  using Program::Program;

  /// Only what lies in `kept`, and in the slices of a mover, is drawn. GL's first clip distance must be on; the
  /// others are switched here.
  void place(const Instance& instance, const glm::dmat4& toClip, const HalfSpace& kept,
             std::span<const HalfSpace> slices) const {
    std::array<glm::vec4, kMaxSlices + 1> planes{glm::vec4(kept * instance.pose)};
    for (std::size_t index = 0; index < kMaxSlices; ++index) {
      if (index < slices.size()) planes[index + 1] = slices[index] * instance.pose;
      turn(GL_CLIP_DISTANCE1 + index, index < slices.size());
    }
    glUniform4fv(slices_, planes.size(), &planes[0].x);
    setUniform(toClip_, glm::mat4(toClip * instance.pose));
    if (picturePose_ < 0) return;
    setUniform(picturePose_, instance.carriesPictures ? glm::mat4(1) : glm::mat4(instance.pose));
  }

  void map(const Material& material) const { setUniform(mapping_, material.mapping); }

 private:
  GLint toClip_ = uniform("toClip");
  GLint slices_ = uniform("slices");
  GLint picturePose_ = uniform("picturePose");
  GLint mapping_ = uniform("mapping");
};

/// Calls `visit(material, run)` for the first so many parts, with neighbours of one material joined.
template <class Visit>
void forEachRun(const Instance& instance, std::size_t count, const Visit& visit) {
  const std::vector<Part>& parts = instance.mesh->parts;
  for (std::size_t index = 0; index < count;) {
    Part run = parts[index];
    const Material& material = instance.materialOf(run);
    for (++index; index < count && &instance.materialOf(parts[index]) == &material; ++index) {
      run.count += parts[index].count;
    }
    visit(material, run);
  }
}

inline void stopSlicing() {
  for (std::size_t index = 0; index <= kMaxSlices; ++index) glDisable(GL_CLIP_DISTANCE0 + index);
}

}  // namespace limen::render
