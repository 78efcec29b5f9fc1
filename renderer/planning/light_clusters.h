// Clustered shading: a view's frustum is divided into screen tiles and depth slices, and each cluster lists the lights
// that reach it. shaders/clustered_lights.glsl reads the result.
#pragma once

#include "renderer/planning/light_assignment.h"

namespace limen::renderer {

inline constexpr int kDepthSlices = 16;
/// A light's number has 16 bits, and 0 stands for a black light.
inline constexpr std::size_t kMaxVisibleLights = 0xffff;

struct ClusterGrid {
  glm::ivec2 tiles{1};
  glm::dvec2 min{-1};  ///< in normalised device coordinates
  glm::dvec2 max{1};
  /// The slices divide this range of log2(1 + depth) evenly, with depth in units of the viewer's scale. The last has no
  /// end.
  glm::dvec2 octaves{0, 1};
  int first = 0;  ///< of its clusters in LightClusters::table, ordered by slice, row and column
};

struct LightClusters {
  std::vector<std::optional<ClusterGrid>> gridOfView;  ///< nothing for a view without lights
  /// A cluster is the start of its list times 256, plus the list's length. An item of a list is the light's index in
  /// Lighting::lights plus 1, with a weight in sixteenths above those 16 bits. No list is empty.
  std::vector<std::uint32_t> table;
};

/// A cluster that more than `maxLights` reach keeps the strongest, and weights them to make up for the others.
LightClusters buildLightClusters(const ViewTree& viewTree, const Lighting& lighting, std::size_t maxLights);

}  // namespace limen::renderer
