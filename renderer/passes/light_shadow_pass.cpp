#include "renderer/passes/light_shadow_pass.h"

#include <bit>
#include <utility>

namespace limen::renderer {
namespace {

constexpr int kMaxIdleLightFrames = 300;
/// The smallest resolution is used only if the atlas is too full for the usual one.
constexpr int kUsualMinResolution = 32;
constexpr int kMinResolution = 16;

/// One for each space that the light passes.
std::vector<CasterVolume> casterVolumesOf(const VirtualLight& light, SpaceIndex litSpace) {
  std::vector<CasterVolume> volumes;
  for (std::size_t index = 0; index <= light.path.size(); ++index) {
    const glm::dmat4 warp = index == 0 ? glm::dmat4(1) : light.path[index - 1].warp;
    const glm::dmat4 toLit = glm::inverse(warp);
    CasterVolume volume{.space = index == 0 ? litSpace : light.path[index - 1].exitSpace,
                        .warp = warp,
                        .light = light.isSun ? glm::normalize(warp * glm::dvec4(light.rotation[2], 0))
                                             : warp * glm::dvec4(light.position, 1),
                        .origin = warp * glm::dvec4(light.position, 1),
                        .hasInstances = light.shadows,
                        .hasDynamics = light.shadows,
                        .isEnteredByPortal = index < light.path.size()};
    // The offset keeps the portals, and the walls that they lie on, from casting a shadow.
    const auto addClipPlane = [&](const HalfSpace& plane) {
      volume.clipPlanes.push_back(offsetPlane(transformedPlane(plane, toLit), 2 * kFlushDepth));
    };
    if (volume.isEnteredByPortal) addClipPlane(light.path[index].front);
    if (index > 0) addClipPlane(-light.path[index - 1].front);
    volume.bounds = volume.clipPlanes;
    for (const HalfSpace& side : light.sides) volume.bounds.push_back(side * toLit);
    for (int side = 0; side < 6 && (!light.isSun || index == 0); ++side) {
      glm::dvec3 normal(0);
      normal[side / 2] = side % 2 == 0 ? 1 : -1;
      volume.bounds.push_back(
          HalfSpace(normal, light.range * (light.isSun ? 2 : 1) - glm::dot(normal, light.position)) * toLit);
    }
    volumes.push_back(std::move(volume));
  }
  return volumes;
}

/// A light without shadows still needs a map of the portals in its way.
bool needsShadowMap(const VirtualLight& light, const Space& space) {
  bool isNeeded = light.shadows || !light.path.empty();
  if (!isNeeded)
    space.portalBvh.query([&](const Aabb& box) { return box.overlaps(light.bounds); }, [&](int) { isNeeded = true; });
  return isNeeded;
}

}  // namespace

void LightShadowPass::beginFrame(const ShadowFrame& shadowFrame, Lighting& lighting) {
  for (auto entry = cache_.begin(); entry != cache_.end();) {
    const bool isExpired = ++entry->second.idleFrames > kMaxIdleLightFrames;
    if (isExpired) release(entry->second);
    entry = isExpired ? cache_.erase(entry) : std::next(entry);
  }
  std::vector<VisibleLight> kept;
  std::vector<int> newIndices;
  for (const VisibleLight& visible : lighting.lights) {
    CacheEntry& entry = updateEntry(shadowFrame, *visible.original, lighting.regions[visible.region].space);
    entry.rangeInPixels = std::max(entry.rangeInPixels, visible.rangeInPixels);
    newIndices.push_back(entry.isHidden ? kNone : static_cast<int>(kept.size()));
    if (!entry.isHidden) kept.push_back(visible);
  }
  lighting.lights = std::move(kept);
  for (std::vector<int>& lights : lighting.lightsOfView) {
    for (int& index : lights) index = newIndices[index];
    std::erase(lights, kNone);
  }
}

LightShadowPass::CacheEntry& LightShadowPass::updateEntry(const ShadowFrame& shadowFrame, const VirtualLight& light,
                                                          SpaceIndex space) {
  const auto [found, isNew] = cache_.try_emplace(light.id);
  CacheEntry& entry = found->second;
  if (!isNew && entry.idleFrames == 0) return entry;
  // Dimming a light does not move its shadows.
  entry.light.radiance = light.radiance;
  if (isNew || entry.light != light || entry.volumes[0].space != space) {
    release(entry);
    entry = {.light = light, .volumes = casterVolumesOf(light, space), .isHidden = light.isSun};
    entry.trackers.resize(entry.volumes.size());
  }
  entry.idleFrames = 0;
  entry.rangeInPixels = 0;
  entry.changes = {};
  for (std::size_t index = 0; index < entry.volumes.size(); ++index)
    entry.trackers[index].update(shadowFrame, entry.volumes[index], entry.changes);
  if (entry.isHidden && entry.changes.hasStatic) entry.isHidden = isSunHidden(shadowFrame, entry);
  return entry;
}

bool LightShadowPass::isSunHidden(const ShadowFrame& shadowFrame, const CacheEntry& entry) {
  const int size = coverageMap_.size().x;
  const ShadowTarget target{ShadowLayout(entry.light, size).projectionOf(entry.light, 0), size, {{}, {size, size}}};
  coverageMap_.begin({0, 0}, size);
  casters_.clearOutside(entry.light.aperture, target, shadowFrame.stats);
  for (const CasterVolume& volume : std::span(entry.volumes).subspan(1))
    casters_.drawStatic(shadowFrame, volume, target);
  return !coverage_.isAnyTexelLit(coverageMap_, shadowFrame.stats);
}

std::vector<const LightShadow*> LightShadowPass::render(const ShadowFrame& shadowFrame, const Lighting& lighting) {
  std::vector<CacheEntry*> ofLight;
  std::vector<CacheEntry*> entries;
  std::set<const CacheEntry*> listed;
  for (const VisibleLight& visible : lighting.lights) {
    CacheEntry* entry = ofLight.emplace_back(&cache_.at(visible.original->id));
    if (!needsShadowMap(entry->light, shadowFrame.scene.spaces[entry->volumes[0].space])) {
      release(*entry);
    } else if (listed.insert(entry).second) {
      entries.push_back(entry);
    }
  }
  if (!entries.empty()) {
    QualitySettings quality = settingsOf(shadowFrame.frame.quality);
    quality.shadowAtlasSize = std::min(quality.shadowAtlasSize, glFeatures().maxTextureSize);
    chooseResolutions(entries, quality);
    allocateTiles(entries, quality.shadowAtlasSize);
  }
  for (const CacheEntry* entry : entries) {
    if (entry->shadow) draw(shadowFrame, *entry);
  }
  std::vector<const LightShadow*> shadows;
  shadows.reserve(ofLight.size());
  for (const CacheEntry* entry : ofLight) shadows.push_back(entry->shadow ? &*entry->shadow : nullptr);
  return shadows;
}

void LightShadowPass::chooseResolutions(const std::vector<CacheEntry*>& entries, const QualitySettings& quality) {
  // A wider filter needs smaller texels, or it would reach under a thin wall.
  const double texelsPerPixel = quality.shadowTaps > 2 ? 2 : 1;
  const auto resolutionOf = [&](const CacheEntry& entry, double factor) {
    const double wanted = std::max<double>(entry.rangeInPixels * texelsPerPixel, kUsualMinResolution) * factor;
    return static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::clamp<double>(wanted, kMinResolution, quality.lightShadowSize))));
  };
  const auto fits = [&](double factor) {
    std::int64_t texels = 0;
    for (CacheEntry* entry : entries) {
      const int resolution = resolutionOf(*entry, factor);
      texels += entry->layouts.try_emplace(resolution, entry->light, resolution).first->second.texels();
    }
    return texels <= std::int64_t{quality.shadowAtlasSize} * quality.shadowAtlasSize;
  };
  double factor = 1;
  while (!fits(factor) && factor > 1e-8) factor *= 0.7;
  for (CacheEntry* entry : entries) {
    const int resolution = resolutionOf(*entry, factor);
    if (std::exchange(entry->resolution, resolution) != resolution) release(*entry);
  }
}

