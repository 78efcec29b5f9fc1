// Decides which portal views a frame has, without drawing anything.
#pragma once

#include "renderer/planning/screen_polygon.h"

namespace limen::renderer {

/// Each nested view needs a stencil value of its own, and the root has 0.
inline constexpr int kDeepestView = 254;

struct RecursionLimits {
  int maxDepth = 16;
  int maxViews = 256;
  double minPixels = 4;
  bool fade = true;       ///< in lit pictures, the last views blend into their portal's colour
  bool feedback = false;  ///< a portal that stays closed shows another view of itself, if the frame has one
  /// So does one that is seen through itself, where the step between the two eyes is under this share of the way to it.
  double maxCameraError = 0;
};

/// Whether a portal in sight opened, or why not.
enum class ViewStatus { open, unlinked, tooDeep, tooSmall, tooMany, tooAlike };

/// The root view, or one sight of a portal. A closed one is a panel of the portal's colour.
struct View {
  int parent = kNone;          ///< its place in Plan::views
  PortalIndex portal = kNone;  ///< the one that it is seen through, in the parent's space
  ViewStatus status = ViewStatus::open;
  int depth = 0;  ///< portals passed, this one included
  /// Its convex outline in pixels, clockwise on the picture. What stands in front of it is not taken out.
  ScreenPolygon outline;
  double pixels = 0;             ///< the window's area
  HalfSpace entry{0};            ///< what lies beyond the portal, in the parent's space
  double shown = 1;              ///< the share of its window that no wall is known to hide
  int feedbackSource = kNone;    ///< for a closed one, the open view of the same portal whose picture fills it
  int feedbackAncestor = kNone;  ///< the nearest view that holds both

  // The rest holds only where it is open.
  SpaceIndex space = kNone;
  glm::dmat4 warp{1};  ///< from the camera's space to this one
  ViewCamera camera;
  /// What can be seen of its space: first what is beyond the exit, or ahead of the eye; then the window's sides.
  std::vector<HalfSpace> frustum;
  glm::dvec3 anchor{0};              ///< where it begins, about which floats are exact enough
  std::vector<int> instances;        ///< those of its space that no wall is known to hide
  std::vector<PortalIndex> portals;  ///< likewise, whichever way they face
  bool showsSky = true;
  int stencil = 0;  ///< the portal's mask ID, or the next that no enclosing view holds
  double fade = 0;  ///< how much of the portal's colour covers it
  std::vector<int> children;

  bool open() const { return status == ViewStatus::open; }
  /// Where a point of its space lands, if that is inside its window and beyond its exit, to within `margin` metres.
  std::optional<glm::dvec2> pixelOf(const glm::dvec3& point, double margin = 0) const;
};

struct ViewTree {
  /// The root first, and parents before their children. Empty where the camera is in no space.
  std::vector<View> views;
  int opened = 0;  ///< portal views; the root is not counted
  int deepest = 0;
};

ViewTree buildViewTree(const Scene& scene, const Camera& camera, const glm::ivec2& size, const RecursionLimits& budget);

}  // namespace limen::renderer
