// Selects which of a region's lights affect an instance.
#include "renderer/passes/surface_shader.h"

namespace limen::renderer {
namespace {

bool affects(const VirtualLight& light, const OrientedBox& obb) {
  if (glm::distance(obb.closestPoint(light.source.position), light.source.position) >= light.source.range) return false;
  return !light.opening || light.isLocal || obb.overlaps(offsetPlane(light.opening->front(), kFlushDepth));
}

/// Whether the light's opening masks any part of the box.
bool needsPortalMask(const VirtualLight& light, const OrientedBox& obb) {
  return light.opening && (!light.isLocal || obb.overlaps(offsetPlane(light.opening->front(), 2 * kFlushDepth)));
}

}  // namespace

void selectLights(const ViewLighting& lighting, std::span<const VirtualLight* const> lights, const OrientedBox& obb,
                  InstanceLighting& selected) {
  const QualitySettings& quality = *lighting.quality;
  std::vector<std::pair<double, const VirtualLight*>> ranked;
  const glm::dvec3 closest = obb.closestPoint(lighting.region->focus);
  for (const VirtualLight* light : lights) {
    if (!affects(*light, obb)) continue;
    ranked.emplace_back(glm::distance(light->source.position, closest) / std::sqrt(light->source.intensity), light);
  }
  std::ranges::sort(ranked);
  selected.lights.clear();
  selected.portalLights = 0;
  for (const auto& [rank, light] : ranked) {
    if (selected.lights.size() == quality.lights) break;
    if (needsPortalMask(*light, obb) && selected.portalLights < quality.portalLights) {
      selected.lights.insert(selected.lights.begin() + selected.portalLights++, light);
    } else if (light->isLocal) {
      selected.lights.push_back(light);
    }
  }
  // A canonical order, so that instances with the same lights can be batched.
  std::sort(selected.lights.begin(), selected.lights.begin() + selected.portalLights);
  std::sort(selected.lights.begin() + selected.portalLights, selected.lights.end());
  selected.portalSuns.clear();
  for (const auto& [portalSun, tile] : lighting.shadows->portalSuns) {
    const bool isHit = obb.overlaps(offsetPlane(portalSun->opening.front(), kFlushDepth)) &&
                       obb.overlapsProjection(portalSun->projection.lightMatrix);
    if (isHit && selected.portalSuns.size() < quality.portalSuns) selected.portalSuns.emplace_back(portalSun, tile);
  }
  selected.portalAmbients.clear();
  for (const PortalAmbient& portalAmbient : lighting.region->portalAmbients) {
    const LightPortal& opening = portalAmbient.opening;
    const bool isNear = glm::distance(obb.closestPoint(opening.centre), opening.centre) <
                        portalAmbient.range + glm::length(opening.halfSize);
    if (isNear && selected.portalAmbients.size() < quality.portalAmbients &&
        obb.overlaps(offsetPlane(opening.front(), kFlushDepth))) {
      selected.portalAmbients.push_back(&portalAmbient);
    }
  }
}

}  // namespace limen::renderer
