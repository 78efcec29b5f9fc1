// A level's baked light, as plain data. editor/bake/ computes it, and finds what an edit makes stale.
#pragma once

#include <set>

#include "editor/engine/level/level.h"
#include "editor/engine/scene/lightmap_layout.h"
#include "renderer/core/scene.h"

namespace limen::scene {

/// See renderer::kDetailTileSize.
struct DetailTile {
  glm::ivec2 cell{0};
  std::array<renderer::PackedLight, std::size_t{renderer::kDetailTileSize} * renderer::kDetailTileSize> texels{};
};

/// The light along a few fixed paths. A later bake traces them again, to find out whether an edit has reached here.
using LightFingerprint = std::array<float, 8>;

/// Of an object, or of a portal's frame.
struct BakedObject {
  std::shared_ptr<const LightmapLayout> layout;  ///< null if it has `cube` instead of a lightmap
  std::vector<renderer::PackedLight> texels;
  std::vector<DetailTile> detailTiles;
  renderer::AmbientCube cube{};
  LightFingerprint fingerprint{};
};

struct BakedSpace {
  renderer::ProbeGrid probes;
  std::map<renderer::ProbeGrid::Key, LightFingerprint> fingerprints;
};

/// What a bake saw of one entry.
struct BakeInput {
  std::uint64_t hash = 0;
  Id space;
  renderer::Aabb bounds;
  double reach = 0;  ///< how far beyond its bounds a change to it shows

  bool operator==(const BakeInput&) const = default;
};

struct PackedLightmaps {
  std::shared_ptr<const renderer::LightmapAtlas> atlas;  ///< null if no object has a lightmap
  std::map<Ref, std::shared_ptr<const renderer::StaticLight>> objects;
};

struct Bake {
  std::map<Ref, std::shared_ptr<const BakedObject>> objects;
  std::map<Id, BakedSpace> spaces;
  std::set<Id> portals;            ///< those that light was traced through
  std::set<Id> changeableObjects;  ///< lit by the probes
  std::map<Ref, BakeInput> inputs;
  /// Derived by packLightmaps(). It may have more objects than `objects`.
  std::shared_ptr<const PackedLightmaps> packed;
};
using SharedBake = std::shared_ptr<const Bake>;

/// Sets `bake.packed`.
void packLightmaps(Bake& bake);

/// Returns the X, Y and page of each rectangle. Each must fit on a page.
std::vector<glm::ivec3> packRectangles(const std::vector<glm::ivec2>& sizes, const glm::ivec2& pageSize);

/// Gives instances their baked light.
class BakeBinder {
 public:
  const SharedBake& bake() const { return bake_; }
  /// Returns the objects and portals whose instances must be made again.
  Changes setBake(SharedBake bake);
  void bind(const Ref& owner, renderer::Instance& instance);

 private:
  struct MappedMesh {
    std::shared_ptr<const renderer::Mesh> original;
    std::weak_ptr<const LightmapLayout> layout;
    std::shared_ptr<const renderer::Mesh> mesh;
  };

  SharedBake bake_;
  std::map<const LightmapLayout*, MappedMesh> meshes_;
};

}  // namespace limen::scene
