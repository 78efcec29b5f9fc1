#include "renderer/planning/light_assignment.h"

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

/// Half-widths of the shadow cascades, in units of the viewer's scale.
constexpr std::array<double, kMaxCascades> kCascadeRadii{5, 28, 192};
/// In the same units: views share a region this far from its focus. Beyond the first few regions, they share widely.
constexpr double kRegionRadius = 16;
constexpr std::size_t kMaxSmallRegions = 4;
constexpr std::size_t kMaxOpenings = 32;
constexpr std::size_t kMaxFittedInstances = 64;
/// In one view. The lights of further cells are left out.
constexpr std::size_t kMaxLightCopies = 2048;

/// An AABB in light space, whose +Z is the direction in which the sunlight travels.
struct LightSpaceBounds : Aabb {
  glm::dmat3 rotation{1};

  explicit LightSpaceBounds(glm::dmat3 sunRotation) {
    sunRotation[2] *= -1;
    rotation = glm::transpose(sunRotation);
  }

  void include(const glm::dvec3& point, const glm::dvec3& halfSize = {}) {
    Aabb::include({rotation * point - halfSize, rotation * point + halfSize});
  }

  void include(const Space& space) {
    const glm::dmat3 axes = glm::transpose(rotation);
    const auto add = [&](const OrientedBox& obb) {
      include(obb.centre, {obb.radiusAlong(axes[0]), obb.radiusAlong(axes[1]), obb.radiusAlong(axes[2])});
    };
    // A crowded space's bounds snap to a coarse grid, so that an edit rarely invalidates its shadow maps.
    if (space.instances.size() > kMaxFittedInstances) {
      const Aabb bounds = space.instanceBvh.bounds();
      const double step = std::exp2(std::ceil(std::log2(glm::length(bounds.size()) / 32)));
      add(OrientedBox(Aabb{glm::floor(bounds.min / step) * step, glm::ceil(bounds.max / step) * step}));
      return;
    }
    for (const Instance& instance : space.instances) {
      if (!isEmpty(instance)) add(OrientedBox(instance));
    }
  }

  /// Includes a margin for filtering at the edges.
  ShadowProjection projection() const {
    const glm::dvec3 halfSize = glm::max(max - min, 1e-6) * 0.52;
    return {glm::scale(glm::dmat4(1), 1.0 / halfSize) * glm::translate(glm::dmat4(1), (min + max) / -2.0) *
                glm::dmat4(rotation),
            2 * std::max(halfSize.x, halfSize.y)};
  }
};

/// Crops X and Y to within `radius` of a point. The centre snaps to a grid, so that the shadow map stays cached.
LightSpaceBounds cropAround(LightSpaceBounds box, const glm::dvec3& point, double radius) {
  const glm::dvec3 centre = glm::round(box.rotation * point / (radius * 0.26)) * (radius * 0.26);
  for (int axis = 0; axis < 2; ++axis) {
    if (box.max[axis] - box.min[axis] <= 2 * radius) continue;
    box.min[axis] = centre[axis] - radius;
    box.max[axis] = centre[axis] + radius;
  }
  return box;
}

/// Every copy of a wrapping space is shaded as the original is, so that nothing changes when the viewer passes into the
/// next cell. So a cascade is cropped only along the axes that the lattice does not move along.
LightSpaceBounds cropPeriodic(const Space& space, LightSpaceBounds whole, const LightingRegion& region, double radius) {
  const Lattice& lattice = space.lattice;
  Aabb box = lattice.withCell(space.bounds()).grown(region.scale);
  const glm::dvec3 centre = glm::round(region.focus / (radius * 0.26)) * (radius * 0.26);
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.size[axis] > 0 || lattice.shear[axis] != 0 || box.size()[axis] <= 2 * radius) continue;
    box.min[axis] = std::clamp(centre[axis] - radius, box.min[axis], box.max[axis] - 2 * radius);
    box.max[axis] = box.min[axis] + 2 * radius;
  }
  const Aabb cropped = transformedBounds(box, glm::dmat4(whole.rotation));
  whole.min = {cropped.min.x, cropped.min.y, whole.min.z};
  whole.max = {cropped.max.x, cropped.max.y, whole.max.z};
  return whole;
}

