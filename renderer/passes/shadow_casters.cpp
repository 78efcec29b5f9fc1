#include "renderer/passes/shadow_casters.h"

#include <utility>

#include "renderer/planning/screen_polygon.h"

namespace limen::renderer {
namespace {

constexpr HalfSpace kEverywhere{0, 0, 0, 1};

/// From the volume's space to the clip coordinates of the target.
glm::dmat4 toClipOf(const CasterVolume& volume, const ShadowTarget& target) {
  return target.projection * glm::inverse(volume.warp);
}

/// The same, cropped to the area that is being drawn.
glm::dmat4 cullMatrixOf(const CasterVolume& volume, const ShadowTarget& target) {
  const Rect& area = target.area;
  const double size = target.size;
  const glm::dvec2 centre = glm::dvec2(2 * area.origin + area.size) / size - 1.0;
  return glm::translate(glm::scale(glm::dmat4(1), {size / glm::dvec2(area.size + 2), 1}), {-centre, 0}) *
         toClipOf(volume, target);
}

/// A portal casts a shadow only if its visible side faces away from the light: from there it shows another space.
bool blocksLight(const Portal& portal, const glm::dvec4& light) {
  return portal.twoSided || glm::dot(glm::dvec3(portal.pose[2]), glm::dvec3(light - portal.pose[3] * light.w)) < 0;
}

}  // namespace

ShadowFrame::ShadowFrame(const Scene& drawnScene, const Frame& drawnFrame, FrameStats& frameStats)
    : scene(drawnScene), frame(drawnFrame), stats(frameStats) {
  for (const DynamicInstance& dynamic : frame.dynamicInstances) {
    if (!isEmpty(dynamic.instance)) dynamics.emplace_back(&dynamic, OrientedBox(dynamic.instance));
  }
}

std::vector<glm::dvec3> ShadowFrame::cellsOf(const CasterVolume& volume) const {
  const Space& space = scene.spaces[volume.space];
  if (!space.lattice.isPeriodic()) return {glm::dvec3(0)};
  Aabb contents = space.bounds();
  for (const auto& [dynamic, box] : dynamics) {
    if (dynamic->space == volume.space) contents.include(box.bounds());
  }
  if (contents.empty()) return {};
  std::vector<glm::dvec3> cells = space.lattice.offsetsAround(volume.origin, space.lattice.repeats);
  std::erase_if(cells,
                [&](const glm::dvec3& cell) { return !OrientedBox(contents.moved(cell)).overlaps(volume.bounds); });
  return cells;
}

std::optional<Rect> CasterChanges::areaOn(const glm::dmat4& projection, int size) const {
  Rect whole{{0, 0}, glm::ivec2(size)};
  if (isEverything) return whole;
  Aabb area;
  for (const OrientedBox& box : boxes) {
    if (!box.overlapsProjection(projection)) continue;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec4 clip = projection * glm::dvec4(box.corner(corner), 1);
      if (clip.w < 1e-9) return whole;
      area.include(glm::dvec3(clip) / clip.w);
    }
  }
  if (area.empty()) return {};
  // With a margin for the rasteriser's rounding.
  const auto texelOf = [&](const glm::dvec2& point, int margin) {
    const glm::ivec2 index(glm::floor((glm::clamp(point, -1.0, 1.0) + 1.0) / 2.0 * double(size)));
    return glm::clamp(index + margin, 0, size);
  };
  return Rect{texelOf(area.min, -1), texelOf(area.max, 2) - texelOf(area.min, -1)};
}

