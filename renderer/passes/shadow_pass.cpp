#include "renderer/passes/shadow_pass.h"

#include <utility>

#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

constexpr int kMaxIdleMapFrames = 30;
/// Further regions belong to small views, and get shadow maps of half the size.
constexpr std::size_t kFullSizeRegions = 3;
constexpr std::size_t kMaxPortalSuns = 8;  // per region
/// Above this cosine, a portal's sun counts as the space's own sun. shaders/light.glsl has the same constant.
constexpr double kSameSunCosine = 0.9999;

const Aabb kWholeMap{glm::dvec3(-1), glm::dvec3(1)};

glm::dvec3 mapCentre(const glm::dmat4& lightMatrix) { return glm::inverse(lightMatrix)[3]; }

Aabb boundsOnMap(const OrientedBox& obb, const glm::dmat4& lightMatrix) {
  if (!obb.overlapsProjection(lightMatrix)) return {};
  const glm::dmat4 rows = glm::transpose(lightMatrix);
  const glm::dvec3 centre(glm::dvec2(lightMatrix * glm::dvec4(obb.centre, 1)), 0);
  const glm::dvec3 halfSize(obb.radiusAlong(rows[0]), obb.radiusAlong(rows[1]), 0);
  return {centre - halfSize, centre + halfSize};
}

/// With a margin for the rasteriser's rounding.
Rect texelsOf(const Aabb& area, int size) {
  const auto texelOf = [&](const glm::dvec2& point, int margin) {
    const glm::ivec2 index(glm::floor((glm::clamp(point, -1.0, 1.0) + 1.0) / 2.0 * double(size)));
    return glm::clamp(index + margin, 0, size);
  };
  return {texelOf(area.min, -1), texelOf(area.max, 2) - texelOf(area.min, -1)};
}

glm::dmat4 cropMatrix(const Rect& area, int size) {
  const glm::dvec2 centre = glm::dvec2(2 * area.origin + area.size) / double(size) - 1.0;
  return glm::translate(glm::scale(glm::dmat4(1), {double(size) / glm::dvec2(area.size + 2), 1}), {-centre, 0});
}

}  // namespace

ShadowPass::ShadowPass(GpuResourceCache& resources) : resources_(resources) {
  emptyMap_.begin({0, 0}, emptyMap_.size().x);
  DepthMap::clear(1);
}

std::vector<ShadowMaps> ShadowPass::render(const Scene& scene, const Frame& frame, const Lighting& lighting,
                                           FrameStats& stats) {
  scene_ = &scene;
  frame_ = &frame;
  stats_ = &stats;
  std::erase_if(cache_, [](CacheEntry& cached) { return ++cached.idleFrames > kMaxIdleMapFrames; });
  for (const GLenum capability : {GL_DEPTH_TEST, GL_SCISSOR_TEST}) setEnabled(capability, true);
  setDepthClamp(true);
  setClipDistance(0, true);
  const int fullSize = settingsOf(frame.quality).shadowMapSize;
  const int tileSize = fullSize * 3 / 8;
  if (atlas_ && atlas_->size().x != tileSize * kAtlasTiles) {
    atlas_.reset();
    cache_.clear();
  }
  std::vector<ShadowMaps> result;
  for (const LightingRegion& region : lighting.regions) {
    const int size = fullSize / (result.size() < kFullSizeRegions ? 1 : 2);
    ShadowMaps& shadows = result.emplace_back();
    std::vector<PortalIndex> shrunkPortals;
    for (const PortalSun& portalSun : region.portalSuns) {
      if (shadows.portalSuns.size() == kMaxPortalSuns) break;
      const auto tile = renderPortalSun(region, portalSun, tileSize);
      if (!tile) continue;
      shadows.portalSuns.emplace_back(&portalSun, *tile);
      if (glm::dot(portalSun.sun.direction, region.sun.direction) > kSameSunCosine)
        shrunkPortals.push_back(portalSun.opening.portal);
    }
    std::ranges::sort(shrunkPortals);
    shadows.sun = region.cascades.empty() ? &emptyMap_ : renderCascades(region, size, shrunkPortals);
    shadows.atlas = atlas_ ? &*atlas_ : &emptyMap_;
  }
  disableClipPlanes();
  return result;
}

