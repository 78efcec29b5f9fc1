// What tools are given: the level as one viewport shows it, and the pointer.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/raycast.h"
#include "renderer/core/camera.h"

namespace limen::tools {

/// Pixels are logical ones, from the viewport's top left corner.
struct Pointer {
  glm::dvec2 pixel{0};
  bool shift = false;
  bool control = false;
  bool alt = false;
};

inline constexpr std::array kGridSteps{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
inline constexpr std::array kAngleSteps{1.0, 5.0, 15.0, 22.5, 30.0, 45.0, 90.0};

struct Snapping {
  bool enabled = true;
  double grid = 0.25;
  double angle = 15;
  bool toSurface = false;
  bool localAxes = false;

  double length(double metres) const { return toStep(metres, enabled ? grid : kFine); }
  /// The same, but never nothing.
  double size(double metres) const { return std::max(length(metres), enabled ? grid : 0.01); }
  double degrees(double turn) const { return toStep(turn, enabled ? angle : 0.1); }

 private:
  /// Without snapping, lengths are still kept short enough to read.
  static constexpr double kFine = 1e-4;
  static double toStep(double value, double step) { return std::round(value / step) * step; }
};

struct ToolContext {
  const Geometry& geometry;
  const Selection& selection;
  Id space;  ///< the camera's
  renderer::ViewCamera lens;
  glm::dmat3 frame{1};   ///< the axes of the grid; its Y is up
  RaycastOptions sight;  ///< leaves out what the viewport does
  Snapping snapping;
  /// The camera's own space, and then the largest views through portals.
  std::function<std::vector<PortalPath>()> passages;

  const Level& level() const { return geometry.level(); }
  Draft draft() const { return {level(), selection}; }
  bool shows(const Ref& ref, const SpaceEntry& member) const { return !sight.ignores || !sight.ignores(ref, member); }

  /// The same, but looking past one more thing.
  ToolContext without(const Ref& thing) const;

  Ray rayAt(const glm::dvec2& pixel) const;
  /// The same, in the space that a passage leads to.
  Ray rayAt(const glm::dvec2& pixel, const PortalPath& passage) const {
    return transformed(rayAt(pixel), passage.warp);
  }
  RaycastResult lookAt(const glm::dvec2& pixel) const { return raycast(geometry, space, rayAt(pixel), sight); }
  renderer::ViewCamera lensIn(const PortalPath& passage) const { return lens.through(passage.warp); }

  /// Whether nothing stands before a point of the passage's space, as it is seen that way.
  bool sees(const PortalPath& passage, const glm::dvec3& point) const;
  /// A way to look at a point of a space, whatever objects stand before it: through these portals if possible.
  std::optional<PortalPath> wayTo(const Id& target, const glm::dvec3& point,
                                  const std::vector<Id>& preferred = {}) const;
  /// The axes of the grid where a passage leads.
  glm::dmat3 frameIn(const PortalPath& passage) const;
};

/// The "up" beyond a passage through portals, for a camera that has `up` in `space`. One that the designer chose lasts
/// through portals, as a player's carried gravity does; otherwise each space has its own.
glm::dvec3 upBeyond(const Level& level, const Id& space, const glm::dvec3& up, const PortalPath& passage);

/// How far a pixel is from a line between two points of a space, and the point of the line that it is nearest to.
struct Nearness {
  double pixels = std::numeric_limits<double>::infinity();
  glm::dvec3 point{0};
};
Nearness nearness(const renderer::ViewCamera& lens, const glm::dvec2& pixel, glm::dvec3 from, glm::dvec3 to);

}  // namespace limen::tools
