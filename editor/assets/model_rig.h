// Takes a model's nodes, bones and clips from Assimp.
#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "renderer/rig.h"

namespace limen {

inline glm::dmat4 fromAssimp(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }
inline glm::dvec3 fromAssimp(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

class RigBuilder {
 public:
  /// `uprighting` goes before the root node.
  RigBuilder(const aiScene& scene, const glm::dmat4& uprighting);

  /// Binds the vertices of a mesh that a node holds. They follow those of the last.
  void add(const aiMesh& mesh, const aiNode& node);
  std::shared_ptr<const render::Rig> finish() { return std::make_shared<const render::Rig>(std::move(rig_)); }

 private:
  void addClip(const aiAnimation& animation);

  render::Rig rig_;
  std::map<const aiNode*, int> joints_;
  std::map<std::string, int> jointsByName_;
};

}  // namespace limen