std::vector<ShadowProjection> cascadesOf(const Space& space, const LightingRegion& region) {
  LightSpaceBounds bounds(sunRotationOf(space));
  bounds.include(space);
  if (bounds.empty()) return {};
  if (space.lattice.isPeriodic())
    bounds.Aabb::include(transformedBounds(space.lattice.withCell({}), glm::dmat4(bounds.rotation)));
  // A margin for dynamic bodies, which move outside the static geometry's bounds.
  bounds.min -= 4 * region.scale;
  bounds.max += 4 * region.scale;
  std::vector<ShadowProjection> cascades;
  for (const double radius : kCascadeRadii) {
    const ShadowProjection cascade =
        (space.lattice.isPeriodic() ? cropPeriodic(space, bounds, region, radius * region.scale)
                                    : cropAround(bounds, region.focus, radius * region.scale))
            .projection();
    if (!cascades.empty() && cascade.width < cascades.back().width * 1.25) cascades.pop_back();
    cascades.push_back(cascade);
  }
  return cascades;
}

/// The average light that a point just in front of an opening sees through it.
glm::vec3 lightBeyond(const Scene& scene, const Portal& portal, const PortalAmbient& opening) {
  const Space& exit = scene.spaces[portal.exitSpace];
  const glm::dvec3 inward = -glm::dvec3(opening.front());
  const glm::dvec3 point = opening.centre + inward * (0.2 * glm::length(opening.halfSize));
  const std::optional<AmbientCube> probe = exit.probes.sample(portal.warp * glm::dvec4(point, 1));
  return probe ? lightFacing(*probe, glm::normalize(glm::dmat3(portal.warp) * inward)) : exit.ambient;
}

/// Sorted by apparent size from the region's focus, the largest first.
std::vector<PortalAmbient> portalAmbientsOf(const Scene& scene, const LightingRegion& region) {
  const Space& space = scene.spaces[region.space];
  const auto needsUnbaked = [&](const Portal& portal) { return !portal.isBaked && !space.probes.blocks.empty(); };
  std::vector<std::pair<double, PortalIndex>> ranked;
  for (const PortalIndex index : space.portals) {
    const Portal& portal = scene.portals[index];
    if (portal.exitSpace == kNone) continue;
    if (scene.spaces[portal.exitSpace].ambient == space.ambient && !needsUnbaked(portal)) continue;
    const double distance = glm::distance(glm::dvec3(portal.pose[3]), region.focus);
    ranked.emplace_back(distance / glm::length(portal.outline[0]), index);
  }
  const auto last = ranked.begin() + std::min(ranked.size(), kMaxOpenings);
  std::ranges::partial_sort(ranked, last);

  std::vector<PortalAmbient> openings;
  for (const auto& pair : std::span(ranked.begin(), last)) {
    const Portal& portal = scene.portals[pair.second];
    const auto [min, max] = boundsOf(portal.outline);
    const glm::dmat4 pose = glm::translate(portal.pose, glm::dvec3((min + max) / 2.0, 0));
    const glm::dvec2 halfSize = (max - min) / 2.0;
    for (int side = 0; side < (portal.twoSided ? 2 : 1); ++side) {
      PortalAmbient opening{glm::scale(glm::dmat4(1), {1, 1, 1 - 2 * side}) * glm::inverse(pose), halfSize, pose[3],
                            5 * std::sqrt(halfSize.x * halfSize.y),
                            scene.spaces[portal.exitSpace].ambient - space.ambient};
      if (needsUnbaked(portal)) opening.incoming = lightBeyond(scene, portal, opening);
      openings.push_back(opening);
    }
  }
  return openings;
}

/// The focus lies a short distance into the view.
LightingRegion regionFor(const Scene& scene, const View& view) {
  const ViewCamera& camera = view.camera;
  const double size = camera.orthographic() ? glm::length(camera.halfExtent()) / kRegionRadius : camera.scale();
  LightingRegion region{view.space, camera.eye(), std::exp2(std::clamp(std::round(std::log2(size)), -6.0, 6.0))};
  if (view.parent != kNone) {
    region.focus = scene.portals[view.portal].warp * scene.portals[view.portal].pose[3];
  } else if (camera.orthographic()) {
    region.focus += glm::dvec3(camera.eyePlane()) * (camera.farDistance() / 2);
  }
  region.focus += glm::dvec3(view.frustum.front()) * (kCascadeRadii[0] * region.scale * 0.6);
  region.focus = scene.spaces[view.space].lattice.wrapped(region.focus);
  return region;
}

/// Returns the index of the view's region.
int findOrAddRegion(const Scene& scene, const View& view, std::vector<LightingRegion>& regions) {
  LightingRegion region = regionFor(scene, view);
  const auto canShare = [&](const LightingRegion& other) {
    const bool isSmall = other.cascades.size() > 1 && regions.size() < kMaxSmallRegions;
    return other.space == region.space && glm::distance(other.focus, region.focus) <
                                              (isSmall ? kRegionRadius : kCascadeRadii.back() / 2) * other.scale;
  };
  const auto index = static_cast<int>(std::ranges::find_if(regions, canShare) - regions.begin());
  if (index < std::ssize(regions)) return index;
  const Space& space = scene.spaces[region.space];
  if (space.sun.shadows && space.sun.radiance != glm::vec3(0)) region.cascades = cascadesOf(space, region);
  region.portalAmbients = portalAmbientsOf(scene, region);
  regions.push_back(std::move(region));
  return index;
}

