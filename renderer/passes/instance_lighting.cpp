// Chooses where an instance's indirect light comes from, and whether any light but the sun reaches it.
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

}  // namespace

InstanceLighting lightingOf(const ViewLighting& lighting, const Instance& instance, const DynamicInstance* dynamic,
                            const OrientedBox& obb) {
  InstanceLighting selected{.hasLights = lighting.clusters && obb.bounds().overlaps(lighting.lightBounds)};
  if (const StaticLight* baked = instance.staticLight.get()) {
    selected.source = baked->lightmapOrigin ? IndirectSource::lightmap : IndirectSource::ambientCube;
    selected.cube = baked->cube;
  } else if (const auto probe = dynamic || instance.usesProbes
                                    ? lighting.space->probes.sample(probePointOf(dynamic, obb))
                                    : std::nullopt) {
    selected.source = IndirectSource::ambientCube;
    selected.cube = *probe;
  }

  for (const PortalAmbient& opening : lighting.region->portalAmbients) {
    if (selected.portalAmbients.size() == lighting.quality->portalAmbients) break;
    if ((selected.source == IndirectSource::ambient ? opening.difference : opening.unbaked) == glm::vec3(0)) continue;
    const double distance = glm::distance(obb.closestPoint(opening.centre), opening.centre);
    if (distance < opening.range + glm::length(opening.halfSize) &&
        obb.overlaps(offsetPlane(opening.front(), kFlushDepth)))
      selected.portalAmbients.push_back(&opening);
  }
  return selected;
}

}  // namespace limen::renderer
