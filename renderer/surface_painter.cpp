#include "renderer/surface_painter.h"

namespace limen::render {
namespace {

using Visible = SurfacePainter::Visible;
using Job = SurfacePainter::Job;

/// Surfaces reach a hair behind the exit, or rounding would open cracks along the sill. One that lies in the exit's
/// plane and faces the eye would then block the view, so it is cut a hair beyond.
constexpr glm::vec2 kExitSlack{2.5e-4, -2e-5};
/// The back of a thin wall would too, even where the exit is sunk into it.
constexpr glm::vec2 kExitSlackOfBacks{-1.1 * kFlushDepth};
/// Every two of so many transparent things are compared. More are sorted by distance alone.
constexpr std::size_t kMostCompared = 64;

bool isOutsideOf(const Instance& room, const Lens& lens) {
  if (room.mesh->hollow.empty()) return false;
  const auto isBehind = [&](const HalfSpace& wall) {
    return heightAbove(wall, glm::inverse(room.pose) * glm::dvec4(lens.eye(), 1)) < -kFlushDepth;
  };
  return lens.orthographic() || std::ranges::any_of(room.mesh->hollow, isBehind);
}

void collect(const Instance& instance, const Mover* mover, const View& view, std::vector<Visible>& visible) {
  if (isEmpty(instance)) return;
  const Extent extent(instance);
  if (!std::ranges::all_of(view.frustum, [&](const HalfSpace& side) { return extent.reachesInto(side); })) return;
  visible.push_back({&instance, mover, extent, heightAbove(view.lens.ahead(), extent.centre) + extent.radius});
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
  Slices slices{root && !view.lens.orthographic() ? HalfSpace(0, 0, 0, 1) : view.frustum.front()};
  if (visible.mover) slices.own = visible.mover->slices;
  if (root || !visible.mover) return slices;
  const double overlap = kFlushDepth * glm::length(job.scene.portals[view.portal].warp[0]) +
                         view.lens.pixelSizeAt(visible.instance->pose[3]) / 2;
  for (HalfSpace& own : slices.own) {
    if (glm::distance(own, view.frustum.front()) < overlap)
      slices.exit = own = advanced(view.frustum.front(), -overlap);
  }
  return slices;
}

/// Whether a face of either box parts the two, with the eye on the side of the first.
bool isOnEyeSide(const Extent& near, const Extent& far, const Lens& lens) {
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
std::vector<Visible> backToFront(const std::vector<Visible>& farthestFirst, const Lens& lens) {
  std::vector<Visible> ordered;
  std::vector<bool> taken(farthestFirst.size());
  const auto take = [&](const auto& self, std::size_t index) -> void {
    if (taken[index]) return;
    taken[index] = true;
    const Extent& own = farthestFirst[index].extent;
    for (std::size_t other = 0; other < taken.size(); ++other) {
      const Extent& its = farthestFirst[other].extent;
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

void endSurfaces() {
  stopSlicing();
  glDisable(GL_CULL_FACE);
}

}  // namespace

void SurfacePainter::paintSolid(Job& job) {
  const View& view = job.view;
  visible_.clear();
  for (const Instance& instance : job.scene.spaces[view.space].instances) collect(instance, nullptr, view, visible_);
  for (const Mover& mover : job.frame.movers) {
    const bool isOwn = mover.ownEye && glm::distance(*mover.ownEye, view.lens.eye()) < 1e-3 * view.lens.scale();
    if (mover.space == view.space && !isOwn) collect(mover.instance, &mover, view, visible_);
  }
  // Rooms and floors come last, so that what they would shade is mostly covered already.
  std::ranges::stable_sort(visible_, {}, &Visible::distance);

  for (const Lamp& lamp : job.light.site ? job.light.site->lamps : std::span<const Lamp>()) {
    const auto isLit = [&](const HalfSpace& side) {
      return heightAbove(side, lamp.light.position) > -lamp.light.range;
    };
    if (std::ranges::all_of(view.frustum, isLit)) job.lamps.push_back(&lamp);
  }
  begin(job);
  for (const Visible& visible : visible_) paint(job, visible, false);
  endSurfaces();
}

void SurfacePainter::paintWaiting(Job& job) {
  // By what is nearest of each, but that which encloses the eye lies behind all that is in it.
  const Lens& lens = job.view.lens;
  for (Visible& visible : job.waiting) {
    const double away = glm::distance(visible.extent.nearestTo(lens.eye()), lens.eye());
    if (away > kFlushDepth) visible.distance = away;
  }
  std::ranges::stable_sort(job.waiting, std::greater(), &Visible::distance);
  if (job.waiting.size() <= kMostCompared) job.waiting = backToFront(job.waiting, lens);
  begin(job);
  for (const Visible& visible : job.waiting) paint(job, visible, true);
  endSurfaces();
}

void SurfacePainter::begin(Job& job) {
  glEnable(GL_CLIP_DISTANCE0);
  if (!job.light.site) return;
  job.light.number = ++views_;
  masks_.bind();
  job.light.shadows->sun->bind(kSunUnit);
  job.light.shadows->beamMaps->bind(kBeamUnit);
}

void SurfacePainter::paint(Job& job, const Visible& visible, bool throughOnly) {
  const Instance& instance = *visible.instance;
  const Frame& frame = job.frame;
  const bool lit = job.light.site != nullptr;
  const bool root = job.view.parent == kNone;
  if (lit) chooseLight(job.light, job.lamps, visible.extent, chosen_);
  const Slices slices = slicesOf(job, visible);
  const Vertices& vertices = copies_.of(instance.mesh);
  const bool cutAway = frame.cutAway && root && isOutsideOf(instance, job.view.lens);
  const SurfaceShader* prepared = nullptr;
  bool waits = false;

  forEachRun(instance, cutAway ? instance.mesh->lining : instance.mesh->parts.size(),
             [&](const Material& material, const Part& run) {
               const bool showsThrough = (lit || frame.mode == Mode::overdraw) && material.showsThrough();
               waits = waits || showsThrough;
               if (showsThrough != throughOnly) return;
               const bool isRuled = frame.ruling == Ruling::all || (frame.ruling == Ruling::plain && material.plain);
               SurfaceShader& shader = shaderFor(lit ? SurfaceShader::featuresFor(material, job.light, chosen_) : 0);
               if (std::exchange(prepared, &shader) != &shader) {
                 shader.use();
                 shader.place(instance, job.projection.toClip(), slices.exit, slices.own);
                 if (lit) shader.setView(job.light);
                 if (lit) shader.setInstance(instance, job.light, chosen_, job.scene, masks_);
               }
               if (lit) {
                 shader.setMaterial(material, isRuled, *job.light.effort, copies_);
               } else {
                 shader.setColor({plainColorOf(job, material), 1});
               }
               const bool backsApart =
                   material.twoSided &&
                   (showsThrough || (!root && visible.extent.reachesInto(advanced(-slices.exit, -2 * kFlushDepth))));
               turn(GL_CULL_FACE, !material.twoSided || backsApart);
               if (backsApart) {
                 shader.setExitSlack(kExitSlackOfBacks);
                 glCullFace(GL_FRONT);
                 vertices.drawIndexed(run, job.stats);
                 glCullFace(GL_BACK);
               }
               shader.setExitSlack(kExitSlack);
               vertices.drawIndexed(run, job.stats);
             });
  if (waits && !throughOnly) job.waiting.push_back(visible);
}

SurfaceShader& SurfacePainter::shaderFor(SurfaceShader::Features features) {
  return shaders_.try_emplace(features, features).first->second;
}

}  // namespace limen::render
