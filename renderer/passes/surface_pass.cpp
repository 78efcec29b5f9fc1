#include "renderer/passes/surface_pass.h"

#include <utility>

#include "renderer/core/skeleton.h"

namespace limen::renderer {
namespace {

using Visible = SurfacePass::Visible;
using Job = SurfacePass::Job;

/// Surfaces reach a hair behind the exit, or rounding would open cracks along the sill. One that lies in the exit's
/// plane and faces the eye would then block the view, so it is cut a hair beyond.
constexpr glm::vec2 kExitSlack{2.5e-4, -2e-5};
/// The back of a thin wall would too, even where the exit is sunk into it.
constexpr glm::vec2 kExitSlackOfBacks{-1.1 * kFlushDepth};
/// Every two of so many transparent things are compared. More are sorted by distance alone.
constexpr std::size_t kMaxCompared = 64;
/// Each instance tries so many lamps. More are put in a tree.
constexpr std::size_t kMaxLampsTried = 32;
/// How many batches an instance tries to join.
constexpr int kMaxLookedBack = 8;

bool isOutsideOf(const Instance& room, const ViewCamera& lens) {
  if (room.mesh->hollow.empty()) return false;
  const auto isBehind = [&](const HalfSpace& wall) {
    return signedDistance(wall, glm::inverse(room.pose) * glm::dvec4(lens.eye(), 1)) < -kFlushDepth;
  };
  return lens.orthographic() || std::ranges::any_of(room.mesh->hollow, isBehind);
}

/// The nearest first, by the far side of each: so rooms and floors come last, when what they would shade is mostly
/// covered.
std::vector<Visible> visibleIn(const Job& job) {
  const View& view = job.view;
  std::vector<Visible> visible;
  const auto collect = [&](const Instance& instance, const DynamicInstance* mover) {
    const OrientedBox extent(instance);
    if (mover && !extent.reachesInto(view.frustum)) return;
    visible.push_back({&instance, mover, extent, signedDistance(view.camera.ahead(), extent.centre) + extent.radius});
  };
  for (const int index : view.instances) collect(job.scene.spaces[view.space].instances[index], nullptr);
  for (const DynamicInstance& mover : job.frame.dynamicInstances) {
    const bool isOwn = mover.ownEye && glm::distance(*mover.ownEye, view.camera.eye()) < 1e-3 * view.camera.scale();
    if (mover.space == view.space && !isOwn && !isEmpty(mover.instance)) collect(mover.instance, &mover);
  }
  std::ranges::stable_sort(visible, {}, &Visible::distance);
  if (!job.light.site) return visible;

  std::vector<const VirtualLight*> lamps;
  for (const VirtualLight& lamp : job.light.site->lamps) {
    const auto isLit = [&](const HalfSpace& side) {
      return signedDistance(side, lamp.light.position) > -lamp.light.range;
    };
    if (std::ranges::all_of(view.frustum, isLit)) lamps.push_back(&lamp);
  }
  DynamicBvh reaches;
  const bool areMany = lamps.size() > kMaxLampsTried;
  for (int index = 0; areMany && index < std::ssize(lamps); ++index)
    reaches.put(index,
                Aabb{lamps[index]->light.position, lamps[index]->light.position}.grown(lamps[index]->light.range));
  reaches.settle();
  std::vector<const VirtualLight*> near;
  for (Visible& one : visible) {
    if (std::ranges::all_of(one.instance->materials, &Material::unlit)) continue;
    if (areMany) {
      near.clear();
      reaches.query([box = one.extent.box()](const Aabb& reach) { return reach.overlaps(box); },
                    [&](int index) { near.push_back(lamps[index]); });
    }
    chooseLight(job.light, areMany ? near : lamps, one.extent, one.light);
  }
  return visible;
}

bool canJoin(const std::vector<const Visible*>& batch, const Visible& next) {
  const auto isPlain = [](const Visible& one) {
    return one.instance->mesh->hollow.empty() && (!one.mover || one.mover->slices.empty());
  };
  return batch.size() < kMaxInstances && areAlike(*batch[0]->instance, *next.instance) && isPlain(*batch[0]) &&
         isPlain(next) && batch[0]->light == next.light;
}

bool isAdditive(const Visible& visible) {
  return std::ranges::none_of(visible.instance->materials,
                              [](const auto& material) { return material->blend == Blend::blended; });
}

bool waits(const Job& job, const Material& material) {
  return material.showsThrough() && (job.light.site || job.frame.mode == Mode::overdraw);
}

/// Whether a good part of the blind may be spent on it, and its triangles are few enough to be sent five times.
bool isWallBehind(const Visible& visible, const ScissorHole& blind, const ViewCamera& lens) {
  constexpr std::size_t kMaxIndices = 3000;
  const Mesh& mesh = *visible.instance->mesh;
  const double across = visible.extent.radius / lens.pixelSizeAt(visible.extent.nearestTo(lens.eye()));
  return !visible.mover && !mesh.occluders.empty() && mesh.indices.size() <= kMaxIndices &&
         across * across > blind.inner.size.x * blind.inner.size.y && visible.extent.reachesInto(blind.hidden);
}

struct Slices {
  HalfSpace exit;
  std::vector<HalfSpace> own;
};

/// A portal hides the last kFlushDepth, and part of a pixel, of what goes into it. So a mover that comes out of the
/// exit reaches back to close the gap.
Slices slicesOf(const Job& job, const Visible& visible) {
  const View& view = job.view;
  const bool root = view.parent == kNone;
  Slices slices{root && !view.camera.orthographic() ? HalfSpace(0, 0, 0, 1) : view.frustum.front()};
  slices.own = job.within;
  if (visible.mover) slices.own.insert(slices.own.begin(), visible.mover->slices.begin(), visible.mover->slices.end());
  if (root || !visible.mover) return slices;
  const double overlap = kFlushDepth * glm::length(job.scene.portals[view.portal].warp[0]) +
                         view.camera.pixelSizeAt(visible.instance->pose[3]) / 2;
  for (HalfSpace& own : slices.own) {
    if (glm::distance(own, view.frustum.front()) < overlap)
      slices.exit = own = advanced(view.frustum.front(), -overlap);
  }
  return slices;
}

/// Whether a face of either box parts the two, with the eye on the side of the first.
bool isOnEyeSide(const OrientedBox& near, const OrientedBox& far, const ViewCamera& lens) {
  for (int index = 0; index < 6; ++index) {
    const glm::dmat3& axes = (index < 3 ? near : far).halfAxes;
    glm::dvec3 across = glm::normalize(glm::cross(axes[index % 3], axes[(index + 1) % 3]));
    if (glm::dot(across, near.centre - far.centre) < 0) across = -across;
    const double gap = glm::dot(across, near.centre - far.centre) - near.along(across) - far.along(across);
    if (gap > -kFlushDepth && glm::dot(lens.sightTo(far.centre + across * far.along(across)), across) < 0) return true;
  }
  return false;
}

/// A wide slab is near somewhere, and yet may lie behind what stands on it. So each waits for all that it may cover.
std::vector<Visible> backToFront(const std::vector<Visible>& farthestFirst, const ViewCamera& lens) {
  std::vector<Visible> ordered;
  std::vector<bool> taken(farthestFirst.size());
  const auto take = [&](const auto& self, std::size_t index) -> void {
    if (taken[index]) return;
    taken[index] = true;
    const OrientedBox& own = farthestFirst[index].extent;
    for (std::size_t other = 0; other < taken.size(); ++other) {
      const OrientedBox& its = farthestFirst[other].extent;
      if (!taken[other] && isOnEyeSide(own, its, lens) && !isOnEyeSide(its, own, lens)) self(self, other);
    }
    ordered.push_back(farthestFirst[index]);
  };
  for (std::size_t index = 0; index < taken.size(); ++index) take(take, index);
  return ordered;
}

/// By depth, darker materials stay a little darker, so that the room can still be made out.
glm::vec3 plainColorOf(const Job& job, const Material& material) {
  const glm::vec3 own = toUnit(material.color);
  if (job.frame.mode != Mode::depth) return job.frame.mode == Mode::masks ? glm::vec3(0) : own;
  return toUnit(tintOfDepth(job.view.depth)) * (0.55F + 0.45F * glm::dot(own, glm::vec3(0.3, 0.6, 0.1)));
}

}  // namespace

void SurfacePass::begin(const Frame& frame) {
  using Clock = std::chrono::steady_clock;
  deadline_ = frame.shaderCompileBudget ? Clock::now() + *frame.shaderCompileBudget : Clock::time_point::max();
  hasCompiled_ = false;
  missing_.clear();
}

void SurfacePass::drawOpaque(Job& job, bool depthFirst, const std::optional<ScissorHole>& blind) {
  const std::vector<Visible> visible = visibleIn(job);
  std::vector<Batch> batches;
  std::unordered_map<const Mesh*, std::vector<std::size_t>> byMesh;
  for (const Visible& one : visible) {
    std::vector<std::size_t>& alike = byMesh[one.instance->mesh.get()];
    const auto last = alike.rbegin() + std::min<std::ptrdiff_t>(std::ssize(alike), kMaxLookedBack);
    const auto joined =
        std::find_if(alike.rbegin(), last, [&](std::size_t batch) { return canJoin(batches[batch], one); });
    if (joined == last) {
      alike.push_back(batches.size());
      batches.push_back({&one});
    } else {
      batches[*joined].push_back(&one);
    }
    if (std::ranges::any_of(one.instance->materials, [&](const auto& material) { return waits(job, *material); }))
      job.waiting.push_back(one);
  }
  if (depthFirst) {
    writeColor(false);
    const std::int64_t triangles = job.stats.triangles;
    paintAll(job, batches, Pass::depth);
    job.stats.triangles = triangles;
    writeColor(true);
    // Of two faces in one plane the later now stays, so the order is turned round.
    testDepth(GL_GEQUAL);
    std::ranges::reverse(batches);
  }
  paintAll(job, batches, Pass::solid, blind);
}

void SurfacePass::drawTransparent(Job& job) {
  // By what is nearest of each, but that which encloses the eye lies behind all that is in it.
  const ViewCamera& lens = job.view.camera;
  for (Visible& visible : job.waiting) {
    const double away = glm::distance(visible.extent.nearestTo(lens.eye()), lens.eye());
    if (away > kFlushDepth) visible.distance = away;
  }
  std::ranges::stable_sort(job.waiting, std::greater(), &Visible::distance);
  if (job.waiting.size() <= kMaxCompared) job.waiting = backToFront(job.waiting, lens);
  std::vector<Batch> batches;
  for (const Visible& one : job.waiting) {
    if (!one.extent.reachesInto(job.within)) continue;
    // Light adds up in any order.
    auto batch = batches.rbegin();
    for (int step = 0; step < kMaxLookedBack && batch != batches.rend() && !canJoin(*batch, one); ++step, ++batch) {
      if (!isAdditive(one) || !isAdditive(*batch->front())) break;
    }
    (batch != batches.rend() && canJoin(*batch, one) ? *batch : batches.emplace_back()).push_back(&one);
  }
  paintAll(job, batches, Pass::through);
}

void SurfacePass::paintAll(Job& job, const std::vector<Batch>& batches, Pass pass,
                           const std::optional<ScissorHole>& blind) {
  if (batches.empty()) return;
  turn(GL_CLIP_DISTANCE0, true);
  if (job.light.site) {
    job.light.number = ++views_;
    masks_.bind();
    job.light.shadows->sun->bind(kSunUnit);
    job.light.shadows->beamMaps->bind(kBeamUnit);
  }
  for (const Batch& batch : batches) {
    blind&& isWallBehind(*batch[0], *blind, job.view.camera) ? paintAround(job, batch, *blind)
                                                             : paint(job, batch, pass);
  }
  stopSlicing();
  turn(GL_CULL_FACE, false);
}

void SurfacePass::paintAround(Job& job, const Batch& batch, const ScissorHole& blind) {
  const auto& [low, size] = blind.outer;
  const glm::ivec2 from = blind.inner.corner;
  const glm::ivec2 to = from + blind.inner.size;
  const glm::ivec2 high = low + size;
  const std::int64_t triangles = job.stats.triangles;
  for (const Rect& part :
       {Rect{low, {size.x, from.y - low.y}}, Rect{{low.x, to.y}, {size.x, high.y - to.y}},
        Rect{{low.x, from.y}, {from.x - low.x, to.y - from.y}}, Rect{{to.x, from.y}, {high.x - to.x, to.y - from.y}}}) {
    if (part.size.x <= 0 || part.size.y <= 0) continue;
    scissor(part);
    paint(job, batch, Pass::solid);
  }
  job.stats.triangles = triangles;
  scissor(blind.inner);
  job.within = {-blind.hidden.front()};
  paint(job, batch, Pass::solid);
  job.within.clear();
  scissor(blind.outer);
}

void SurfacePass::paint(Job& job, const Batch& batch, Pass pass) {
  const bool throughOnly = pass == Pass::through;
  const Visible& first = *batch[0];
  const Instance& instance = *first.instance;
  const Frame& frame = job.frame;
  const bool root = job.view.parent == kNone;
  const Slices slices = slicesOf(job, first);
  const VertexBuffer& vertices = copies_.of(instance, frame.seconds, job.view.camera.eye());
  const bool cutAway = frame.camera.cutAway && root && isOutsideOf(instance, job.view.camera);
  std::vector<const Instance*> instances(batch.size());
  std::ranges::transform(batch, instances.begin(), &Visible::instance);
  const auto isAtExit = [&](const Visible* one) {
    return one->extent.reachesInto(advanced(-slices.exit, -2 * kFlushDepth));
  };
  const SurfaceShader* prepared = nullptr;

  const auto paintRun = [&](const Material& material, const Submesh& run) {
    if (waits(job, material) != throughOnly || (pass == Pass::depth && material.blend == Blend::cutout)) return;
    const SurfaceShader::Features effects = SurfaceShader::effectsOf(material);
    const SurfaceShader::Features wanted =
        job.light.site && pass != Pass::depth ? SurfaceShader::featuresFor(material, job.light, first.light) : 0;
    const bool lit = wanted != 0 && mayUse(effects | wanted);
    if (material.isEffectVolume() && !lit) return;
    job.stats.isAlive = job.stats.isAlive || effects != 0 || (instance.animation && instance.animation->clip != kNone);
    SurfaceShader& shader = shaderFor(lit ? effects | wanted : effects);
    if (std::exchange(prepared, &shader) != &shader) {
      shader.use();
      shader.place(instances, job.projection.toClip(), job.view.anchor, slices.exit, slices.own);
      if (lit) shader.setView(job.light);
      if (lit) shader.setLight(job.light, first.light, job.scene, masks_);
    }
    shader.setEffects(material, *instance.mesh, job.view, frame.seconds);
    if (lit) {
      const bool isRuled =
          frame.surfaceGrid == SurfaceGrid::all || (frame.surfaceGrid == SurfaceGrid::plain && material.plain);
      shader.setMaterial(material, isRuled, *job.light.effort, copies_);
    } else {
      shader.set("baseColor", glm::vec4(plainColorOf(job, material), 1));
    }
    const bool backsApart = material.twoSided && !material.isEffectVolume() &&
                            (throughOnly || (!root && std::ranges::any_of(batch, isAtExit)));
    turn(GL_CULL_FACE, !material.twoSided || backsApart);
    if (backsApart) {
      shader.set("exitSlack", kExitSlackOfBacks);
      cullFaces(GL_FRONT);
      vertices.drawIndexed(run, batch.size(), job.stats);
      cullFaces(GL_BACK);
    }
    shader.set("exitSlack", kExitSlack);
    vertices.drawIndexed(run, batch.size(), job.stats);
  };
  forEachRun(instance, cutAway ? instance.mesh->lining : instance.mesh->submeshes.size(), paintRun);
}

bool SurfacePass::mayUse(SurfaceShader::Features features) {
  if (shaders_.contains(features) || !std::exchange(hasCompiled_, true) || std::chrono::steady_clock::now() < deadline_)
    return true;
  missing_.insert(features);
  return false;
}

SurfaceShader& SurfacePass::shaderFor(SurfaceShader::Features features) {
  return shaders_.try_emplace(features, features).first->second;
}

}  // namespace limen::renderer
