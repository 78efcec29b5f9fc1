// The input of every exporter: a level as one world of plain triangles and colliders.
#pragma once

#include <map>

#include "editor/engine/scene/render_conversion.h"
#include "editor/io/export/changing_cuts.h"
#include "editor/io/export/colliders.h"
#include "editor/io/export/export.h"
#include "editor/io/export/lightmap_export.h"
#include "editor/io/export/space_layout.h"

namespace limen::io {

struct ExportMaterial {
  std::string name;
  scene::SharedMaterial shading;
  const Material* source = nullptr;  ///< null for a model's own material, and for the default grey
};

/// Triangles of one material, in their node's local coordinates, with the UV mapping applied.
struct Primitive {
  std::size_t material = 0;
  std::vector<renderer::Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::optional<int> lightmap;  ///< that its second UV set is for, in ExportScene::lightmaps
  /// For an animated model, whose vertices are then in its bind pose: the index of each in Skeleton::bindPose.
  std::vector<std::uint32_t> skinnedVertices;
};

/// Shared between nodes with equal meshes and materials.
using SharedPrimitives = std::shared_ptr<const std::vector<Primitive>>;

/// A space, an object, a portal or a light. A portal's primitives are its frame.
struct ExportNode {
  std::string name;             ///< a unique safeName()
  glm::dmat4 pose{1};           ///< in its space; for a space, in the world
  SharedPrimitives primitives;  ///< null if it has no visible mesh
  SharedColliders colliders = std::make_shared<const ColliderGroups>();
  std::vector<Solid> solids;  ///< of a changing cut, or of an object that it may cut
};

struct ExportScene {
  Level level;
  std::string stem;  ///< a safeName() for its files
  std::vector<ExportMaterial> materials;
  std::map<Ref, ExportNode> nodes;
  std::vector<Ref> order;  ///< each space, the spawn's first, followed by its entries
  std::vector<LightmapImage> lightmaps;
  bool isForGodot = false;       ///< it has the grid as a texture, skins, and the images of its effects
  ChangingCuts changingCuts;     ///< only for Godot. They have nodes too.
  std::set<Id> reshapedObjects;  ///< all that those may cut

  const std::string& title() const { return level.settings.name.empty() ? stem : level.settings.name; }
  const glm::dmat4& spaceToWorld(const Id& space) const { return nodes.at({Kind::space, space}).pose; }
  glm::dmat4 worldPoseOf(const Ref& ref) const;
};

/// The level must have a space. Fails only if `progress` cancels.
Result<ExportScene> buildExportScene(const Level& level, const ExportRequest& request, const Progress& progress,
                                     const SpaceOrigins& earlierOrigins = {});

inline bool usesTextures(const renderer::Material& shading) {
  return shading.texture.image || shading.normalMap.image || shading.metallicRoughnessMap.image ||
         shading.emissionMap.image || shading.occlusionMap.image;
}

inline bool usesSecondUv(const renderer::Material& shading) {
  return shading.normalMap.usesSecondUv || shading.metallicRoughnessMap.usesSecondUv ||
         shading.emissionMap.usesSecondUv || shading.occlusionMap.usesSecondUv;
}

}  // namespace limen::io
