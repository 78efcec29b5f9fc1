// Renders the cascaded shadow maps of each space's own sun, and caches each until its casters change.
#pragma once

#include <list>

#include "renderer/passes/shadow_casters.h"
#include "renderer/planning/light_assignment.h"

namespace limen::renderer {

class SunShadowPass {
 public:
  explicit SunShadowPass(ShadowCasterRenderer& casters) : casters_(casters) {}

  /// Returns a map for each region, with its cascades side by side; null if it has none. It binds its own framebuffers.
  std::vector<const DepthMap*> render(const ShadowFrame& shadowFrame, const Lighting& lighting);

 private:
  struct Cascade {
    glm::dmat4 lightMatrix{0};
    CasterVolume volume;
    CasterTracker tracker;
  };
  struct CacheEntry {
    CacheEntry(SpaceIndex index, const glm::ivec2& size) : space(index), map(size) {}

    SpaceIndex space;
    DepthMap map;
    std::array<Cascade, kMaxCascades> cascades;
    int idleFrames = 0;
  };

  CacheEntry& cacheEntryFor(SpaceIndex space, const glm::ivec2& size);
  void renderCascades(const ShadowFrame& shadowFrame, const LightingRegion& region,
                      const std::vector<PortalIndex>& shrunkPortals, CacheEntry& cached);

  ShadowCasterRenderer& casters_;
  std::list<CacheEntry> cache_;
};

}  // namespace limen::renderer
