// Occlusion culling for one view, on the CPU.
#pragma once

#include "renderer/core/oriented_box.h"
#include "renderer/planning/shaft_culler.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// Splits the view's outline into convex cells, each bounded in depth by the flat faces that cover it. Meshes of other
/// shapes go to a ShaftCuller. It is conservative.
class OcclusionCuller {
 public:
  /// With `cutAway`, only a room's interior faces occlude.
  OcclusionCuller(const View& view, bool cutAway);

  /// Add near instances first, as the number of occluders is limited. `offset` chooses a copy of it.
  void addOccluders(const Instance& instance, const glm::dvec3& offset);

  /// Considers only the flat faces, so it may be called while occluders are still being added.
  bool overlapsCells(const OrientedBox& obb) const;
  bool hasOccluderMeshes() const { return shaftCuller_.hasOccluders(); }
  bool isVisible(const OrientedBox& obb) const { return overlapsCells(obb) && !shaftCuller_.hidesWithinBudget(obb); }
  /// The visible area of a convex polygon inside the frustum; nothing if it is fully occluded.
  std::optional<double> visiblePixels(const std::vector<glm::dvec3>& vertices) const;
  bool isSkyVisible() const { return std::ranges::count(cells_, 0U, &Cell::farPlaneCount) > 0; }

 private:
  struct Cell {
    ScreenPolygon polygon;
    std::vector<HalfSpace> planes;  // its far planes, then its side planes
    std::size_t farPlaneCount = 0;
  };
  void addFaces(const Instance& instance, const glm::dmat4& pose);
  bool isVisible(const std::vector<glm::dvec3>& vertices) const;
  void splitCells(const ScreenPolygon& silhouette, const HalfSpace& farPlane);
  void addCell(ScreenPolygon polygon, std::span<const HalfSpace> farPlanes);

  const View& view_;
  bool cutAway_;
  std::vector<HalfSpace> frustum_;  // shrunk to what is certainly drawn
  std::vector<Cell> cells_;
  int occluderCount_ = 0;
  ShaftCuller shaftCuller_;
};

}  // namespace limen::renderer
