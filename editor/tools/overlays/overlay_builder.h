// Collects what tools draw over the level: lines and translucent polygons in its spaces, and labels on the screen.
#pragma once

#include <string>

#include "editor/engine/scene/level_scene.h"
#include "editor/tools/overlays/wireframe_shapes.h"
#include "renderer/core/overlay.h"

namespace limen::tools {

namespace colors {
inline const glm::vec4 kSelected{1, 0.8, 0.15, 1};
inline const glm::vec4 kHover{1, 1, 1, 0.85};
inline const glm::vec4 kPaired{0.25, 0.85, 1, 0.9};
inline const glm::vec4 kOneWay{0.72, 0.56, 1, 0.9};
inline const glm::vec4 kUnlinked{1, 0.36, 0.3, 1};
inline const glm::vec4 kMirror{0.85, 0.92, 1, 0.9};
inline const glm::vec4 kCell{0.35, 1, 0.9, 1};
inline const glm::vec4 kSpawn{0.45, 1, 0.55, 0.9};
inline const glm::vec4 kEffectVolume{0.65, 0.85, 1, 0.55};
inline const glm::vec4 kCut{1, 0.5, 0.8, 0.55};
inline const glm::vec4 kTrajectory{1, 0.35, 0.85, 1};
inline const glm::vec4 kRule{1, 0.62, 0.2, 1};
inline const glm::vec4 kTrail{0.2, 1, 0.8, 1};
inline const std::array<glm::vec4, 3> kAxes{{{0.96, 0.3, 0.33, 1}, {0.45, 0.85, 0.25, 1}, {0.25, 0.55, 1, 1}}};

inline glm::vec4 withAlpha(const glm::vec4& color, float opacity) { return {glm::vec3(color), opacity}; }
}  // namespace colors

struct Label {
  glm::dvec2 pixel{0};  ///< the centre of its bottom edge
  std::string text;
  glm::vec4 color{1};
  std::optional<RayHit> target;  ///< what a click on it picks
  bool isOptional = false;       ///< it is left out once labels cover their share of the viewport
};

class OverlayPen {
 public:
  OverlayPen(renderer::Overlay& overlay, renderer::OverlayBatch batch, double pixelRatio,
             const glm::dmat4& warp = glm::dmat4(1));

  /// Widths are in logical pixels.
  void drawLines(const Lines& lines, const glm::vec4& color, double width = 1.5);
  void fillPolygon(const std::vector<glm::dvec3>& convex, const glm::vec4& color);

 private:
  renderer::Overlay& overlay_;
  std::size_t batchIndex_;
  double pixelRatio_;
  glm::dmat4 warp_;  // from the caller's coordinates to the batch's space
};

class OverlayBuilder {
 public:
  OverlayBuilder(const ToolContext& context, const scene::LevelScene& scene, double pixelRatio)
      : context_(context), scene_(scene), pixelRatio_(pixelRatio) {}

  /// Draws in every view of the space.
  OverlayPen penInSpace(const Id& space, renderer::Occlusion occlusion);
  /// Draws only in the view through `path`.
  OverlayPen penThrough(const PortalPath& path, renderer::Occlusion occlusion);
  /// Draws as seen through `path`, but with no depth test and no clipping to the portals' outlines.
  OverlayPen penOnTop(const PortalPath& path);

  /// A diamond of a fixed size on the screen, over everything.
  void drawKnobs(const PortalPath& path, const std::vector<glm::dvec3>& points, const glm::vec4& color,
                 double pixels = 6);

  void addLabel(const PortalPath& path, const glm::dvec3& point, std::string text,
                const glm::vec4& color = colors::kHover, std::optional<RayHit> target = {});

  const scene::LevelScene& scene() const { return scene_; }
  /// Occluded markers are dimmed if highlighted, or in an orthographic viewport, where roofs hide most; else hidden.
  renderer::Occlusion markerOcclusion(bool isHighlighted = false) const {
    return isHighlighted || context_.camera.orthographic() ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden;
  }

  renderer::Overlay drawList;
  std::vector<Label> labels;  ///< if two overlap, the earlier is shown
  std::optional<std::array<glm::dvec2, 2>> marquee;

 private:
  const ToolContext& context_;
  const scene::LevelScene& scene_;
  double pixelRatio_;
};

/// Formats a number for a label, with at most three decimals.
std::string shortNumber(double value);

}  // namespace limen::tools
