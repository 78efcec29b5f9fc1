#include "renderer/planning/virtual_lights.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <numeric>

#include "renderer/core/clipping.h"
#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

/// A space keeps this many lights from beyond its portals, and four more for each of its own portals. Among portals
/// that see each other, the faintest images of a light are left out.
constexpr std::size_t kMaxLightsThroughPortals = 512;
constexpr std::size_t kMaxSidePlanes = 8;

std::uint64_t combinedId(std::uint64_t id, std::int64_t value) {
  return (id ^ id >> 29) * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(value + 2) * 0xbf58476d1ce4e5b9;
}

glm::dvec3 centroidOf(const std::vector<glm::dvec3>& polygon) {
  return std::reduce(polygon.begin(), polygon.end()) / static_cast<double>(polygon.size());
}

double radiusOf(const std::vector<glm::dvec3>& polygon) {
  const glm::dvec3 centre = centroidOf(polygon);
  double radius = 0;
  for (const glm::dvec3& vertex : polygon) radius = std::max(radius, glm::distance(vertex, centre));
  return radius;
}

/// The planes that enclose the light's rays through a convex polygon.
std::vector<HalfSpace> planesThrough(const VirtualLight& light, const std::vector<glm::dvec3>& polygon) {
  std::vector<HalfSpace> planes;
  const glm::dvec3 inside = centroidOf(polygon);
  const double minEdge = 1e-6 * radiusOf(polygon);
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const glm::dvec3& vertex = polygon[index];
    const glm::dvec3 edge = polygon[(index + 1) % polygon.size()] - vertex;
    if (glm::length(edge) <= minEdge) continue;
    glm::dvec3 normal = glm::normalize(glm::cross(edge, light.isSun ? light.rotation[2] : light.position - vertex));
    if (glm::dot(normal, inside - vertex) < 0) normal = -normal;
    planes.emplace_back(normal, -glm::dot(normal, vertex));
  }
  return planes;
}

/// The corners of a rectangle in the XY plane of `pose`.
std::vector<glm::dvec3> rectangleOf(const glm::dmat4& pose, const glm::dvec2& min, const glm::dvec2& max) {
  std::vector<glm::dvec3> corners;
  for (const glm::dvec2& corner : {min, {max.x, min.y}, max, {min.x, max.y}})
    corners.emplace_back(pose * glm::dvec4(corner, 0, 1));
  return corners;
}

/// It has a margin for bodies, and is rounded so that an edit rarely changes it.
Aabb extentOf(const Space& space) {
  constexpr double kStep = 16;
  const Aabb bounds{space.bounds().min - space.lattice.size, space.bounds().max + space.lattice.size};
  return {glm::floor(bounds.min / kStep - 0.3) * kStep, glm::ceil(bounds.max / kStep + 0.3) * kStep};
}

VirtualLight localLightOf(const Light& source, std::uint64_t id) {
  VirtualLight light{.id = id,
                     .position = source.position,
                     .rotation = source.rotation,
                     .radiance = toLinear(source.color) * static_cast<float>(source.intensity),
                     .range = source.range,
                     .innerCosine = source.innerCosine,
                     .outerCosine = source.outerCosine,
                     .shadows = source.shadows,
                     .bounds = Aabb{source.position, source.position}.grown(source.range)};
  light.sides = light.conePlanes();
  return light;
}

