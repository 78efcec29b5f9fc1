// A level made ready for another runtime: one world, plain triangles and convex colliders. Every target writes this.
#pragma once

#include <map>

#include "editor/engine/scene/render_conversion.h"
#include "editor/io/export/colliders.h"
#include "editor/io/export/export.h"

namespace limen::io {

/// A material as it is drawn.
struct ExportMaterial {
  std::string name;
  scene::SharedMaterial look;
  const Material* source = nullptr;  ///< null for a model's own, and for plain grey
};

/// Triangles of one material, in their thing's frame. Each `uv` is final.
struct Primitive {
  std::size_t finish = 0;
  std::vector<renderer::Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

/// Things that look alike share theirs.
using SharedPrimitives = std::shared_ptr<const std::vector<Primitive>>;

/// A space, an object, a portal or a light. A portal's skins are its frame.
struct ExportNode {
  std::string node;        ///< its harmless name
  glm::dmat4 pose{1};      ///< in its space; for a space, in the world
  SharedPrimitives skins;  ///< null where nothing of it is drawn
  std::vector<ColliderGroup> pieces;
};

struct ExportScene {
  Level level;
  std::string stem;  ///< a harmless name for its files
  std::vector<ExportMaterial> finishes;
  std::map<Ref, ExportNode> things;
  std::vector<Ref> order;  ///< each space, the spawn's first, followed by what it holds

  /// From a space to the world.
  const glm::dmat4& placeOf(const Id& space) const { return things.at({Kind::space, space}).pose; }
  glm::dmat4 worldPoseOf(const Ref& ref) const;
};

/// The level has a space at least. Fails only if the progress asks to stop.
Result<ExportScene> buildExportScene(const Level& level, const ExportRequest& request, const Progress& progress);

inline bool hasPictures(const renderer::Material& look) {
  return look.texture.image || look.normalMap.image || look.metallicRoughnessMap.image || look.emissionMap.image ||
         look.occlusionMap.image;
}

inline bool usesSecondUv(const renderer::Material& look) {
  return look.normalMap.usesSecondUv || look.metallicRoughnessMap.usesSecondUv || look.emissionMap.usesSecondUv ||
         look.occlusionMap.usesSecondUv;
}

}  // namespace limen::io
