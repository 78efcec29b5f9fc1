// Builds renderer instances for objects and portal frames, sharing equal meshes and materials.
#pragma once

#include <map>
#include <unordered_map>

#include "editor/engine/geometry/geometry.h"
#include "editor/engine/scene/render_conversion.h"

namespace limen::scene {

class InstanceFactory {
 public:
  renderer::Instance instanceOf(const Geometry& geometry, const Object& object);
  renderer::Instance frameOf(const Level& level, const Portal& portal);

  void invalidateMaterial(const Id& material);

 private:
  struct SharedMesh {
    std::weak_ptr<const CsgResult> csg;
    std::weak_ptr<const renderer::Mesh> mesh;
  };

  const SharedMaterial& materialFor(const Level& level, const Id& material, bool isTwoSided = false);
  std::shared_ptr<const renderer::Mesh> meshFor(const Geometry& geometry, const Object& object, double maxEdge);

  std::map<std::pair<const CsgResult*, double>, SharedMesh> meshes_;
  std::map<std::pair<Id, bool>, SharedMaterial> materials_;
  std::size_t sizeAfterPrune_ = 0;
};

}  // namespace limen::scene