/// Sets the sides and the bounds of a light that has its aperture, and a sun's position and range.
void fitToAperture(VirtualLight& light, const Portal& portal, const Aabb& extent) {
  std::vector<glm::dvec3> outline = light.aperture;
  if (outline.size() > kMaxSidePlanes) {
    Aabb local;
    for (const glm::dvec3& vertex : outline)
      local.include((vertex - glm::dvec3(portal.pose[3])) * glm::dmat3(portal.pose));
    outline = rectangleOf(portal.pose, local.min, local.max);
  }
  light.sides = planesThrough(light, outline);
  light.bounds = {};
  for (const glm::dvec3& vertex : outline) light.bounds.include(vertex);
  if (light.isSun) {
    const glm::dvec3 direction = -light.rotation[2];
    const glm::dvec3 gaps = glm::mix(light.bounds.max - extent.min, extent.max - light.bounds.min,
                                     glm::greaterThan(direction, glm::dvec3(0)));
    const glm::dvec3 lengths = gaps / glm::max(glm::abs(direction), 1e-12);
    light.position = centroidOf(light.aperture);
    light.range = std::min({lengths.x, lengths.y, lengths.z}) + radiusOf(outline);
    light.bounds.include({light.bounds.min + direction * light.range, light.bounds.max + direction * light.range});
    return;
  }
  const double growth = light.range / -signedDistance(light.path[0].front, light.position);
  for (const glm::dvec3& vertex : outline) light.bounds.include(glm::mix(light.position, vertex, growth));
  light.bounds = {glm::max(light.bounds.min, light.position - light.range),
                  glm::min(light.bounds.max, light.position + light.range)};
}

/// One visible side of a linked portal.
struct Opening {
  const Portal& portal;
  std::int64_t key;  ///< unique among the sides of all portals
  LightPathStep step;
  glm::dmat4 inverseWarp{1};
  std::vector<glm::dvec3> outline;
};

/// `beyond` is in the exit's space. Nothing if it does not shine through the opening.
std::optional<VirtualLight> lightThrough(const Opening& opening, const VirtualLight& beyond, const Aabb& extent) {
  const HalfSpace& front = opening.step.front;
  const double scale = glm::length(opening.inverseWarp[0]);
  VirtualLight light{.id = combinedId(beyond.id, opening.key),
                     .isSun = beyond.isSun,
                     .position = opening.inverseWarp * glm::dvec4(beyond.position, 1),
                     .rotation = glm::dmat3(opening.inverseWarp) / scale * beyond.rotation,
                     .radiance = beyond.radiance * toLinear(opening.portal.tint) *
                                 static_cast<float>(beyond.isSun ? 1 : scale * scale),
                     .range = beyond.range * scale,
                     .innerCosine = beyond.innerCosine,
                     .outerCosine = beyond.outerCosine,
                     .shadows = beyond.shadows};
  // A light is symmetric about its own Z, so it stays right-handed in a mirror.
  if (glm::determinant(light.rotation) < 0) light.rotation[0] *= -1;
  if (light.isSun) {
    if (glm::dot(light.rotation[2], glm::dvec3(front)) > -0.01) return {};
  } else {
    const double behind = -signedDistance(front, light.position);
    if (behind < -kFlushDepth || behind >= light.range) return {};
    // A light in the portal's plane would see its aperture edge on.
    light.position -= glm::dvec3(front) * std::max(kFlushDepth - behind, 0.0);
  }

  light.path = {opening.step};
  for (const LightPathStep& step : beyond.path) {
    light.path.push_back(
        {step.portal, step.exitSpace, step.warp * opening.step.warp, transformedPlane(step.front, opening.step.warp)});
  }
  std::vector<HalfSpace> planes;
  if (!beyond.path.empty()) {
    planes = planesThrough(beyond, beyond.aperture);
    planes.push_back(offsetPlane(beyond.path[0].front, 2 * kFlushDepth));
  }
  // A spot light's own sides do not clip the aperture, whose edge is as sharp as a shadow's.
  const auto isOutside = [&](const HalfSpace& side) {
    const HalfSpace here = side * opening.step.warp;
    return std::ranges::all_of(opening.outline,
                               [&](const glm::dvec3& vertex) { return signedDistance(here, vertex) < 0; });
  };
  if (std::ranges::any_of(beyond.sides, isOutside)) return {};
  for (HalfSpace& plane : planes) plane = transformedPlane(plane, opening.step.warp);
  light.aperture = opening.outline;
  clipPolygon(light.aperture, planes);
  if (light.aperture.size() < 3) return {};
  glm::dvec3 area(0);
  for (std::size_t index = 2; index < light.aperture.size(); ++index)
    area += glm::cross(light.aperture[index - 1] - light.aperture[0], light.aperture[index] - light.aperture[0]);
  if (glm::length(area) < 1e-5 * std::pow(radiusOf(opening.outline), 2)) return {};
  if (!light.isSun &&
      glm::distance(centroidOf(light.aperture), light.position) - radiusOf(light.aperture) >= light.range)
    return {};
  fitToAperture(light, opening.portal, extent);
  return light;
}