ShadowPass::CacheEntry& ShadowPass::cacheEntryFor(SpaceIndex space, PortalIndex portal, int size) {
  const std::pair key(space, portal);
  const auto fits = [&](const auto& cached) {
    return cached.key == key && cached.size == size && cached.idleFrames > 0;
  };
  auto found = std::ranges::find_if(cache_, fits);
  if (found == cache_.end()) found = cache_.insert(found, CacheEntry{key, size});
  found->idleFrames = 0;
  return *found;
}

const DepthMap* ShadowPass::renderCascades(const LightingRegion& region, int size,
                                           const std::vector<PortalIndex>& shrunkPortals) {
  CacheEntry& cached = cacheEntryFor(region.space, kNone, size);
  if (!cached.map) cached.map = std::make_unique<DepthMap>(glm::ivec2(2 * size, size));
  for (int index = 0; index < std::ssize(region.cascades); ++index) {
    const bool isNear = index == 0;
    ShadowView view{.space = region.space,
                    .lightMatrix = region.cascades[index].lightMatrix,
                    .shrunkPortals = shrunkPortals,
                    .seconds = isNear ? frame_->seconds : 0};
    const Dynamics dynamics = isNear ? dynamicsIn(view) : Dynamics();
    Contents& contents = cached.contents[index];
    auto [dirty, dynamicDirty] = updateContents(contents, view, dynamics);
    dirty.include(dynamicDirty);
    if (dirty.empty()) continue;
    const Rect area = texelsOf(dirty, size);
    view.cullMatrix = cropMatrix(area, size) * view.lightMatrix;
    cached.map->begin({index * size, 0}, size, area);
    DepthMap::clear(1);
    std::erase_if(contents.animatedBounds,
                  [&](const Aabb& box) { return OrientedBox(box).overlapsProjection(view.cullMatrix); });
    std::ranges::copy(drawStaticCasters(view, region.cascades[index].width / size),
                      std::back_inserter(contents.animatedBounds));
    drawCasters(view, dynamics);
  }
  return cached.map.get();
}

std::optional<glm::ivec2> ShadowPass::allocateTile() {
  for (int index = 0; index < kAtlasTiles * kAtlasTiles; ++index) {
    const std::optional tile = glm::ivec2(index % kAtlasTiles, index / kAtlasTiles);
    if (std::ranges::count(cache_, tile, &CacheEntry::tile) == 0) return tile;
  }
  // A tile that was used in the last frame may still be requested in this one.
  const auto idle =
      std::ranges::find_if(cache_, [](const auto& cached) { return cached.tile && cached.idleFrames > 1; });
  if (idle == cache_.end()) return {};
  const std::optional<glm::ivec2> tile = idle->tile;
  cache_.erase(idle);
  return tile;
}

