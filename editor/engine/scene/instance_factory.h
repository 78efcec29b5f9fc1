// Makes a level's things into instances, and lets those that are alike share their meshes and materials.
#pragma once

#include <map>
#include <unordered_map>

#include "editor/engine/geometry/geometry.h"
#include "editor/engine/scene/render_conversion.h"

namespace limen::scene {

class InstanceFactory {
 public:
  renderer::Instance of(const Geometry& geometry, const Object& object);
  renderer::Instance frameOf(const Level& level, const Portal& portal);

  /// When it has changed.
  void forget(const Id& material);

 private:
  struct SharedMesh {
    std::weak_ptr<const CsgResult> form;
    std::weak_ptr<const renderer::Mesh> mesh;
  };

  const SharedMaterial& lookNamed(const Level& level, const Id& material, bool isTwoSided = false);
  renderer::Instance ofModel(const Level& level, const Object& object);
  std::shared_ptr<const renderer::Mesh> meshFor(const Geometry& geometry, const Object& object, double grain);

  std::map<std::pair<const CsgResult*, double>, SharedMesh> meshes_;
  std::map<std::pair<Id, bool>, SharedMaterial> looks_;
  std::size_t meshesAtSweep_ = 0;
};

}  // namespace limen::scene
