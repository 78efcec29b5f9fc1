// Builds the tree of a frame's portal views, on the CPU.
#pragma once

#include "renderer/planning/screen_polygon.h"
#include "renderer/planning/wrap_fade.h"

namespace limen::renderer {

/// Each nested view needs a stencil value of its own, and the root has 0.
inline constexpr int kMaxViewDepth = 254;

struct RecursionLimits {
  int maxDepth = 16;
  int maxViews = 256;
  double minPixels = 4;
  bool fade = true;       ///< in lit frames, the last views blend into their portal's colour
  bool feedback = false;  ///< a closed portal reuses the image of an open view of itself, if the frame has one
  /// A portal seen through itself uses feedback once the eye's step per repeat is under this fraction of its distance.
  double maxCameraError = 0;
  bool fadesCopies = false;  ///< of a space that wraps; set for lit frames
};

/// Whether a visible portal was opened, or why not.
enum class ViewStatus { open, unlinked, tooDeep, tooSmall, tooMany, tooSimilar };

/// The root view, or one appearance of a portal. A closed view is drawn as a panel of the portal's colour.
struct View {
  int parent = kNone;          ///< index into ViewTree::views
  PortalIndex portal = kNone;  ///< the portal that it is seen through, in the parent's space
  glm::dvec3 portalOffset{0};  ///< of that portal's copy, in a space that wraps
  ViewStatus status = ViewStatus::open;
  int depth = 0;  ///< portals passed, this one included
  /// In pixels, ignoring occluders.
  ScreenPolygon outline;
  double pixels = 0;             ///< the outline's area
  HalfSpace entrancePlane{0};    ///< keeps what lies beyond the portal, in the parent's space
  double visibleFraction = 1;    ///< of its outline, after occlusion culling
  int feedbackSource = kNone;    ///< if closed, the open view of the same portal whose image fills it
  int feedbackAncestor = kNone;  ///< the lowest common ancestor of this view and that one

  // The rest is valid only if the view is open.
  SpaceIndex space = kNone;
  glm::dmat4 warp{1};  ///< from the camera's space to this one
  ViewCamera camera;
  /// The exit's plane (for the root, the eye's), then a plane for each edge of the outline.
  std::vector<HalfSpace> frustum;
  glm::dvec3 origin{0};  ///< near the view's start; subtracted on the GPU for float precision
  /// The offsets of the cells that it may show: the viewer's, then the nearest. A space that does not wrap has one.
  std::vector<glm::dvec3> cells;
  /// The offsets of the other cells that survive culling. All their instances are drawn.
  std::vector<glm::dvec3> visibleCopies;
  WrapFade wrapFade;
  std::vector<int> instances;        ///< those in the viewer's cell that survive culling
  std::vector<PortalIndex> portals;  ///< likewise in any cell, whichever way they face
  bool isSkyVisible = true;
  int stencil = 0;  ///< the portal's mask ID, or the next value that no ancestor uses
  double fade = 0;  ///< the opacity of the portal's colour over it
  std::vector<int> children;

  bool isOpen() const { return status == ViewStatus::open; }
  /// The viewer's cell and the nearest visible copies, up to `count` in all.
  std::vector<glm::dvec3> nearestCells(std::size_t count) const;
  /// The pixel of a point in its space, if that is inside the frustum to within `margin` metres.
  std::optional<glm::dvec2> pixelOf(const glm::dvec3& point, double margin = 0) const;
};

struct ViewTree {
  /// The root first, and parents before their children. Empty if the camera is in no space.
  std::vector<View> views;
  int opened = 0;  ///< portal views; the root is not counted
  int deepest = 0;
};

/// The pose of the portal that a view is seen through, in its parent's space.
glm::dmat4 portalPoseOf(const Scene& scene, const View& view);

ViewTree buildViewTree(const Scene& scene, const Camera& camera, const glm::ivec2& size, const RecursionLimits& limits);

}  // namespace limen::renderer
