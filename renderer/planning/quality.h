// The quality presets of lit frames.
#pragma once

#include <array>
#include <cstddef>

namespace limen::renderer {

enum class Quality { low, medium, high };

struct QualitySettings {
  int samples = 0;        ///< for MSAA; 0 for none
  int shadowMapSize = 0;  ///< of one cascade, in texels
  bool softShadows = false;
  bool detailedTextures = false;  ///< normal maps and trilinear filtering
  float anisotropy = 1;
  // Limits per instance.
  std::size_t lights = 0;
  std::size_t portalLights = 0;  ///< how many of `lights` may be masked by a portal's outline
  std::size_t portalSuns = 0;
  std::size_t portalAmbients = 0;
};

inline constexpr std::array kQualitySettings{QualitySettings{0, 768, false, false, 1, 6, 3, 2, 1},
                                             QualitySettings{4, 1536, false, true, 1, 12, 6, 3, 3},
                                             QualitySettings{4, 2048, true, true, 8, 20, 8, 4, 4}};

inline const QualitySettings& settingsOf(Quality quality) {
  return kQualitySettings[static_cast<std::size_t>(quality)];
}

}  // namespace limen::renderer