std::optional<glm::ivec2> ShadowPass::renderPortalSun(const LightingRegion& region, const PortalSun& portalSun,
                                                      int size) {
  const Portal& portal = scene_->portals[portalSun.opening.portal];
  const glm::dmat4 inverseWarp = glm::inverse(portal.warp);
  // The offsets keep the walls that the two portals lie on from casting shadows.
  const ShadowView nearSide{region.space, portalSun.projection.lightMatrix,
                            offsetPlane(portalSun.opening.front(), 2 * kFlushDepth)};
  const HalfSpace exit = -portalSun.opening.front() * inverseWarp;
  const ShadowView farSide{portal.exitSpace, nearSide.lightMatrix * inverseWarp,
                           offsetPlane(exit / glm::length(glm::dvec3(exit)), 2 * kFlushDepth)};

  CacheEntry& cached = cacheEntryFor(region.space, portalSun.opening.portal, size);
  const std::array dynamics{dynamicsIn(nearSide), dynamicsIn(farSide)};
  const std::array dirty{updateContents(cached.contents[0], nearSide, dynamics[0]),
                         updateContents(cached.contents[1], farSide, dynamics[1])};
  const bool isStaticValid = dirty[0][0].empty() && dirty[1][0].empty();
  if (isStaticValid && (!cached.tile || (dirty[0][1].empty() && dirty[1][1].empty()))) return cached.tile;
  if (!cached.tile) cached.tile = allocateTile();
  if (!cached.tile) {
    cached.contents = {};
    return {};
  }

  if (!atlas_) atlas_.emplace(glm::ivec2(size * kAtlasTiles));
  atlas_->begin(*cached.tile * size, size);
  DepthMap::clear(0);
  setDepthFunc(GL_ALWAYS);
  setDepthRange(1, 1);
  drawPortal({region.space, nearSide.lightMatrix}, portal);
  setDepthRange(0, 1);
  setDepthFunc(GL_LESS);
  if (portalSun.sun.shadows) drawStaticCasters(farSide, 0);
  // Most exits are indoors and get no sun. One stall to find that out saves a shadow lookup in every later pixel.
  if (!isStaticValid && !coverage_.isAnyTexelLit(*atlas_, *cached.tile * size, size, *stats_)) {
    cached.tile.reset();
    return {};
  }
  if (!portalSun.sun.shadows) return cached.tile;
  atlas_->begin(*cached.tile * size, size);
  drawStaticCasters(nearSide, 0);
  drawCasters(nearSide, dynamics[0]);
  drawCasters(farSide, dynamics[1]);
  return cached.tile;
}

ShadowPass::Dynamics ShadowPass::dynamicsIn(const ShadowView& view) const {
  Dynamics dynamics;
  for (const DynamicInstance& dynamic : frame_->dynamicInstances) {
    if (dynamic.space == view.space && !isEmpty(dynamic.instance) &&
        OrientedBox(dynamic.instance).overlapsProjection(view.lightMatrix))
      dynamics.push_back(&dynamic);
  }
  return dynamics;
}

std::array<Aabb, 2> ShadowPass::updateContents(Contents& contents, const ShadowView& view,
                                               const Dynamics& dynamics) const {
  const Space& space = scene_->spaces[view.space];
  Aabb staticDirty;
  if (!space.version || contents.version != space.version || contents.lightMatrix != view.lightMatrix ||
      contents.shrunkPortals != view.shrunkPortals) {
    contents = {space.version, space.dirtyBounds.size(), view.lightMatrix, view.shrunkPortals};
    staticDirty = kWholeMap;
  }
  for (; contents.dirtyCount < space.dirtyBounds.size(); ++contents.dirtyCount)
    staticDirty.include(boundsOnMap(OrientedBox(space.dirtyBounds[contents.dirtyCount]), view.lightMatrix));

  Aabb dynamicDirty;
  const bool timeChanged = std::exchange(contents.seconds, view.seconds) != view.seconds;
  for (const Aabb& box : timeChanged ? contents.animatedBounds : std::span<const Aabb>())
    dynamicDirty.include(boundsOnMap(OrientedBox(box), view.lightMatrix));
  const std::vector<Instance> before = std::exchange(contents.dynamics, {});
  for (const DynamicInstance* dynamic : dynamics) contents.dynamics.push_back(dynamic->instance);
  for (std::size_t index = 0; index < std::max(before.size(), dynamics.size()); ++index) {
    const Instance* previous = index < before.size() ? &before[index] : nullptr;
    const Instance* current = index < dynamics.size() ? &contents.dynamics[index] : nullptr;
    if (previous && current && previous->mesh == current->mesh && previous->pose == current->pose &&
        !(timeChanged && current->animation))
      continue;
    for (const Instance* instance : {previous, current}) {
      if (instance) dynamicDirty.include(boundsOnMap(OrientedBox(*instance), view.lightMatrix));
    }
  }
  return {staticDirty, dynamicDirty};
}

