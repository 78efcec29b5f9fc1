#include "renderer/passes/surface_pass.h"

#include <utility>

#include "renderer/core/skeleton.h"
#include "renderer/passes/draw_items.h"

namespace limen::renderer {
namespace {

using DrawItem = SurfacePass::DrawItem;
using ViewJob = SurfacePass::ViewJob;

/// Surfaces extend slightly behind the exit, or rounding would open cracks along the sill. A surface in the exit's
/// plane that faces the eye would then block the view, so it is clipped slightly in front.
constexpr glm::vec2 kExitMargin{2.5e-4, -2e-5};
/// The back face of a thin wall would block it too, even if the exit is sunk into that wall.
constexpr glm::vec2 kBackFaceExitMargin{-1.1 * kFlushDepth};
/// Up to this many transparent items are ordered pairwise. More are sorted by distance only.
constexpr std::size_t kMaxPairwiseSorted = 64;
constexpr int kMaxBatchLookBack = 8;

bool isOutsideOf(const DrawItem& item, const ViewCamera& camera) {
  const Instance& room = *item.instance;
  if (room.mesh->interiorPlanes.empty()) return false;
  const auto isBehind = [&](const HalfSpace& wall) {
    return signedDistance(wall, glm::inverse(room.pose) * glm::dvec4(camera.eye() - item.cells->front(), 1)) <
           -kFlushDepth;
  };
  return camera.orthographic() || std::ranges::any_of(room.mesh->interiorPlanes, isBehind);
}

bool canJoin(const std::vector<const DrawItem*>& batch, const DrawItem& next) {
  const auto isBatchable = [](const DrawItem& item) {
    return item.instance->mesh->interiorPlanes.empty() && (!item.dynamic || item.dynamic->clipPlanes.empty());
  };
  return batch.size() < kMaxInstances && canInstanceTogether(*batch[0]->instance, *next.instance) &&
         isBatchable(*batch[0]) && isBatchable(next) && batch[0]->cells == next.cells &&
         batch[0]->lighting == next.lighting;
}

bool isAdditive(const DrawItem& item) {
  return std::ranges::none_of(item.instance->materials,
                              [](const auto& material) { return material->blend == Blend::blended; });
}

bool isDeferred(const ViewJob& job, const Material& material) {
  return material.isTransparent() && (job.lighting.region || job.frame.mode == Mode::overdraw);
}

/// Whether it may cover much of the hole, and has few enough triangles to be drawn several times.
bool isWallBehind(const DrawItem& item, const ScissorHole& hole, const ViewCamera& camera) {
  constexpr std::size_t kMaxIndices = 3000;
  const Mesh& mesh = *item.instance->mesh;
  const double screenRadius = item.obb.radius / camera.pixelSizeAt(item.obb.closestPoint(camera.eye()));
  return !item.dynamic && item.cells->size() == 1 && !mesh.occluders.empty() && mesh.indices.size() <= kMaxIndices &&
         screenRadius * screenRadius > hole.rect.size.x * hole.rect.size.y && item.obb.overlaps(hole.hiddenVolume);
}

struct ClipPlanes {
  HalfSpace exit;
  std::vector<HalfSpace> extra;
};

/// A portal hides the last kFlushDepth, plus part of a pixel, of what enters it. So a dynamic instance that comes out
/// of the exit is extended backward to close the gap.
ClipPlanes clipPlanesOf(const ViewJob& job, const DrawItem& item) {
  const View& view = job.view;
  const bool isRoot = view.parent == kNone;
  ClipPlanes clipPlanes{isRoot && !view.camera.orthographic() ? HalfSpace(0, 0, 0, 1) : view.frustum.front()};
  if (item.dynamic) clipPlanes.extra = item.dynamic->clipPlanes;
  for (HalfSpace& plane : clipPlanes.extra) plane = movedPlane(plane, item.cells->front());
  std::ranges::copy(job.extraPlanes, std::back_inserter(clipPlanes.extra));
  if (isRoot || !item.dynamic) return clipPlanes;
  const double overlap = kFlushDepth * glm::length(job.scene.portals[view.portal].warp[0]) +
                         view.camera.pixelSizeAt(glm::dvec3(item.instance->pose[3]) + item.cells->front()) / 2;
  for (HalfSpace& plane : clipPlanes.extra) {
    if (glm::distance(plane, view.frustum.front()) < overlap)
      clipPlanes.exit = plane = offsetPlane(view.frustum.front(), -overlap);
  }
  return clipPlanes;
}

/// Whether a face plane of either box separates the two (SAT), with the eye on the side of `near`.
bool isInFrontOf(const OrientedBox& near, const OrientedBox& far, const ViewCamera& camera) {
  for (int index = 0; index < 6; ++index) {
    const glm::dmat3& axes = (index < 3 ? near : far).halfAxes;
    glm::dvec3 axis = glm::normalize(glm::cross(axes[index % 3], axes[(index + 1) % 3]));
    if (glm::dot(axis, near.centre - far.centre) < 0) axis = -axis;
    const double gap = glm::dot(axis, near.centre - far.centre) - near.radiusAlong(axis) - far.radiusAlong(axis);
    if (gap > -kFlushDepth && glm::dot(camera.directionTo(far.centre + axis * far.radiusAlong(axis)), axis) < 0)
      return true;
  }
  return false;
}

/// A topological sort. Distance is not enough: a wide slab is near somewhere, yet may lie behind what stands on it.
std::vector<DrawItem> backToFront(const std::vector<DrawItem>& farthestFirst, const ViewCamera& camera) {
  std::vector<DrawItem> ordered;
  std::vector<bool> visited(farthestFirst.size());
  const auto visit = [&](const auto& self, std::size_t index) -> void {
    if (visited[index]) return;
    visited[index] = true;
    const OrientedBox& box = farthestFirst[index].obb;
    for (std::size_t other = 0; other < visited.size(); ++other) {
      const OrientedBox& otherBox = farthestFirst[other].obb;
      if (!visited[other] && isInFrontOf(box, otherBox, camera) && !isInFrontOf(otherBox, box, camera))
        self(self, other);
    }
    ordered.push_back(farthestFirst[index]);
  };
  for (std::size_t index = 0; index < visited.size(); ++index) visit(visit, index);
  return ordered;
}

/// In Mode::depth, darker materials stay slightly darker, so that the room remains readable.
glm::vec3 flatColorOf(const ViewJob& job, const Material& material) {
  const glm::vec3 color = toFloatRgb(material.color);
  if (job.frame.mode != Mode::depth) return job.frame.mode == Mode::masks ? glm::vec3(0) : color;
  return toFloatRgb(tintOfDepth(job.view.depth)) * (0.55F + 0.45F * glm::dot(color, glm::vec3(0.3, 0.6, 0.1)));
}

}  // namespace

void SurfacePass::beginFrame(const Frame& frame) {
  using Clock = std::chrono::steady_clock;
  deadline_ = frame.shaderCompileBudget ? Clock::now() + *frame.shaderCompileBudget : Clock::time_point::max();
  hasCompiled_ = false;
  pending_.clear();
}

void SurfacePass::drawOpaque(ViewJob& job, bool depthPrepass, const ScissorHoles& holes) {
  const std::vector<DrawItem> items = collectDrawItems(job);
  std::vector<Batch> batches;
  std::map<std::pair<const Mesh*, const void*>, std::vector<std::size_t>> byMesh;
  for (const DrawItem& item : items) {
    std::vector<std::size_t>& candidates = byMesh[{item.instance->mesh.get(), item.cells.get()}];
    const auto last = candidates.rbegin() + std::min<std::ptrdiff_t>(std::ssize(candidates), kMaxBatchLookBack);
    const auto joined =
        std::find_if(candidates.rbegin(), last, [&](std::size_t batch) { return canJoin(batches[batch], item); });
    if (joined == last) {
      candidates.push_back(batches.size());
      batches.push_back({&item});
    } else {
      batches[*joined].push_back(&item);
    }
    if (std::ranges::any_of(item.instance->materials, [&](const auto& material) { return isDeferred(job, *material); }))
      addTransparentItems(job, item);
  }
  if (depthPrepass) {
    setColorMask(false);
    const std::int64_t triangles = job.stats.triangles;
    drawBatches(job, batches, Pass::depth);
    job.stats.triangles = triangles;
    setColorMask(true);
    // With GL_GEQUAL the later of two coplanar faces wins, so the order is reversed.
    setDepthFunc(GL_GEQUAL);
    std::ranges::reverse(batches);
  }
  drawBatches(job, batches, Pass::opaque, holes);
}

void SurfacePass::drawTransparent(ViewJob& job) {
  // Sort by closest point. A box that encloses the eye keeps its far distance, so it goes behind its contents.
  const ViewCamera& camera = job.view.camera;
  for (DrawItem& item : job.transparent) {
    const double distance = glm::distance(item.obb.closestPoint(camera.eye()), camera.eye());
    if (distance > kFlushDepth) item.distance = distance;
  }
  std::ranges::stable_sort(job.transparent, std::greater(), &DrawItem::distance);
  if (job.transparent.size() <= kMaxPairwiseSorted) job.transparent = backToFront(job.transparent, camera);
  std::vector<Batch> batches;
  for (const DrawItem& item : job.transparent) {
    if (item.cells->size() == 1 && !item.obb.overlaps(job.extraPlanes)) continue;
    // Additive blending is order-independent, so such items may join an earlier batch.
    auto batch = batches.rbegin();
    for (int step = 0; step < kMaxBatchLookBack && batch != batches.rend() && !canJoin(*batch, item); ++step, ++batch) {
      if (!isAdditive(item) || !isAdditive(*batch->front())) break;
    }
    (batch != batches.rend() && canJoin(*batch, item) ? *batch : batches.emplace_back()).push_back(&item);
  }
  drawBatches(job, batches, Pass::transparent);
}

void SurfacePass::drawBatches(ViewJob& job, const std::vector<Batch>& batches, Pass pass, const ScissorHoles& holes) {
  if (batches.empty()) return;
  setClipDistance(0, true);
  setMirrored(job.view.camera.isMirrored());
  if (job.lighting.region) {
    job.lighting.serial = ++viewCounter_;
    job.lighting.sunMap->bind(kSunUnit);
    if (job.scene.lightmaps) resources_.bind(job.scene.lightmaps);
  }
  for (const Batch& batch : batches)
    pass == Pass::opaque ? drawAroundHoles(job, batch, holes) : drawBatch(job, batch, pass);
  disableClipPlanes();
  setEnabled(GL_CULL_FACE, false);
}

void SurfacePass::drawAroundHoles(ViewJob& job, const Batch& batch, const ScissorHoles& holes) {
  const auto isBehind = [&](const ScissorHole& hole) { return isWallBehind(*batch[0], hole, job.view.camera); };
  if (std::ranges::none_of(holes.holes, isBehind)) return drawBatch(job, batch, Pass::opaque);
  const std::int64_t triangles = job.stats.triangles;
  const auto drawIn = [&](const Rect& rect) {
    job.stats.triangles = triangles;  // they count once
    setScissor(rect);
    drawBatch(job, batch, Pass::opaque);
  };
  std::vector<Rect> around{holes.outer};
  for (const ScissorHole& hole : holes.holes) {
    if (!isBehind(hole)) continue;
    job.extraPlanes = {-hole.hiddenVolume.front()};
    drawIn(hole.rect);
    around = subtractRect(around, hole.rect);
  }
  job.extraPlanes.clear();
  std::ranges::for_each(around, drawIn);
  setScissor(holes.outer);
}

void SurfacePass::drawBatch(ViewJob& job, const Batch& batch, Pass pass) {
  const bool isTransparentPass = pass == Pass::transparent;
  const DrawItem& first = *batch[0];
  const Instance& instance = *first.instance;
  const Frame& frame = job.frame;
  const bool isRoot = job.view.parent == kNone;
  const ClipPlanes clipPlanes = clipPlanesOf(job, first);
  const VertexBuffer& vertices =
      resources_.bufferFor(instance, frame.seconds, job.view.camera.eye() - first.cells->front());
  cells_.setOffsets(*first.cells);
  const bool cutAway = frame.camera.cutAway && isRoot && isOutsideOf(first, job.view.camera);
  std::vector<const Instance*> instances(batch.size());
  std::ranges::transform(batch, instances.begin(), &DrawItem::instance);
  const auto isAtExit = [&](const DrawItem* item) {
    return item->obb.overlaps(offsetPlane(-clipPlanes.exit, -2 * kFlushDepth));
  };
  const SurfaceShader* prepared = nullptr;

  const auto drawRun = [&](const Material& material, const Submesh& run) {
    if (isDeferred(job, material) != isTransparentPass || (pass == Pass::depth && material.blend == Blend::cutout))
      return;
    if (frame.mode == Mode::distance && material.blend != Blend::opaque) return;
    const Features effects =
        SurfaceShader::effectsOf(material) | (frame.mode == Mode::distance ? SurfaceShader::distanceFeatures() : 0);
    const bool hasOnlySun = !first.lighting.hasLights && first.lighting.portalAmbients.empty();
    const bool wantsLight = job.lighting.region && pass != Pass::depth;
    const Features wanted =
        wantsLight ? SurfaceShader::featuresFor(material, job.lighting, first.lighting.source, hasOnlySun) : 0;
    const bool lit = wantsLight && isShaderAvailable(effects | wanted);
    if (material.isEffectVolume() && !lit) return;
    job.stats.isAnimated |=
        SurfaceShader::effectsOf(material) != 0 || (instance.animation && instance.animation->clip != kNone);
    SurfaceShader& shader = shaderFor(lit ? effects | wanted : effects);
    if (std::exchange(prepared, &shader) != &shader) {
      shader.use();
      shader.setInstances(instances, job.projection.toClip(), job.view.origin, clipPlanes.exit, clipPlanes.extra);
      const ViewCamera& camera = job.view.camera;
      shader.set("depthPlane", glm::vec4(glm::dvec4(glm::dvec3(camera.eyePlane()),
                                                    signedDistance(camera.eyePlane(), job.view.origin)) /
                                         camera.scale()));
      if (lit) shader.setView(job.lighting);
      if (lit) shader.setLighting(job.lighting, first.lighting, instances);
    }
    shader.setEffects(material, *instance.mesh, job.view, frame.seconds);
    if (lit) {
      const bool showsGrid = frame.surfaceGrid == SurfaceGrid::all ||
                             (frame.surfaceGrid == SurfaceGrid::defaultMaterial && material.isDefault);
      shader.setMaterial(material, showsGrid, *job.lighting.quality, resources_);
    } else {
      shader.set("baseColor", glm::vec4(flatColorOf(job, material), 1));
    }
    const bool backFacesFirst = material.twoSided && !material.isEffectVolume() &&
                                (isTransparentPass || (!isRoot && std::ranges::any_of(batch, isAtExit)));
    setEnabled(GL_CULL_FACE, !material.twoSided || backFacesFirst);
    if (backFacesFirst) {
      shader.set("exitMargin", kBackFaceExitMargin);
      setCullFace(GL_FRONT);
      vertices.drawIndexed(run, batch.size(), cells_, job.stats);
      setCullFace(GL_BACK);
    }
    shader.set("exitMargin", kExitMargin);
    vertices.drawIndexed(run, batch.size(), cells_, job.stats);
  };
  forEachMaterialRun(instance, cutAway ? instance.mesh->interiorSubmeshes : instance.mesh->submeshes.size(), drawRun);
}

int SurfacePass::compileNext(const Scene& scene, const Frame& frame) {
  const ViewLighting lighting{.quality = &settingsOf(frame.quality),
                              .sceneFeatures = SurfaceShader::featuresOf(scene, frame)};
  std::set<std::pair<const Material*, IndirectSource>> uses;
  const auto collect = [&](const Instance& instance, bool hasProbes) {
    const StaticLight* baked = instance.staticLight.get();
    const IndirectSource source = baked && baked->lightmapOrigin ? IndirectSource::lightmap
                                  : baked || hasProbes           ? IndirectSource::ambientCube
                                                                 : IndirectSource::ambient;
    for (const auto& material : instance.materials) uses.emplace(material.get(), source);
  };
  for (const Space& space : scene.spaces) {
    for (const Instance& instance : space.instances)
      collect(instance, instance.usesProbes && !space.probes.blocks.empty());
  }
  for (const DynamicInstance& dynamic : frame.dynamicInstances)
    collect(dynamic.instance, dynamic.space != kNone && !scene.spaces[dynamic.space].probes.blocks.empty());

  std::set<Features> missing;
  for (const auto& [material, source] : uses) {
    const Features effects = SurfaceShader::effectsOf(*material);
    if (!material->isEffectVolume()) missing.insert({effects, effects | SurfaceShader::distanceFeatures()});
    for (const bool hasOnlySun : {false, true})
      missing.insert(effects | SurfaceShader::featuresFor(*material, lighting, source, hasOnlySun));
  }
  std::erase_if(missing, [&](Features features) { return shaders_.contains(features); });
  if (!missing.empty()) shaderFor(missing.extract(missing.begin()).value());
  return static_cast<int>(missing.size());
}

bool SurfacePass::isShaderAvailable(Features features) {
  if (shaders_.contains(features) || !std::exchange(hasCompiled_, true) || std::chrono::steady_clock::now() < deadline_)
    return shaderFor(features).isLinked();
  pending_.insert(features);
  return false;
}

}  // namespace limen::renderer
