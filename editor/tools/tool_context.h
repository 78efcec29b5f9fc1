// The inputs of tools: the level as one viewport shows it, the pointer, and the snapping options.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/raycast.h"
#include "renderer/core/camera.h"

namespace limen::tools {

/// Positions are in logical pixels, from the viewport's top left corner.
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

  double length(double metres) const { return roundToStep(metres, enabled ? grid : kFineStep); }
  /// Like length(), but at least one grid step, or 1 cm without snapping.
  double size(double metres) const { return std::max(length(metres), enabled ? grid : 0.01); }
  double degrees(double value) const { return roundToStep(value, enabled ? angle : 0.1); }

 private:
  /// Without snapping, lengths are still rounded, to keep the numbers in the file short.
  static constexpr double kFineStep = 1e-4;
  static double roundToStep(double value, double step) { return std::round(value / step) * step; }
};

struct ToolContext {
  const Geometry& geometry;
  const Selection& selection;
  Id space;  ///< the camera's
  renderer::ViewCamera camera;
  glm::dmat3 basis{1};            ///< the axes of the grid; its Y is up
  RaycastOptions raycastOptions;  ///< ignores what the viewport hides
  Snapping snapping;
  /// The paths of the visible views: the camera's own space first, then the largest portal views.
  std::function<std::vector<PortalPath>()> portalPaths;
  /// The current material, for painting and for new shapes. The level may not have it yet.
  std::optional<Material> material;

  const Level& level() const { return geometry.level(); }
  Draft draft() const { return {level(), selection}; }
  bool isSelected(const Ref& ref) const { return std::ranges::count(selection, ref) > 0; }
  bool isShown(const Ref& ref, const SpaceEntry& entry) const {
    return !raycastOptions.ignores || !raycastOptions.ignores(ref, entry);
  }
  ToolContext ignoring(const Ref& ignored) const;

  Ray rayAt(const glm::dvec2& pixel) const;
  Ray rayAt(const glm::dvec2& pixel, const PortalPath& path) const { return transformed(rayAt(pixel), path.warp); }
  RaycastResult raycastAt(const glm::dvec2& pixel) const {
    return raycast(geometry, space, rayAt(pixel), raycastOptions);
  }
  renderer::ViewCamera cameraIn(const PortalPath& path) const { return camera.warped(path.warp); }

  /// Whether a point in the space at the end of `path` is unoccluded when seen through that path.
  bool isVisible(const PortalPath& path, const glm::dvec3& point) const;
  /// A path through which a point of `target` is on screen, ignoring objects. `preferred` is tried first.
  std::optional<PortalPath> findPathTo(const Id& target, const glm::dvec3& point,
                                       const std::optional<PortalPath>& preferred = {}) const;
  glm::dmat3 basisIn(const PortalPath& path) const;
};

/// The up direction at the end of `path`, for a camera that has `up` in `space`. An up that the designer chose is
/// carried through portals, like a player's carried gravity; otherwise each space uses its own.
glm::dvec3 upBeyond(const Level& level, const Id& space, const glm::dvec3& up, const PortalPath& path);

/// The distance on screen from a pixel to a 3D line segment, and the closest point on that segment.
struct ScreenDistance {
  double pixels = std::numeric_limits<double>::infinity();
  glm::dvec3 point{0};
};
ScreenDistance screenDistanceTo(const renderer::ViewCamera& camera, const glm::dvec2& pixel, glm::dvec3 from,
                                glm::dvec3 to);

}  // namespace limen::tools
