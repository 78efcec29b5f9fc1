// What an editor draws over a scene. It lies in spaces, so it is seen through portals like anything else.
#pragma once

#include <optional>

#include "renderer/core/scene.h"

namespace limen::renderer {

/// What happens to a sketch where the scene is in front of it.
enum class Occlusion {
  hidden,  ///< though what lies on a surface stays whole
  dimmed,
  onTop,
};

/// Colours are sRGB from 0 to 1, with opacity.
struct OverlayLine {
  glm::dvec3 from{0};
  glm::dvec3 to{0};
  glm::vec4 color{1};
  float width = 1;  ///< in pixels of the framebuffer
};

/// Seen from both sides.
struct OverlayTriangle {
  std::array<glm::dvec3, 3> corners;
  glm::vec4 color{1};
};

/// Its triangles are drawn first, then its lines, each in their order.
struct OverlayBatch {
  SpaceIndex space = kNone;
  Occlusion occlusion = Occlusion::hidden;
  /// If set, it is drawn only in views with this View::warp; the identity is the root's.
  std::optional<glm::dmat4> onlyAtWarp;
  std::vector<OverlayLine> lines;
  std::vector<OverlayTriangle> triangles;
};

/// Squares on a plane, fading with distance. Every eighth line is stronger.
struct OverlayGrid {
  SpaceIndex space = kNone;
  std::optional<glm::dmat4> onlyAtWarp;
  glm::dmat4 pose{1};  ///< rigid; the grid is its XZ plane
  double step = 1;
  glm::vec4 color{1, 1, 1, 0.35};
  bool behind = false;  ///< shown only against the sky
};

struct Overlay {
  std::vector<OverlayGrid> grids;
  std::vector<OverlayBatch> sketches;  ///< later ones cover earlier ones
};

}  // namespace limen::renderer
