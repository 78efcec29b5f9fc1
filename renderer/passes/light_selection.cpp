// Which of a site's lights an instance gets.
#include "renderer/passes/surface_shader.h"

namespace limen::renderer {
namespace {

bool reaches(const VirtualLight& lamp, const OrientedBox& extent) {
  if (glm::distance(extent.nearestTo(lamp.light.position), lamp.light.position) >= lamp.light.range) return false;
  return !lamp.gate || lamp.isBlocked || extent.reachesInto(advanced(lamp.gate->front(), kFlushDepth));
}

/// Whether the lamp's gate makes a difference to what lies in the box.
bool isGated(const VirtualLight& lamp, const OrientedBox& extent) {
  return lamp.gate && (!lamp.isBlocked || extent.reachesInto(advanced(lamp.gate->front(), 2 * kFlushDepth)));
}

}  // namespace

void chooseLight(const ViewLight& light, std::span<const VirtualLight* const> lamps, const OrientedBox& extent,
                 InstanceLight& chosen) {
  const QualitySettings& effort = *light.effort;
  std::vector<std::pair<double, const VirtualLight*>> ranked;
  const glm::dvec3 seen = extent.nearestTo(light.site->focus);
  for (const VirtualLight* lamp : lamps) {
    if (!reaches(*lamp, extent)) continue;
    ranked.emplace_back(glm::distance(lamp->light.position, seen) / std::sqrt(lamp->light.intensity), lamp);
  }
  std::ranges::sort(ranked);
  chosen.lamps.clear();
  chosen.gates = 0;
  for (const auto& [rank, lamp] : ranked) {
    if (chosen.lamps.size() == effort.lamps) break;
    if (isGated(*lamp, extent) && chosen.gates < effort.gates) {
      chosen.lamps.insert(chosen.lamps.begin() + chosen.gates++, lamp);
    } else if (lamp->isBlocked) {
      chosen.lamps.push_back(lamp);
    }
  }
  // In one order, so that neighbours that have the same can be drawn together.
  std::sort(chosen.lamps.begin(), chosen.lamps.begin() + chosen.gates);
  std::sort(chosen.lamps.begin() + chosen.gates, chosen.lamps.end());
  chosen.beams.clear();
  for (const auto& [beam, tile] : light.shadows->beams) {
    const bool isHit =
        extent.reachesInto(advanced(beam->gate.front(), kFlushDepth)) && extent.showsIn(beam->frame.toMap);
    if (isHit && chosen.beams.size() < effort.beams) chosen.beams.emplace_back(beam, tile);
  }
  chosen.spills.clear();
  for (const PortalAmbient& spill : light.site->spills) {
    const LightPortal& gate = spill.gate;
    const bool isNear =
        glm::distance(extent.nearestTo(gate.centre), gate.centre) < spill.reach + glm::length(gate.half);
    if (isNear && chosen.spills.size() < effort.spills && extent.reachesInto(advanced(gate.front(), kFlushDepth))) {
      chosen.spills.push_back(&spill);
    }
  }
}

}  // namespace limen::renderer
