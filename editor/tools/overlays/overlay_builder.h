// Collects what tools draw over the level: lines and tints that lie in its spaces, and labels on the screen.
#pragma once

#include <string>

#include "editor/engine/scene/level_scene.h"
#include "editor/tools/overlays/wireframe_shapes.h"
#include "renderer/core/overlay.h"

namespace limen::tools {

namespace ink {
inline const glm::vec4 kSelected{1, 0.8, 0.15, 1};
inline const glm::vec4 kHover{1, 1, 1, 0.85};
inline const glm::vec4 kPaired{0.25, 0.85, 1, 0.9};
inline const glm::vec4 kOneWay{0.72, 0.56, 1, 0.9};
inline const glm::vec4 kLoose{1, 0.36, 0.3, 1};
inline const glm::vec4 kSpawn{0.45, 1, 0.55, 0.9};
inline const glm::vec4 kAiry{0.65, 0.85, 1, 0.55};
inline const glm::vec4 kCut{1, 0.5, 0.8, 0.55};
inline const glm::vec4 kArc{1, 0.35, 0.85, 1};
inline const glm::vec4 kRule{1, 0.62, 0.2, 1};
inline const glm::vec4 kTrail{0.2, 1, 0.8, 1};
inline const std::array<glm::vec4, 3> kAxes{{{0.96, 0.3, 0.33, 1}, {0.45, 0.85, 0.25, 1}, {0.25, 0.55, 1, 1}}};

inline glm::vec4 faint(const glm::vec4& color, float opacity) { return {glm::vec3(color), opacity}; }
}  // namespace ink

struct Label {
  glm::dvec2 pixel{0};  ///< the middle of its bottom edge
  std::string text;
  glm::vec4 color{1};
  std::optional<RayHit> target;  ///< what a click on it picks
};

/// Draws into one space.
class OverlayPen {
 public:
  OverlayPen(renderer::Overlay& overlay, renderer::OverlayBatch sketch, double pixelRatio,
             const glm::dmat4& warp = glm::dmat4(1));

  /// Widths are in logical pixels.
  void lines(const Lines& lines, const glm::vec4& color, double width = 1.5);
  void fill(const std::vector<glm::dvec3>& convex, const glm::vec4& color);

 private:
  renderer::Overlay& overlay_;
  std::size_t sketch_;
  double pixelRatio_;
  glm::dmat4 warp_;  // from what it is given to the sketch's space
};

class OverlayBuilder {
 public:
  OverlayBuilder(const ToolContext& scope, const scene::LevelScene& scene, double pixelRatio)
      : scope_(scope), scene_(scene), pixelRatio_(pixelRatio) {}

  /// Wherever the space is seen.
  OverlayPen everywhere(const Id& space, renderer::Occlusion occlusion);
  /// Only where it is seen through that passage.
  OverlayPen through(const PortalPath& passage, renderer::Occlusion occlusion);
  /// Where it is seen through that passage, but over everything, and not cut off by the portals' rims.
  OverlayPen above(const PortalPath& passage);

  void label(const PortalPath& passage, const glm::dvec3& point, std::string text, const glm::vec4& color = ink::kHover,
             std::optional<RayHit> target = {});

  const scene::LevelScene& scene() const { return scene_; }

  renderer::Overlay overlay;
  std::vector<Label> labels;  ///< the earlier of two that overlap is shown
  std::optional<std::array<glm::dvec2, 2>> marquee;

 private:
  const ToolContext& scope_;
  const scene::LevelScene& scene_;
  double pixelRatio_;
};

/// A length or a factor for a label: at most three decimals.
std::string shortNumber(double value);

}  // namespace limen::tools