std::vector<Opening> sidesOf(const Portal& portal, PortalIndex index) {
  const glm::dvec3 normal = portal.pose[2];
  Opening opening{portal,
                  std::int64_t{2} * index,
                  {index, portal.exitSpace, portal.warp, {normal, -glm::dot(normal, glm::dvec3(portal.pose[3]))}},
                  glm::inverse(portal.warp)};
  for (const glm::dvec2& vertex : portal.outline) opening.outline.emplace_back(portal.pose * glm::dvec4(vertex, 0, 1));
  std::vector<Opening> sides{opening};
  opening.step.front *= -1;
  ++opening.key;
  if (portal.twoSided) sides.push_back(opening);
  return sides;
}

/// Roughly how much light comes through the aperture.
double fluxOf(const VirtualLight& light) {
  const double radius = radiusOf(light.aperture);
  const double distance = std::max(glm::distance(centroidOf(light.aperture), light.position), radius);
  return luminanceOf(light.radiance) * std::pow(light.isSun ? radius : radius / distance, 2);
}

void keepBrightest(std::vector<VirtualLight>& lights, std::size_t count) {
  if (lights.size() <= count) return;
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(lights.size());
  for (const VirtualLight& light : lights) ranked.emplace_back(-fluxOf(light), ranked.size());
  std::ranges::sort(ranked);
  std::vector<VirtualLight> kept;
  for (const auto& [flux, index] : std::span(ranked).first(count)) kept.push_back(std::move(lights[index]));
  lights = std::move(kept);
}

}  // namespace

VirtualLight VirtualLight::moved(const glm::dvec3& offset) const {
  VirtualLight copy = *this;
  if (offset == glm::dvec3(0)) return copy;
  for (int axis = 0; axis < 3; ++axis) copy.id = combinedId(copy.id, std::llround(offset[axis] * 16));
  copy.position += offset;
  copy.bounds = bounds.moved(offset);
  for (glm::dvec3& vertex : copy.aperture) vertex += offset;
  for (HalfSpace& side : copy.sides) side = movedPlane(side, offset);
  for (LightPathStep& step : copy.path) {
    step.warp = glm::translate(step.warp, -offset);
    step.front = movedPlane(step.front, offset);
  }
  return copy;
}

std::vector<HalfSpace> VirtualLight::conePlanes() const {
  if (outerCosine < 0.01) return {};
  glm::dmat4 ahead(rotation);
  ahead[3] = glm::dvec4(position - rotation[2], 1);
  const glm::dvec2 halfSize(std::tan(std::acos(outerCosine)));
  return planesThrough(*this, rectangleOf(ahead, -halfSize, halfSize));
}

double VirtualLight::attenuationAt(const glm::dvec3& point) const {
  if (isSun) return 1;
  const glm::dvec3 offset = point - position;
  const double squared = std::max(glm::dot(offset, offset), 1e-8);
  const double fraction = squared / (range * range);
  if (fraction >= 1) return 0;
  const double cosine = -glm::dot(offset, rotation[2]) / std::sqrt(squared);
  const double inCone = std::clamp((cosine - outerCosine) / std::max(innerCosine - outerCosine, 1e-5), 0.0, 1.0);
  const double window = (1 - fraction * fraction) * inCone;
  return window * window / squared;
}

