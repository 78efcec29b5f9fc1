// The quality presets of lit frames.
#pragma once

#include <array>
#include <cstddef>

namespace limen::renderer {

enum class Quality { low, medium, high };

struct QualitySettings {
  int samples = 0;        ///< for MSAA; 0 for none
  int shadowMapSize = 0;  ///< of one of the sun's cascades, in texels
  /// The width of the sun's PCF filter, in bilinear taps. Other lights get one tap less, but at least one.
  int shadowTaps = 1;
  int shadowAtlasSize = 0;
  int lightShadowSize = 0;   ///< the largest cube face
  int lightPortalDepth = 0;  ///< how many portals light shines through
  std::size_t lightsPerCluster = 0;
  std::size_t portalAmbients = 0;  ///< per instance
  int occlusionDownscale = 0;      ///< of ambient occlusion, each way; 0 for none
  bool detailedTextures = false;   ///< normal maps and trilinear filtering
  float anisotropy = 1;
};

inline constexpr std::array kQualitySettings{QualitySettings{0, 768, 1, 2048, 512, 1, 32, 1, 0, false, 1},
                                             QualitySettings{4, 1536, 2, 4096, 1024, 2, 64, 3, 2, true, 1},
                                             QualitySettings{4, 2048, 3, 4096, 1024, 3, 128, 4, 1, true, 8}};

inline const QualitySettings& settingsOf(Quality quality) {
  return kQualitySettings[static_cast<std::size_t>(quality)];
}

}  // namespace limen::renderer
