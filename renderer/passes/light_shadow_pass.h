// Renders the shadow maps of point and spot lights, and of suns beyond portals, into one atlas.
//
// A map holds the casters of every space that the light passes, and is in shadow outside its aperture. It is cached
// until something in it changes.
#pragma once

#include <unordered_map>

#include "renderer/passes/shadow_casters.h"
#include "renderer/passes/shadow_coverage_pass.h"
#include "renderer/planning/light_assignment.h"
#include "renderer/planning/shadow_layout.h"

namespace limen::renderer {

/// Where a light's shadow map is.
struct LightShadow {
  ShadowLayout layout;
  std::array<glm::ivec2, ShadowLayout::kFaces> origins{};  ///< of its tiles in the atlas
};

/// Its functions bind their own framebuffers.
class LightShadowPass {
 public:
  explicit LightShadowPass(ShadowCasterRenderer& casters) : casters_(casters) {}
  /// Finds what has changed for each light. Removes the suns that reach no part of their opening from `lighting`: most
  /// exits are indoors, so that saves much shading.
  void beginFrame(const ShadowFrame& shadowFrame, Lighting& lighting);
  /// Call it next. Returns the map of each light, valid for this frame; null for one that needs or gets none.
  std::vector<const LightShadow*> render(const ShadowFrame& shadowFrame, const Lighting& lighting);
  /// Null if no light has had a map.
  const DepthMap* atlas() const { return atlas_ ? &*atlas_ : nullptr; }

 private:
  struct CacheEntry {
    VirtualLight light;
    std::vector<CasterVolume> volumes;  // the lit space's first
    std::vector<CasterTracker> trackers;
    CasterChanges changes;  // since the last frame
    bool isHidden = false;
    double rangeInPixels = 0;
    std::map<int, ShadowLayout> layouts;  // by resolution
    int resolution = 0;                   // that `shadow` has, or is to get; 0 for none
    std::optional<LightShadow> shadow;
    int idleFrames = 0;
  };

  CacheEntry& updateEntry(const ShadowFrame& shadowFrame, const VirtualLight& light, SpaceIndex space);
  bool isSunHidden(const ShadowFrame& shadowFrame, const CacheEntry& entry);
  /// Scales all resolutions down until the maps fit in the atlas. The nearest lights stay at the maximum longest.
  void chooseResolutions(const std::vector<CacheEntry*>& entries, const QualitySettings& quality);
  void allocateTiles(std::vector<CacheEntry*> entries, int atlasSize);
  bool allocate(CacheEntry& entry);
  void release(CacheEntry& entry);
  void draw(const ShadowFrame& shadowFrame, const CacheEntry& entry);

  ShadowCasterRenderer& casters_;
  ShadowCoveragePass coverage_;
  DepthMap coverageMap_{{256, 256}};
  std::unordered_map<std::uint64_t, CacheEntry> cache_;  // by VirtualLight::id
  std::optional<DepthMap> atlas_;
  TileAllocator tiles_{0};
};

}  // namespace limen::renderer
