// Occlusion culling for one view by large meshes of any shape: hills, rocks, caves and curved walls.
#pragma once

#include <map>

#include "renderer/core/occluder_mesh.h"
#include "renderer/core/oriented_box.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// A box is hidden if one mesh blocks the shaft from the eye to it. It is conservative.
class ShaftCuller {
 public:
  explicit ShaftCuller(const View& view) : view_(view), viewBounds_(boundsOf(view.outline)) {}

  /// The instance must have an occluder mesh. Only the largest on the screen are kept.
  void addOccluder(const Instance& instance, const glm::dmat4& pose, double pixels);
  bool hasOccluders() const { return !occluders_.empty(); }

  /// Call it only after the last addOccluder().
  bool hides(const OrientedBox& obb) const;
  /// The same for one of very many boxes. It stops testing once the exact test has failed far more often than not.
  bool hidesWithinBudget(const OrientedBox& obb) const { return budget_ > 0 && hides(obb); }

 private:
  struct Occluder {
    const Instance* instance = nullptr;
    glm::dmat4 pose{1};
    glm::dmat4 inverse{1};
    double pixels = 0;
  };
  using Rect = std::array<glm::dvec2, 2>;

  /// It starts at the view's front plane, and its parameter measures depth along the view axis.
  BoundedRay rayThrough(const glm::dvec2& pixel) const;
  /// Nothing if the box reaches the view's front plane.
  std::optional<Rect> screenBoundsOf(const OrientedBox& obb) const;
  /// The depth of the occluders at the nearest sample of the depth buffer.
  double sampledDepthAt(const glm::dvec2& pixel) const;
  Shaft shaftTo(const OrientedBox& obb, const Rect& bounds) const;

  const View& view_;
  Rect viewBounds_;
  std::vector<Occluder> occluders_;
  mutable int budget_ = 1000;  // one less for each exact test that fails, and one more for each that succeeds
  mutable std::map<std::pair<int, int>, double> depths_;  // a coarse depth buffer, ray traced where it is read
};

}  // namespace limen::renderer
