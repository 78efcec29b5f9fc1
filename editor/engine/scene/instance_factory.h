// Builds renderer instances for objects and portal frames, sharing equal meshes and materials.
#pragma once

#include <map>
#include <unordered_map>

#include "editor/engine/geometry/face_styles.h"
#include "editor/engine/geometry/geometry.h"
#include "editor/engine/scene/render_conversion.h"

namespace limen::scene {

class InstanceFactory {
 public:
  renderer::Instance instanceOf(const Geometry& geometry, const Object& object);
  /// The model or the icon that the editor shows for an entity, if its type has one.
  std::optional<renderer::Instance> markerOf(const Geometry& geometry, const Entity& entity);
  renderer::Instance frameOf(const Level& level, const Portal& portal);

  void invalidateMaterial(const Id& material);

 private:
  struct SharedMesh {
    std::weak_ptr<const CsgResult> csg;
    std::weak_ptr<const renderer::Mesh> mesh;
  };

  const SharedMaterial& materialFor(const Level& level, const Id& material, bool isTwoSided = false);
  std::shared_ptr<const renderer::Mesh> meshFor(const Geometry& geometry, const Object& object, double maxEdge,
                                                const FaceStyler* styler = nullptr);

  std::map<std::tuple<const CsgResult*, double, std::string>, SharedMesh> meshes_;  // the text stands for the styles
  std::map<std::pair<Id, bool>, SharedMaterial> materials_;
  std::size_t sizeAfterPrune_ = 0;
};

}  // namespace limen::scene
