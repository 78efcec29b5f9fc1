// The editor's lines, triangles and grids. They lie in spaces, so they are seen through portals too.
#pragma once

#include <optional>

#include "renderer/core/scene.h"

namespace limen::renderer {

/// How an overlay is drawn where the scene occludes it.
enum class Occlusion {
  hidden,  ///< but what lies on a surface stays visible
  dimmed,
  onTop,
};

/// Colours are sRGB from 0 to 1, with alpha.
struct OverlayLine {
  glm::dvec3 from{0};
  glm::dvec3 to{0};
  glm::vec4 color{1};
  float width = 1;  ///< in pixels of the framebuffer
};

/// Two-sided.
struct OverlayTriangle {
  std::array<glm::dvec3, 3> vertices;
  glm::vec4 color{1};
};

/// Triangles are drawn first, then lines, each in order.
struct OverlayBatch {
  SpaceIndex space = kNone;
  Occlusion occlusion = Occlusion::hidden;
  /// If set, it is drawn only in views with this View::warp. The root view's is the identity. In a space that wraps, a
  /// warp that differs by a cell's offset stands for that copy.
  std::optional<glm::dmat4> onlyAtWarp;
  std::vector<OverlayLine> lines;
  std::vector<OverlayTriangle> triangles;
};

/// A ground grid that fades with distance. Every eighth line is stronger.
struct OverlayGrid {
  SpaceIndex space = kNone;
  std::optional<glm::dmat4> onlyAtWarp;
  glm::dmat4 pose{1};  ///< rigid; the grid is its XZ plane
  double step = 1;
  glm::vec4 color{1, 1, 1, 0.35};
  bool skyOnly = false;  ///< drawn only where no surface is
};

struct Overlay {
  std::vector<OverlayGrid> grids;
  std::vector<OverlayBatch> batches;  ///< later batches cover earlier ones
};

}  // namespace limen::renderer
