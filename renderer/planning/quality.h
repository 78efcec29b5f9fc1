// How much work a lit picture is given.
#pragma once

#include <array>
#include <cstddef>

namespace limen::renderer {

enum class Quality { low, medium, high };

struct QualitySettings {
  int samples = 0;     ///< of multisampling; 0 for none
  int shadowSide = 0;  ///< of one cascade of the sun's shadows, in texels
  bool softShadows = false;
  bool fineSurfaces = false;  ///< normal maps, and blending between a picture's smaller copies
  float anisotropy = 1;
  // What one instance is lit by at most.
  std::size_t lamps = 0;
  std::size_t gates = 0;  ///< of those lamps, the ones that shine through or round a portal
  std::size_t beams = 0;
  std::size_t spills = 0;
};

inline constexpr std::array kQualitySettings{QualitySettings{0, 768, false, false, 1, 6, 3, 2, 1},
                                             QualitySettings{4, 1536, false, true, 1, 12, 6, 3, 3},
                                             QualitySettings{4, 2048, true, true, 8, 20, 8, 4, 4}};

inline const QualitySettings& settingsOf(Quality quality) {
  return kQualitySettings[static_cast<std::size_t>(quality)];
}

}  // namespace limen::renderer