void LightShadowPass::allocateTiles(std::vector<CacheEntry*> entries, int atlasSize) {
  const auto releaseAll = [&](int minIdleFrames) {
    for (auto& [id, entry] : cache_) {
      if (entry.idleFrames >= minIdleFrames) release(entry);
    }
  };
  if (!atlas_ || atlas_->size().x != atlasSize) {
    releaseAll(0);
    atlas_.emplace(glm::ivec2(atlasSize));
    tiles_ = TileAllocator(atlasSize);
  }
  // From the largest to the smallest, tiles leave no gaps in an empty atlas.
  std::ranges::stable_sort(entries, std::greater(), [](const CacheEntry* entry) {
    return std::pair(entry->layouts.at(entry->resolution).tileSize, entry->rangeInPixels);
  });
  const auto allocateAll = [&] {
    return std::ranges::all_of(entries, [&](CacheEntry* entry) { return entry->shadow || allocate(*entry); });
  };
  for (const int minIdleFrames : {1, 0}) {
    if (allocateAll()) return;
    releaseAll(minIdleFrames);
  }
  allocateAll();
}

bool LightShadowPass::allocate(CacheEntry& entry) {
  LightShadow shadow{entry.layouts.at(entry.resolution)};
  std::vector<glm::ivec2> allocated;
  for (int face = 0; face < ShadowLayout::kFaces; ++face) {
    if (!shadow.layout.centres[face]) continue;
    const std::optional<glm::ivec2> origin = tiles_.allocate(shadow.layout.tileSize);
    if (!origin) {
      for (const glm::ivec2& tile : allocated) tiles_.release(tile, shadow.layout.tileSize);
      return false;
    }
    shadow.origins[face] = allocated.emplace_back(*origin);
  }
  entry.shadow = shadow;
  entry.changes.isEverything = true;
  return true;
}

void LightShadowPass::release(CacheEntry& entry) {
  const std::optional<LightShadow> shadow = std::exchange(entry.shadow, {});
  for (int face = 0; shadow && face < ShadowLayout::kFaces; ++face) {
    if (shadow->layout.centres[face]) tiles_.release(shadow->origins[face], shadow->layout.tileSize);
  }
}

void LightShadowPass::draw(const ShadowFrame& shadowFrame, const CacheEntry& entry) {
  if (!entry.changes.isEverything && entry.changes.boxes.empty()) return;
  const auto& [layout, origins] = *entry.shadow;
  for (int face = 0; face < ShadowLayout::kFaces; ++face) {
    if (!layout.centres[face]) continue;
    const glm::dmat4 projection = layout.projectionOf(entry.light, face);
    const std::optional<Rect> area = entry.changes.areaOn(projection, layout.tileSize);
    if (!area) continue;
    ++shadowFrame.stats.shadowMapsDrawn;
    atlas_->begin(origins[face], layout.tileSize, area);
    const ShadowTarget target{projection, layout.tileSize, *area, layout.casterOffset};
    entry.light.path.empty() ? DepthMap::clear(1)
                             : casters_.clearOutside(entry.light.aperture, target, shadowFrame.stats);
    for (const CasterVolume& volume : entry.volumes) {
      casters_.drawStatic(shadowFrame, volume, target);
      casters_.drawDynamic(shadowFrame, volume, target);
    }
  }
}

}  // namespace limen::renderer
