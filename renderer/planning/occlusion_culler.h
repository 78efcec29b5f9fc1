// Occlusion culling for one view, on the CPU.
#pragma once

#include "renderer/core/oriented_box.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// Splits the view's outline into convex cells, each bounded in depth by the faces that cover it. It is conservative.
class OcclusionCuller {
 public:
  /// With `cutAway`, only a room's interior faces occlude.
  OcclusionCuller(const View& view, bool cutAway);

  /// Add near instances first, as the number of occluders is limited. `offset` chooses a copy of it.
  void addOccluders(const Instance& instance, const glm::dvec3& offset);

  bool isVisible(const OrientedBox& obb) const;
  /// The visible area of a convex polygon inside the frustum; nothing if it is fully occluded.
  std::optional<double> visiblePixels(const std::vector<glm::dvec3>& vertices) const;
  bool isSkyVisible() const { return std::ranges::count(cells_, 0U, &Cell::farPlaneCount) > 0; }

 private:
  struct Cell {
    ScreenPolygon polygon;
    std::vector<HalfSpace> planes;  // its far planes, then its side planes
    std::size_t farPlaneCount = 0;
  };
  bool isVisible(const std::vector<glm::dvec3>& vertices) const;
  void splitCells(const ScreenPolygon& silhouette, const HalfSpace& farPlane);
  void addCell(ScreenPolygon polygon, std::span<const HalfSpace> farPlanes);

  const View& view_;
  bool cutAway_;
  std::vector<HalfSpace> frustum_;  // shrunk to what is certainly drawn
  std::vector<Cell> cells_;
  int occluderCount_ = 0;
};

}  // namespace limen::renderer