/// Of what occlusion culling has left of the view.
Aabb drawnBoundsOf(const Space& space, const Frame& frame, const View& view) {
  Aabb drawn;
  for (const int index : view.instances)
    drawn.include(OrientedBox(space.instances[index]).bounds().moved(view.cells[0]));
  const Aabb all = view.visibleCopies.empty() ? Aabb() : space.instanceBvh.bounds();
  for (const glm::dvec3& offset : view.visibleCopies) drawn.include(all.moved(offset));
  for (const DynamicInstance& dynamic : frame.dynamicInstances) {
    if (dynamic.space != view.space || isEmpty(dynamic.instance)) continue;
    const OrientedBox box(dynamic.instance);
    for (const glm::dvec3& offset : view.cells) {
      if (box.moved(offset).overlaps(view.frustum)) drawn.include(box.bounds().moved(offset));
    }
  }
  return drawn;
}

struct LightCopy {
  const VirtualLight* light;
  glm::dvec3 offset;
};

/// Those that reach into the frustum, and near what is drawn.
std::vector<LightCopy> lightsInView(const Space& space, const Frame& frame, const View& view,
                                    const SpaceLights& candidates) {
  if (candidates.lights.empty()) return {};
  const Aabb drawn = drawnBoundsOf(space, frame, view);
  std::vector<LightCopy> lights;
  for (const glm::dvec3& offset : view.cells) {
    const auto isInView = [&](const Aabb& box) {
      return box.moved(offset).overlaps(drawn) && OrientedBox(box.moved(offset)).overlaps(view.frustum);
    };
    const std::size_t first = lights.size();
    const OrientedBox box(drawn.moved(-offset));
    candidates.bvh.query(isInView, [&](int index) {
      const VirtualLight& light = candidates.lights[index];
      if (box.overlaps(light.sides) && (light.path.empty() || box.overlaps(light.path[0].front)))
        lights.push_back({&light, offset});
    });
    std::ranges::sort(std::span(lights).subspan(first), {}, &LightCopy::light);
    if (lights.size() >= kMaxLightCopies) break;
  }
  return lights;
}

double apparentRangeOf(const VirtualLight& light, const ViewCamera& camera) {
  const double length = light.isSun ? 2 * glm::distance(light.position, light.aperture[0]) : light.range;
  const double distance = std::max(glm::distance(light.position, camera.eye()), camera.scale());
  const double pixelSize = 2 * camera.halfExtent().y / camera.size().y * (camera.orthographic() ? 1 : distance);
  // A patch of sunlight may lie far nearer than its portal.
  return length / pixelSize * (light.isSun ? 2 : 1);
}

}  // namespace

Lighting assignLights(const Scene& scene, const Frame& frame, const ViewTree& viewTree, VirtualLightCache& cache) {
  Lighting lighting{.regionOfView = std::vector(viewTree.views.size(), kNone)};
  lighting.lightsOfView.resize(viewTree.views.size());
  std::vector<const View*> views;
  for (const View& view : viewTree.views) {
    if (view.isOpen()) views.push_back(&view);
  }
  std::ranges::stable_sort(views, std::greater(), &View::pixels);

  cache.update(scene);
  std::map<std::tuple<const VirtualLight*, int, std::array<double, 3>>, int> listed;
  for (const View* view : views) {
    const auto index = view - viewTree.views.data();
    const int region = lighting.regionOfView[index] = findOrAddRegion(scene, *view, lighting.regions);
    const SpaceLights& candidates = cache.lightsIn(scene, view->space, settingsOf(frame.quality).lightPortalDepth);
    for (const auto& [light, offset] : lightsInView(scene.spaces[view->space], frame, *view, candidates)) {
      const auto [found, isNew] =
          listed.try_emplace({light, region, {offset.x, offset.y, offset.z}}, lighting.lights.size());
      if (isNew) {
        const bool isCopy = offset != glm::dvec3(0);
        lighting.lights.push_back(
            {isCopy ? &lighting.copies.emplace_back(light->moved(offset)) : light, light, region});
      }
      VisibleLight& visible = lighting.lights[found->second];
      visible.rangeInPixels = std::max(visible.rangeInPixels, apparentRangeOf(*visible.light, view->camera));
      lighting.lightsOfView[index].push_back(found->second);
    }
  }
  return lighting;
}

}  // namespace limen::renderer
