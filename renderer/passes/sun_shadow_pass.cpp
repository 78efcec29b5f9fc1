#include "renderer/passes/sun_shadow_pass.h"

#include "renderer/planning/shadow_layout.h"

namespace limen::renderer {
namespace {

constexpr int kMaxIdleMapFrames = 30;
/// Above this cosine, a sun beyond a portal counts as the space's own. shaders/clustered_lights.glsl has it too.
constexpr double kSameSunCosine = 0.9999;

/// Later regions belong to smaller views.
int downscaleOfRegion(std::size_t region) {
  constexpr std::array<std::size_t, 4> kFirstRegions{3, 12, 48, 192};
  return 1 << (std::ranges::upper_bound(kFirstRegions, region) - kFirstRegions.begin());
}

}  // namespace

std::vector<const DepthMap*> SunShadowPass::render(const ShadowFrame& shadowFrame, const Lighting& lighting) {
  std::erase_if(cache_, [](CacheEntry& cached) { return ++cached.idleFrames > kMaxIdleMapFrames; });
  std::vector<std::vector<PortalIndex>> shrunkPortals(lighting.regions.size());
  for (const auto& [light, original, region, pixels] : lighting.lights) {
    const Sun& sun = shadowFrame.scene.spaces[lighting.regions[region].space].sun;
    if (light->isSun && glm::dot(light->rotation[2], sun.direction) > kSameSunCosine)
      shrunkPortals[region].push_back(light->path[0].portal);
  }

  const int fullSize =
      std::min(settingsOf(shadowFrame.frame.quality).shadowMapSize, glFeatures().maxTextureSize / int{kMaxCascades});
  std::vector<const DepthMap*> maps(lighting.regions.size());
  for (std::size_t index = 0; index < maps.size(); ++index) {
    const LightingRegion& region = lighting.regions[index];
    if (region.cascades.empty()) continue;
    const int size = fullSize / downscaleOfRegion(index);
    CacheEntry& cached = cacheEntryFor(region.space, {size * region.cascades.size(), size});
    std::ranges::sort(shrunkPortals[index]);
    shrunkPortals[index].erase(std::ranges::unique(shrunkPortals[index]).begin(), shrunkPortals[index].end());
    renderCascades(shadowFrame, region, shrunkPortals[index], cached);
    maps[index] = &cached.map;
  }
  return maps;
}

SunShadowPass::CacheEntry& SunShadowPass::cacheEntryFor(SpaceIndex space, const glm::ivec2& size) {
  const auto fits = [&](const CacheEntry& cached) {
    return cached.space == space && cached.map.size() == size && cached.idleFrames > 0;
  };
  auto found = std::ranges::find_if(cache_, fits);
  if (found == cache_.end()) found = cache_.emplace(found, space, size);
  found->idleFrames = 0;
  return *found;
}

void SunShadowPass::renderCascades(const ShadowFrame& shadowFrame, const LightingRegion& region,
                                   const std::vector<PortalIndex>& shrunkPortals, CacheEntry& cached) {
  const int size = cached.map.size().y;
  for (int index = 0; index < std::ssize(region.cascades); ++index) {
    const auto& [lightMatrix, width] = region.cascades[index];
    const CasterVolume volume{.space = region.space,
                              .light = {shadowFrame.scene.spaces[region.space].sun.direction, 0},
                              .origin = glm::inverse(lightMatrix)[3],
                              .bounds = {transformedPlane({0, 0, -1, 1}, lightMatrix)},
                              .hasDynamics = index + 1 < int{kMaxCascades},
                              .shrunkPortals = shrunkPortals};
    Cascade& cascade = cached.cascades[index];
    if (cascade.lightMatrix != lightMatrix || cascade.volume != volume) cascade = {lightMatrix, volume};
    CasterChanges changes;
    cascade.tracker.update(shadowFrame, volume, changes);
    const std::optional<Rect> area = changes.areaOn(lightMatrix, size);
    if (!area) continue;
    ++shadowFrame.stats.shadowMapsDrawn;
    cached.map.begin({index * size, 0}, size, area);
    DepthMap::clear(1);
    const ShadowTarget target{lightMatrix, size, *area, std::min(3 * width / size, kMaxCasterOffset), width / size};
    casters_.drawStatic(shadowFrame, volume, target);
    casters_.drawDynamic(shadowFrame, volume, target);
  }
}

}  // namespace limen::renderer