void VirtualLightCache::update(const Scene& scene) {
  constexpr std::size_t kMaxEntries = 4096;
  const auto hasOtherExtent = [&](const auto& pair) {
    return pair.first.second > 0 && pair.second.extent != extentOf(scene.spaces[pair.first.first]);
  };
  if (!scene.lightVersion || scene.lightVersion != version_ || entries_.size() > kMaxEntries ||
      std::ranges::any_of(entries_, hasOtherExtent))
    entries_.clear();
  version_ = scene.lightVersion;
}

const SpaceLights& VirtualLightCache::lightsIn(const Scene& scene, SpaceIndex space, int depth) {
  const auto [entry, isNew] = entries_.try_emplace({space, depth});
  SpaceLights& found = entry->second.found;
  if (!isNew) return found;
  const Space& here = scene.spaces[space];
  const Aabb& extent = entry->second.extent = extentOf(here);

  for (const PortalIndex index : depth > 0 ? here.portals : std::span<const PortalIndex>()) {
    const Portal& portal = scene.portals[index];
    if (portal.exitSpace == kNone) continue;
    const SpaceLights& beyond = lightsIn(scene, portal.exitSpace, depth - 1);
    const Aabb exit = transformedBounds(portalBounds(portal), portal.warp);
    const Space& exitSpace = scene.spaces[portal.exitSpace];
    const std::vector<VirtualLight> nearExit = lightsNear(beyond, exitSpace.lattice, exit);
    const VirtualLight sun{.id = combinedId(combinedId(0, portal.exitSpace), kNone),
                           .isSun = true,
                           .rotation = sunRotationOf(exitSpace),
                           .radiance = exitSpace.sun.radiance,
                           .shadows = exitSpace.sun.shadows};
    for (const Opening& opening : sidesOf(portal, index)) {
      const auto add = [&](const VirtualLight& light) {
        if (auto through = lightThrough(opening, light, extent)) found.lights.push_back(std::move(*through));
      };
      if (sun.radiance != glm::vec3(0)) add(sun);
      std::ranges::for_each(nearExit, add);
    }
  }
  keepBrightest(found.lights, kMaxLightsThroughPortals + 4 * here.portals.size());

  for (int index = 0; index < std::ssize(here.lights); ++index) {
    const Light& light = here.lights[index];
    if (light.intensity > 0 && light.range > 0)
      found.lights.push_back(localLightOf(light, combinedId(combinedId(0, space), index)));
  }
  for (int index = 0; index < std::ssize(found.lights); ++index) found.bvh.put(index, found.lights[index].bounds);
  found.bvh.rebuildIfNeeded();
  return found;
}

std::vector<VirtualLight> lightsNear(const SpaceLights& all, const Lattice& lattice, const Aabb& box) {
  std::vector<VirtualLight> lights;
  lattice.forEachOverlap(all.bvh.bounds(), box, [&](const glm::dvec3& offset) {
    std::vector<int> indices;
    all.bvh.query([&](const Aabb& bounds) { return bounds.moved(offset).overlaps(box); },
                  [&](int index) { indices.push_back(index); });
    std::ranges::sort(indices);
    for (const int index : indices) lights.push_back(all.lights[index].moved(offset));
  });
  return lights;
}

glm::dmat3 sunRotationOf(const Space& space) {
  const glm::dvec3& toSun = space.sun.direction;
  glm::dvec3 right = glm::cross(toSun, space.up);
  if (glm::length(right) < 1e-3) right = glm::cross(toSun, glm::dvec3(space.up.y, -space.up.z, space.up.x));
  right = glm::normalize(right);
  return {right, glm::cross(toSun, right), toSun};
}

glm::vec3 toLinear(const Rgb& color) { return glm::convertSRGBToLinear(glm::vec3(color) / 255.0F); }

}  // namespace limen::renderer
