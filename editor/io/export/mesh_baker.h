// Bakes what the renderer works out as it draws into plain triangles, and leaves out those that nobody can see.
#pragma once

#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/scene/level_scene.h"
#include "editor/io/export/export_scene.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {

class MeshBaker {
 public:
  /// It adds to the bundle's finishes. With `addsGrid`, what has no material gets the grid as a texture.
  MeshBaker(const Geometry& geometry, const PortalClearances& ways, ExportScene& bundle, bool addsGrid)
      : geometry_(geometry), ways_(ways), bundle_(bundle), addsGrid_(addsGrid), scene_(geometry) {}

  SharedPrimitives skinsOf(const Object& object, const std::vector<PortalClearance>& ways);
  SharedPrimitives frameOf(const Portal& portal);

 private:
  /// A mesh, the finish of each of its parts, and the matrices that go into its vertices.
  using Recipe = std::tuple<std::shared_ptr<const renderer::Mesh>, std::vector<std::size_t>, std::vector<double>>;

  std::size_t finishFor(const scene::SharedMaterial& look, const Id& material, const std::string& otherName);
  SharedPrimitives bake(const renderer::Instance& instance, const glm::dmat4& fit,
                        const std::vector<std::size_t>& finishes);
  std::vector<Polygon> unburied(const Object& object, std::vector<Polygon> surface);
  bool canBury(const Object& object);

  const Geometry& geometry_;
  const PortalClearances& ways_;
  ExportScene& bundle_;
  bool addsGrid_;
  scene::LevelScene scene_;
  UniqueNames names_;
  std::map<std::tuple<Id, bool, scene::SharedMaterial>, std::size_t> finishes_;
  std::map<Recipe, SharedPrimitives> baked_;
  std::unordered_map<Id, bool> buriers_;
  std::set<Id> changeable_ = changeableObjectsOf(geometry_.level());
};

}  // namespace limen::io