void CasterTracker::update(const ShadowFrame& shadowFrame, const CasterVolume& volume, CasterChanges& changes) {
  const Space& space = shadowFrame.scene.spaces[volume.space];
  const std::vector<glm::dvec3> cells = shadowFrame.cellsOf(volume);
  const auto isInVolume = [&](const OrientedBox& box) {
    return std::ranges::any_of(cells, [&](const glm::dvec3& cell) { return box.moved(cell).overlaps(volume.bounds); });
  };
  const auto add = [&](const OrientedBox& box) {
    const glm::dmat4 toLit = glm::inverse(volume.warp);
    for (const glm::dvec3& cell : cells) {
      OrientedBox& added = changes.boxes.emplace_back(box);
      added.centre = toLit * glm::dvec4(box.centre + cell, 1);
      added.halfAxes = glm::dmat3(toLit) * box.halfAxes;
    }
  };
  const auto findAnimatedIn = [&](const std::optional<Aabb>& within) {
    if (!volume.hasDynamics) return;
    findAnimated(space,
                 [&](const Aabb& box) { return (!within || box.overlaps(*within)) && isInVolume(OrientedBox(box)); });
  };
  const std::size_t newCount = space.dirtyCount - std::exchange(dirtyCount_, space.dirtyCount);
  if (!space.version || version_ != space.version || newCount > space.dirtyBounds.size()) {
    version_ = space.version;
    changes.isEverything = changes.hasStatic = true;
    findAnimatedIn({});
  } else {
    for (const Aabb& box : std::span(space.dirtyBounds).last(newCount)) {
      if (!isInVolume(OrientedBox(box))) continue;
      changes.hasStatic = true;
      add(OrientedBox(box));
      findAnimatedIn(box);
    }
  }
  if (!volume.hasDynamics) return;

  const bool timeChanged = std::exchange(seconds_, shadowFrame.frame.seconds) != shadowFrame.frame.seconds;
  for (const Aabb& box : timeChanged ? animated_ : std::span<const Aabb>()) add(OrientedBox(box));
  std::size_t count = 0;
  for (const auto& [dynamic, box] : shadowFrame.dynamics) {
    if (dynamic->space != volume.space || !isInVolume(box)) continue;
    if (count == dynamics_.size()) dynamics_.emplace_back();
    Instance& previous = dynamics_[count++];
    const Instance& current = dynamic->instance;
    if (previous.mesh == current.mesh && previous.pose == current.pose && !(timeChanged && current.animation)) continue;
    if (previous.mesh) add(OrientedBox(previous));
    add(box);
    previous = current;
  }
  for (const Instance& gone : std::span(dynamics_).subspan(count)) add(OrientedBox(gone));
  dynamics_.resize(count);
}

void CasterTracker::findAnimated(const Space& space, const Bvh::Predicate& accepts) {
  std::erase_if(animated_, accepts);
  space.instanceBvh.query(accepts, [&](int index) {
    if (space.instances[index].animation) animated_.push_back(OrientedBox(space.instances[index]).bounds());
  });
}

void ShadowCasterRenderer::drawStatic(const ShadowFrame& shadowFrame, const CasterVolume& volume,
                                      const ShadowTarget& target) {
  const Space& space = shadowFrame.scene.spaces[volume.space];
  const glm::dmat4 toClip = toClipOf(volume, target);
  const auto mayCastFrom = [&, cullMatrix = cullMatrixOf(volume, target)](const glm::dvec3& cell, const Aabb& bounds) {
    const OrientedBox box(bounds.moved(cell));
    return box.overlaps(volume.bounds) && box.overlapsProjection(cullMatrix);
  };
  std::vector<glm::dvec3> cells = shadowFrame.cellsOf(volume);
  std::erase_if(cells,
                [&, all = space.bounds()](const glm::dvec3& cell) { return all.empty() || !mayCastFrom(cell, all); });
  if (cells.empty()) return;
  cells_.setOffsets(cells);
  const auto mayCast = [&](const Aabb& bounds) {
    return std::ranges::any_of(cells, [&](const glm::dvec3& cell) { return mayCastFrom(cell, bounds); });
  };
  std::vector<const Instance*> casters;
  const auto addCaster = [&](int index) {
    if (OrientedBox(space.instances[index]).radius > target.texelSize / 2) casters.push_back(&space.instances[index]);
  };
  if (volume.hasInstances) space.instanceBvh.query(mayCast, addCaster);
  std::ranges::sort(casters, {},
                    [](const Instance* instance) { return std::tie(instance->mesh, instance->materials); });
  for (auto first = casters.begin(); first != casters.end();) {
    auto last = first + 1;
    while (last != casters.end() && last - first < std::ptrdiff_t{kMaxInstances} &&
           canInstanceTogether(**first, **last))
      ++last;
    drawInstances(shadowFrame, volume, target, std::span(std::exchange(first, last), last));
  }

  space.portalBvh.query(mayCast, [&](PortalIndex index) {
    const Portal& portal = shadowFrame.scene.portals[index];
    const auto [min, max] = boundsOf(portal.outline);
    const bool isShrunk = std::ranges::binary_search(volume.shrunkPortals, index);
    const glm::dvec2 fraction = isShrunk ? glm::max(1.0 - 8 * target.texelSize / (max - min), 0.0) : glm::dvec2(1);
    std::vector<glm::dvec3> polygon;
    polygon.reserve(portal.outline.size());
    for (const glm::dvec2& vertex : portal.outline)
      polygon.emplace_back(portal.pose * glm::dvec4(glm::mix((min + max) / 2.0, vertex, fraction), 0, 1));
    for (const glm::dvec3& cell : cells) {
      if (!mayCastFrom(cell, portalBounds(portal))) continue;
      std::vector<glm::dvec3> copy = polygon;
      for (glm::dvec3& vertex : copy) vertex += cell;
      const bool blocks = blocksLight(portal, volume.light - glm::dvec4(cell * volume.light.w, 0));
      if (blocks) drawPolygon(copy, toClip, volume.clipPlanes, shadowFrame.stats);
    }
  });
}

