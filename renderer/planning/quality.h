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

inline constexpr std::array kQualitySettings{QualitySettings{.shadowMapSize = 768,
                                                             .shadowAtlasSize = 2048,
                                                             .lightShadowSize = 512,
                                                             .lightPortalDepth = 1,
                                                             .lightsPerCluster = 32,
                                                             .portalAmbients = 1},
                                             QualitySettings{.samples = 4,
                                                             .shadowMapSize = 1536,
                                                             .shadowTaps = 2,
                                                             .shadowAtlasSize = 4096,
                                                             .lightShadowSize = 1024,
                                                             .lightPortalDepth = 2,
                                                             .lightsPerCluster = 64,
                                                             .portalAmbients = 3,
                                                             .occlusionDownscale = 2,
                                                             .detailedTextures = true},
                                             QualitySettings{.samples = 4,
                                                             .shadowMapSize = 2048,
                                                             .shadowTaps = 3,
                                                             .shadowAtlasSize = 4096,
                                                             .lightShadowSize = 1024,
                                                             .lightPortalDepth = 3,
                                                             .lightsPerCluster = 128,
                                                             .portalAmbients = 4,
                                                             .occlusionDownscale = 1,
                                                             .detailedTextures = true,
                                                             .anisotropy = 8}};

inline const QualitySettings& settingsOf(Quality quality) {
  return kQualitySettings[static_cast<std::size_t>(quality)];
}

}  // namespace limen::renderer
