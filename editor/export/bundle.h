// A level made ready for another runtime: one world, plain triangles and convex colliders. Every target writes this.
#pragma once

#include <map>

#include "editor/export/colliders.h"
#include "editor/export/export.h"
#include "editor/scene/looks.h"

namespace limen::exports {

/// A material as it is drawn.
struct Finish {
  std::string name;
  Look look;
  const Material* source = nullptr;  ///< null for a model's own, and for plain grey
};

/// Triangles of one material, in their thing's frame. Each `uv` is final.
struct Skin {
  std::size_t finish = 0;
  std::vector<render::Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

/// Things that look alike share theirs.
using Skins = std::shared_ptr<const std::vector<Skin>>;

/// A space, an object, a portal or a light. A portal's skins are its frame.
struct Thing {
  std::string node;    ///< its harmless name
  glm::dmat4 pose{1};  ///< in its space; for a space, in the world
  Skins skins;         ///< null where nothing of it is drawn
  std::vector<Piece> pieces;
};

struct Bundle {
  Level level;
  std::string stem;  ///< a harmless name for its files
  std::vector<Finish> finishes;
  std::map<Ref, Thing> things;
  std::vector<Ref> order;  ///< each space, the spawn's first, followed by what it holds

  /// From a space to the world.
  const glm::dmat4& placeOf(const Id& space) const { return things.at({Kind::space, space}).pose; }
  glm::dmat4 worldPoseOf(const Ref& ref) const;
};

/// The level has a space at least. Fails only if the progress asks to stop.
Result<Bundle> makeBundle(const Level& level, const Request& request, const Progress& progress);

inline bool hasPictures(const render::Material& look) {
  return look.texture.image || look.normalMap.image || look.finishMap.image || look.emissionMap.image ||
         look.occlusionMap.image;
}

inline bool usesSecondUv(const render::Material& look) {
  return look.normalMap.usesSecondUv || look.finishMap.usesSecondUv || look.emissionMap.usesSecondUv ||
         look.occlusionMap.usesSecondUv;
}

}  // namespace limen::exports
