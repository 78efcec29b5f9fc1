// What a view's walls leave in sight, worked out without the GPU.
#pragma once

#include "renderer/core/oriented_box.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// Cuts the view's window into convex cells, each of which ends at the faces that cover it. Where in doubt, a thing
/// shows.
class OcclusionCuller {
 public:
  /// With `cutsAway`, only the lining of a room hides things.
  OcclusionCuller(const View& view, bool cutsAway);

  /// Near instances should come first, as it takes only so many.
  void hideBehind(const Instance& instance, const OrientedBox& extent);

  bool shows(const OrientedBox& extent) const;
  /// Of a convex polygon in the view's frustum; nothing if all of it is hidden.
  std::optional<double> pixelsShown(const std::vector<glm::dvec3>& corners) const;
  bool showsSky() const { return std::ranges::count(cells_, 0U, &Cell::ends) > 0; }

 private:
  struct Cell {
    ScreenPolygon window;
    std::vector<HalfSpace> halves;  // where it ends, and then its sides
    std::size_t ends = 0;
  };
  bool shows(const std::vector<glm::dvec3>& corners) const;
  void cover(const ScreenPolygon& shadow, const HalfSpace& end);
  void addCell(ScreenPolygon window, std::span<const HalfSpace> ends, std::vector<Cell>& cells) const;

  const View& view_;
  bool cutsAway_;
  std::vector<HalfSpace> frustum_;  // of what surely is drawn
  std::vector<Cell> cells_;
  int tries_ = 0;
};

}  // namespace limen::renderer
