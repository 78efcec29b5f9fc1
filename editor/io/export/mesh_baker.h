// Bakes renderer instances into plain triangles with final UVs, and drops faces that lie inside other objects.
#pragma once

#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/scene/level_scene.h"
#include "editor/io/export/export_scene.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {

class MeshBaker {
 public:
  /// Adds to the scene's materials. `light` may be null.
  MeshBaker(const Geometry& geometry, const PortalClearances& clearances, ExportScene& scene, scene::SharedBake light)
      : geometry_(geometry), clearances_(clearances), scene_(scene), light_(std::move(light)), levelScene_(geometry) {}

  SharedPrimitives primitivesOf(const Object& object, const std::vector<PortalClearance>& clearances);
  SharedPrimitives frameOf(const Portal& portal);

 private:
  /// A mesh, the material of each submesh, and the matrices that are baked into its vertices.
  using BakeKey = std::tuple<std::shared_ptr<const renderer::Mesh>, std::vector<std::size_t>, std::vector<double>>;

  std::size_t materialIndexFor(const scene::SharedMaterial& shading, const Id& material,
                               const std::string& fallbackName);
  SharedPrimitives bake(const renderer::Instance& instance, const glm::dmat4& toObject,
                        const std::vector<std::size_t>& materials, std::optional<int> lightmap);
  /// In the model's own coordinates and bind pose.
  SharedPrimitives skinnedPrimitivesOf(const Model& model, const std::vector<std::size_t>& materials) const;
  /// Gives the instance's mesh the UVs of its lightmap, if it has one, and returns that one's index.
  std::optional<int> addLightmapUvs(const Ref& ref, renderer::Instance& instance) const;
  std::vector<Polygon> withoutOccludedFaces(const Object& object, std::vector<Polygon> surface);
  bool isOccluder(const Object& object);

  const Geometry& geometry_;
  const PortalClearances& clearances_;
  ExportScene& scene_;
  scene::SharedBake light_;
  scene::LevelScene levelScene_;
  UniqueNames names_;
  std::map<std::tuple<Id, bool, scene::SharedMaterial>, std::size_t> materialIndices_;
  std::map<BakeKey, SharedPrimitives> baked_;
  std::unordered_map<Id, bool> occluders_;
  std::set<Id> changeable_ = changeableObjectsOf(geometry_.level());
};

}  // namespace limen::io