std::vector<Aabb> ShadowPass::drawStaticCasters(const ShadowView& view, double texelSize) {
  const Space& space = scene_->spaces[view.space];
  const auto mayCast = [&](const Aabb& box) {
    return OrientedBox(box).overlaps(view.clipPlane) && OrientedBox(box).overlapsProjection(view.cullMatrix);
  };
  std::vector<const Instance*> casters;
  std::vector<Aabb> animatedBounds;
  space.instanceBvh.query(mayCast, [&](int index) {
    const Instance& instance = space.instances[index];
    if (OrientedBox(instance).radius > texelSize / 2) casters.push_back(&instance);
    if (instance.animation) animatedBounds.push_back(OrientedBox(instance).bounds());
  });
  std::ranges::sort(casters, {},
                    [](const Instance* instance) { return std::tie(instance->mesh, instance->materials); });
  for (auto first = casters.begin(); first != casters.end();) {
    auto last = first + 1;
    while (last != casters.end() && last - first < std::ptrdiff_t{kMaxInstances} &&
           canInstanceTogether(**first, **last))
      ++last;
    drawCasters(view, std::span(std::exchange(first, last), last));
  }

  const glm::dvec3 forward = glm::transpose(view.lightMatrix)[2];
  space.portalBvh.query(mayCast, [&](PortalIndex index) {
    const Portal& portal = scene_->portals[index];
    // A portal casts a shadow only if its visible side faces away from the sun: from there it shows another space.
    if (!portal.twoSided && glm::dot(glm::dvec3(portal.pose[2]), forward) <= 0) return;
    Portal caster = portal;
    if (std::ranges::binary_search(view.shrunkPortals, index)) {
      const auto [min, max] = boundsOf(portal.outline);
      const glm::dvec2 centre = (min + max) / 2.0;
      const glm::dvec2 fraction = glm::max(1.0 - 8 * texelSize / (max - min), 0.0);
      for (glm::dvec2& vertex : caster.outline) vertex = centre + (vertex - centre) * fraction;
    }
    drawPortal(view, caster);
  });
  return animatedBounds;
}

void ShadowPass::drawCasters(const ShadowView& view, const Dynamics& dynamics) {
  for (const DynamicInstance* dynamic : dynamics) {
    if (OrientedBox(dynamic->instance).overlapsProjection(view.cullMatrix))
      drawCasters(view, std::array{&dynamic->instance}, dynamic->clipPlanes);
  }
}

void ShadowPass::drawCasters(const ShadowView& view, std::span<const Instance* const> instances,
                             std::span<const HalfSpace> clipPlanes) {
  const Instance& instance = *instances[0];
  const VertexBuffer& vertices = resources_.bufferFor(instance, view.seconds, {});
  // A clipped mesh exposes its back faces to the sun.
  const bool isUnclipped = clipPlanes.empty() && view.clipPlane == ShadowView().clipPlane;
  forEachMaterialRun(instance, instance.mesh->submeshes.size(), [&](const Material& material, const Submesh& run) {
    if (material.isTransparent()) return;
    const bool isCutout = material.blend == Blend::cutout && material.texture.image;
    const MeshProgram& program = isCutout ? cutout_ : opaque_;
    program.use();
    program.setInstances(instances, view.lightMatrix, mapCentre(view.lightMatrix), view.clipPlane, clipPlanes);
    if (isCutout) {
      program.set("uvTransform", material.uvTransform);
      program.set("cutoff", material.cutoff);
      resources_.bind(kColorUnit, material.texture, settingsOf(frame_->quality));
    }
    setEnabled(GL_CULL_FACE, isUnclipped && !material.twoSided);
    vertices.drawIndexed(run, instances.size(), *stats_);
  });
}

void ShadowPass::drawPortal(const ShadowView& view, const Portal& portal) {
  std::vector<glm::vec3> vertices;
  vertices.reserve(portal.outline.size());
  for (const glm::dvec2& vertex : portal.outline) vertices.emplace_back(vertex, 0);
  outline_.setData(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
  opaque_.use();
  const Instance placed{.pose = portal.pose};
  opaque_.setInstances(std::array{&placed}, view.lightMatrix, mapCentre(view.lightMatrix), view.clipPlane, {});
  setEnabled(GL_CULL_FACE, false);
  outline_.draw(GL_TRIANGLE_FAN, 0, vertices.size(), *stats_);
}

}  // namespace limen::renderer
