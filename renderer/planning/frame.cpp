#include "renderer/planning/frame.h"

namespace limen::renderer {

Rgb tintOfMask(int id) {
  const double hue = id * 2.39996;  // the golden angle
  return {glm::round(160.0 + 85.0 * glm::cos(hue + glm::dvec3(0, 2.0944, 4.1888)))};
}

Rgb tintOfDepth(int depth) {
  constexpr std::array<glm::dvec3, 6> kRamp{
      {{96, 140, 214}, {84, 196, 186}, {150, 212, 96}, {246, 214, 80}, {244, 146, 62}, {226, 70, 72}}};
  // Each stop is twice as deep as the one before.
  const double position = depth < 1 ? 0 : std::min(1 + std::log2(depth), 5.0);
  const auto stop = std::min(static_cast<std::size_t>(position), kRamp.size() - 2);
  return {glm::round(glm::mix(kRamp[stop], kRamp[stop + 1], position - stop))};
}

const char* nameOf(RenderPass pass) {
  constexpr std::array kNames{"Culling", "Ambient occlusion",    "Lights and shadows", "Opaque surfaces", "Sky",
                              "Portals", "Transparent surfaces", "Editor marks",       "Resolve and post"};
  return kNames[static_cast<std::size_t>(pass)];
}

}  // namespace limen::renderer
