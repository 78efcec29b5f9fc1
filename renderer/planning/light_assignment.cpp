#include "renderer/planning/light_assignment.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

// Half-widths of the shadow cascades, in units of the viewer's scale.
constexpr double kNearCascade = 16;
constexpr double kFarCascade = 192;
/// Each costs a shadow map. Further regions, those of the smallest views, lose their shadow-casting suns.
constexpr std::size_t kMaxShadowedRegions = 12;
constexpr std::size_t kMaxOpenings = 32;
constexpr std::size_t kMaxFittedInstances = 64;

/// An AABB in light space, whose +Z is the direction in which the sunlight travels.
struct LightSpaceBounds : Aabb {
  glm::dmat3 rotation{1};

  LightSpaceBounds(const glm::dvec3& towardSun, const glm::dvec3& up) {
    glm::dvec3 right = glm::cross(towardSun, up);
    if (glm::length(right) < 1e-3) right = glm::cross(towardSun, glm::dvec3(up.y, -up.z, up.x));
    right = glm::normalize(right);
    rotation = glm::transpose(glm::dmat3(right, glm::cross(towardSun, right), -towardSun));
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

std::vector<ShadowProjection> cascadesOf(const Space& space, const LightingRegion& region) {
  LightSpaceBounds bounds(space.sun.direction, space.up);
  bounds.include(space);
  if (bounds.empty()) return {};
  // A margin for dynamic bodies, which move outside the static geometry's bounds.
  bounds.min -= 4 * region.scale;
  bounds.max += 4 * region.scale;
  const ShadowProjection near = cropAround(bounds, region.focus, kNearCascade * region.scale).projection();
  const ShadowProjection far = cropAround(bounds, region.focus, kFarCascade * region.scale).projection();
  return far.width < near.width * 1.25 ? std::vector{far} : std::vector{near, far};
}

/// Sorted by apparent size from the region's focus, the largest first.
std::vector<LightPortal> openingsOf(const Scene& scene, const LightingRegion& region) {
  std::vector<std::pair<double, PortalIndex>> ranked;
  for (const PortalIndex index : scene.spaces[region.space].portals) {
    const Portal& portal = scene.portals[index];
    const double distance = glm::distance(glm::dvec3(portal.pose[3]), region.focus);
    ranked.emplace_back(distance / glm::length(portal.outline[0]), index);
  }
  const auto last = ranked.begin() + std::min(ranked.size(), kMaxOpenings);
  std::ranges::partial_sort(ranked, last);
  std::vector<LightPortal> openings;
  for (const auto& pair : std::span(ranked.begin(), last)) {
    const Portal& portal = scene.portals[pair.second];
    const auto [min, max] = boundsOf(portal.outline);
    const glm::dmat4 pose = glm::translate(portal.pose, glm::dvec3((min + max) / 2.0, 0));
    openings.push_back({pair.second, glm::inverse(pose), (max - min) / 2.0, pose[3]});
    if (!portal.twoSided) continue;
    openings.push_back(openings.back());
    openings.back().toLocal = glm::scale(glm::dmat4(1), {1, 1, -1}) * openings.back().toLocal;
  }
  return openings;
}

/// Whether the light is at least `depth` behind the opening, and in range of it.
bool shinesInto(const Light& light, const LightPortal& opening, double depth) {
  const glm::dvec3 local = opening.toLocal * glm::dvec4(light.position, 1);
  const glm::dvec3 offset(glm::max(glm::abs(glm::dvec2(local)) - opening.halfSize, 0.0), local.z);
  return light.intensity > 0 && -local.z >= depth && glm::length(offset) < light.range;
}

void addLocalLights(const Space& space, const std::vector<LightPortal>& openings, LightingRegion& region) {
  for (const Light& light : space.lights) {
    if (light.intensity <= 0 || light.range <= 0) continue;
    VirtualLight virtualLight{light, {}, true};
    double largest = 0;
    for (const LightPortal& opening : openings) {
      const double angularSize =
          std::sqrt(opening.halfSize.x * opening.halfSize.y) / glm::distance(opening.centre, light.position);
      if (angularSize <= largest || !shinesInto(light, opening, 2 * kFlushDepth)) continue;
      largest = angularSize;
      virtualLight.opening = opening;
    }
    region.lights.push_back(virtualLight);
  }
}

/// `bounds` encloses the space that the sun shines into.
PortalSun makePortalSun(const Portal& portal, const LightSpaceBounds& bounds, const LightPortal& opening,
                        const Sun& sun) {
  LightSpaceBounds box(sun.direction, portal.pose[1]);
  for (const glm::dvec2& vertex : portal.outline) box.include(portal.pose * glm::dvec4(vertex, 0, 1));
  const glm::dvec3 forward = bounds.rotation * -sun.direction;
  if (!bounds.empty()) {
    box.max.z = std::max(box.max.z, glm::dot(glm::max(forward * bounds.min, forward * bounds.max), glm::dvec3(1)));
  }
  box.max.z += 4 * glm::length(opening.halfSize);
  return {opening, sun, box.projection()};
}

void addLightThrough(const Scene& scene, const LightPortal& opening, std::optional<LightSpaceBounds>& bounds,
                     LightingRegion& region) {
  const Portal& portal = scene.portals[opening.portal];
  const Space& exitSpace = scene.spaces[portal.exitSpace];
  const glm::dmat4 inverseWarp = glm::inverse(portal.warp);
  const double scale = glm::length(inverseWarp[0]);
  const glm::dmat3 rotation = glm::dmat3(inverseWarp) / scale;
  const glm::dvec3 exit = portal.warp * glm::dvec4(opening.centre, 1);
  for (Light light : exitSpace.lights) {
    if (glm::distance(light.position, exit) > light.range + glm::length(opening.halfSize) / scale) continue;
    light.position = inverseWarp * glm::dvec4(light.position, 1);
    light.direction = rotation * light.direction;
    light.range *= scale;
    light.intensity *= scale * scale;
    if (shinesInto(light, opening, -kFlushDepth)) region.lights.push_back({light, opening});
  }
  if (const glm::vec3 difference = exitSpace.ambient - scene.spaces[region.space].ambient; difference != glm::vec3(0)) {
    region.portalAmbients.push_back({opening, difference, 5 * std::sqrt(opening.halfSize.x * opening.halfSize.y)});
  }
  Sun sun = exitSpace.sun;
  sun.direction = rotation * sun.direction;
  const bool shinesIn = sun.radiance != glm::vec3(0) && glm::dot(sun.direction, glm::dvec3(opening.front())) < -0.01;
  if (!shinesIn) return;
  if (!bounds) bounds.emplace(glm::dvec3(0, 0, 1), glm::dvec3(0, 1, 0)).include(scene.spaces[region.space]);
  region.portalSuns.push_back(makePortalSun(portal, *bounds, opening, sun));
}

/// The focus lies a short distance into the view.
LightingRegion regionFor(const Scene& scene, const View& view) {
  const ViewCamera& camera = view.camera;
  const double size = camera.orthographic() ? glm::length(camera.halfExtent()) / kNearCascade : camera.scale();
  LightingRegion region{view.space, camera.eye(), std::exp2(std::clamp(std::round(std::log2(size)), -6.0, 6.0))};
  if (view.parent != kNone) {
    region.focus = scene.portals[view.portal].warp * scene.portals[view.portal].pose[3];
  } else if (camera.orthographic()) {
    region.focus += glm::dvec3(camera.eyePlane()) * (camera.farDistance() / 2);
  }
  region.focus += glm::dvec3(view.frustum.front()) * (kNearCascade * region.scale * 0.4);
  return region;
}

}  // namespace

Lighting assignLights(const Scene& scene, const ViewTree& viewTree) {
  Lighting lighting{{}, std::vector(viewTree.views.size(), kNone)};
  std::vector<const View*> views;
  for (const View& view : viewTree.views) {
    if (view.isOpen()) views.push_back(&view);
  }
  std::ranges::stable_sort(views, std::greater(), &View::pixels);

  std::size_t shadowed = 0;
  for (const View* view : views) {
    LightingRegion region = regionFor(scene, *view);
    const auto canShare = [&](const LightingRegion& other) {
      const double radius =
          other.cascades.size() == 2 && shadowed < kMaxShadowedRegions / 3 ? kNearCascade : kFarCascade / 2;
      return other.space == region.space && glm::distance(other.focus, region.focus) < radius * other.scale;
    };
    const auto shared = std::ranges::find_if(lighting.regions, canShare);
    lighting.regionOfView[view - viewTree.views.data()] = static_cast<int>(shared - lighting.regions.begin());
    if (shared != lighting.regions.end()) continue;

    const Space& space = scene.spaces[region.space];
    const std::vector<LightPortal> openings = openingsOf(scene, region);
    addLocalLights(space, openings, region);
    std::optional<LightSpaceBounds> bounds;
    for (const LightPortal& opening : openings) {
      if (scene.portals[opening.portal].exitSpace != kNone) addLightThrough(scene, opening, bounds, region);
    }
    const bool castsShadows = space.sun.shadows && space.sun.radiance != glm::vec3(0);
    if (shadowed < kMaxShadowedRegions || !castsShadows) region.sun = space.sun;
    if (shadowed >= kMaxShadowedRegions) region.portalSuns.clear();
    if (shadowed < kMaxShadowedRegions && castsShadows) region.cascades = cascadesOf(space, region);
    if (!region.cascades.empty() || !region.portalSuns.empty()) ++shadowed;
    lighting.regions.push_back(std::move(region));
  }
  return lighting;
}

glm::vec3 toLinear(const Rgb& color) { return glm::convertSRGBToLinear(glm::vec3(color) / 255.0F); }

}  // namespace limen::renderer