void ShadowCasterRenderer::drawDynamic(const ShadowFrame& shadowFrame, const CasterVolume& volume,
                                       const ShadowTarget& target) {
  if (!volume.hasDynamics || shadowFrame.dynamics.empty()) return;
  const glm::dmat4 cullMatrix = cullMatrixOf(volume, target);
  const std::vector<glm::dvec3> cells = shadowFrame.cellsOf(volume);
  for (const auto& [dynamic, box] : shadowFrame.dynamics) {
    if (dynamic->space != volume.space) continue;
    std::vector<glm::dvec3> casting;
    for (const glm::dvec3& cell : cells) {
      if (box.moved(cell).overlaps(volume.bounds) && box.moved(cell).overlapsProjection(cullMatrix))
        casting.push_back(cell);
    }
    // Its own clip planes differ from cell to cell.
    const std::size_t cellsPerDraw = dynamic->clipPlanes.empty() ? casting.size() : 1;
    for (std::size_t first = 0; first < casting.size(); first += cellsPerDraw) {
      cells_.setOffsets(std::span(casting).subspan(first, cellsPerDraw));
      std::vector<HalfSpace> planes = dynamic->clipPlanes;
      for (HalfSpace& plane : planes) plane = movedPlane(plane, casting[first]);
      drawInstances(shadowFrame, volume, target, std::array{&dynamic->instance}, planes);
    }
  }
}

void ShadowCasterRenderer::clearOutside(const std::vector<glm::dvec3>& aperture, const ShadowTarget& target,
                                        FrameStats& stats) {
  DepthMap::clear(0);
  setDepthFunc(GL_ALWAYS);
  setDepthRange(1, 1);
  drawPolygon(aperture, target.projection, {}, stats);
  setDepthRange(0, 1);
  setDepthFunc(GL_LESS);
}

void ShadowCasterRenderer::drawInstances(const ShadowFrame& shadowFrame, const CasterVolume& volume,
                                         const ShadowTarget& target, std::span<const Instance* const> instances,
                                         std::span<const HalfSpace> ownPlanes) {
  const Instance& instance = *instances[0];
  const VertexBuffer& vertices = resources_.bufferFor(instance, volume.hasDynamics ? shadowFrame.frame.seconds : 0, {});
  std::vector<HalfSpace> planes = volume.clipPlanes;
  planes.insert(planes.end(), ownPlanes.begin(), ownPlanes.end());
  if (planes.empty()) planes.push_back(kEverywhere);
  // A light shines out of the solid that it is in, such as its bulb. A clipped mesh exposes its back faces.
  const bool cullsBackFaces = ownPlanes.empty() && !volume.isEnteredByPortal;
  setMirrored(glm::determinant(glm::dmat3(volume.warp)) < 0);
  forEachMaterialRun(instance, instance.mesh->submeshes.size(), [&](const Material& material, const Submesh& run) {
    if (material.isTransparent()) return;
    const bool isCutout = material.blend == Blend::cutout && material.texture.image;
    const MeshProgram& program = isCutout ? cutout_ : opaque_;
    program.use();
    program.setInstances(instances, toClipOf(volume, target), volume.origin, planes[0], std::span(planes).subspan(1));
    program.set("light", glm::vec4(volume.light - glm::dvec4(volume.origin * volume.light.w, 0)));
    program.set("casterOffset", static_cast<float>(target.casterOffset * glm::length(volume.warp[0])));
    if (isCutout) {
      program.set("uvTransform", material.uvTransform);
      program.set("cutoff", material.cutoff);
      resources_.bind(kColorUnit, material.texture, settingsOf(shadowFrame.frame.quality));
    }
    setEnabled(GL_CULL_FACE, cullsBackFaces && !material.twoSided);
    vertices.drawIndexed(run, instances.size(), cells_, shadowFrame.stats);
  });
}

void ShadowCasterRenderer::drawPolygon(const std::vector<glm::dvec3>& polygon, const glm::dmat4& toClip,
                                       std::span<const HalfSpace> clipPlanes, FrameStats& stats) {
  std::vector<glm::vec3> vertices;
  vertices.reserve(polygon.size());
  for (const glm::dvec3& vertex : polygon) vertices.emplace_back(vertex - polygon[0]);
  polygon_.setData(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
  opaque_.use();
  opaque_.set("casterOffset", 0.0F);
  const Instance placed{.pose = glm::translate(glm::dmat4(1), polygon[0])};
  opaque_.setInstances(std::array{&placed}, toClip, polygon[0], kEverywhere, clipPlanes);
  setEnabled(GL_CULL_FACE, false);
  polygon_.draw(GL_TRIANGLE_FAN, 0, vertices.size(), stats);
}

}  // namespace limen::renderer
