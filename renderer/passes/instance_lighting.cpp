// Chooses where an instance's indirect light comes from.
#include "renderer/passes/surface_shader.h"

namespace limen::renderer {
namespace {

/// The part of a body that is in this space may be all in front of its centre.
glm::dvec3 probePointOf(const DynamicInstance* dynamic, const OrientedBox& obb) {
  glm::dvec3 point = obb.centre;
  for (const HalfSpace& plane : dynamic ? dynamic->clipPlanes : std::span<const HalfSpace>())
    point += glm::dvec3(plane) * std::max(0.1 * obb.radius - signedDistance(plane, point), 0.0);
  return point;
}

/// Each side of a large thing, such as a door, takes the light in front of that side.
std::optional<AmbientCube> probeLightOf(const ProbeGrid& probes, const DynamicInstance* dynamic,
                                        const OrientedBox& obb) {
  std::optional<AmbientCube> cube = probes.sample(probePointOf(dynamic, obb));
  for (int side = 0; side < 6 && cube && obb.radius > probes.spacing && (!dynamic || dynamic->clipPlanes.empty());
       ++side) {
    glm::dvec3 direction(0);
    direction[side / 2] = side % 2 == 0 ? 1 : -1;
    // The middle of the face that is turned most toward this direction.
    const glm::dvec3 outward = std::ranges::max(
        {obb.halfAxes[0], obb.halfAxes[1], obb.halfAxes[2]}, {},
        [&](const glm::dvec3& axis) { return std::abs(axis[side / 2]) / (glm::length(axis) + 1e-12); });
    const glm::dvec3 point =
        obb.centre + outward * glm::sign(glm::dot(outward, direction)) + direction * (0.1 * probes.spacing);
    if (const std::optional<AmbientCube> there = probes.sample(point)) (*cube)[side] = (*there)[side];
  }
  return cube;
}

/// Probes lie around surfaces, and those may reach over the border of a wrapping space's cell.
std::optional<AmbientCube> probeLightInAnyCell(const Space& space, const DynamicInstance* dynamic,
                                               const OrientedBox& obb) {
  std::optional<AmbientCube> cube = probeLightOf(space.probes, dynamic, obb);
  if (cube || space.probes.blocks.empty() || !space.lattice.isPeriodic()) return cube;
  space.lattice.forEachOverlap(space.bounds().grown(space.probes.spacing), obb.bounds(), [&](const glm::dvec3& offset) {
    if (!cube) cube = probeLightOf(space.probes, nullptr, obb.moved(-offset));
  });
  return cube;
}

}  // namespace

InstanceLighting lightingOf(const ViewLighting& lighting, const Instance& instance, const DynamicInstance* dynamic,
                            const OrientedBox& obb) {
  InstanceLighting selected;
  if (const StaticLight* baked = instance.staticLight.get()) {
    selected.source = baked->lightmapOrigin ? IndirectSource::lightmap : IndirectSource::ambientCube;
    selected.cube = baked->cube;
  } else if (const auto probe =
                 dynamic || instance.usesProbes ? probeLightInAnyCell(*lighting.space, dynamic, obb) : std::nullopt) {
    selected.source = IndirectSource::ambientCube;
    selected.cube = *probe;
  }

  for (const PortalAmbient& opening : lighting.region->portalAmbients) {
    if (selected.portalAmbients.size() == lighting.quality->portalAmbients) break;
    if ((selected.source == IndirectSource::ambient ? opening.difference : opening.incoming) == glm::vec3(0)) continue;
    const double distance = glm::distance(obb.closestPoint(opening.centre), opening.centre);
    if (distance < opening.range + glm::length(opening.halfSize) &&
        obb.overlaps(offsetPlane(opening.front(), kFlushDepth)))
      selected.portalAmbients.push_back(&opening);
  }
  return selected;
}

}  // namespace limen::renderer
