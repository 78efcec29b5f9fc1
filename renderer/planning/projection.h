// How a view's points get their place on the screen and their depth.
#pragma once

#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// Depth runs from 1 at the near plane to 0 infinitely far away, where floats are densest. It starts afresh in each
/// view, in that space's own lengths, so no chain of scaling portals can overflow it. Nothing is cut off at the
/// near plane: what is closer only shares depth 1.
class Projection {
 public:
  /// `fullRange` says that GL keeps depth from 0 to 1 as it is, and does not squeeze it into 0.5 to 1.
  Projection(const View& view, bool fullRange);

  const glm::dmat4& toClip() const { return toClip_; }
  /// With depth a little nearer than rounding could make it. The units of glPolygonOffset will not do: they grow with a
  /// triangle's nearest depth, so one that passes the eye would come out in front of everything.
  glm::dmat4 toLiftedClip() const;
  /// Of a point that is `distance` ahead of the eye.
  double depthAt(double distance) const {
    return lens_.orthographic() ? 1 - distance / lens_.reach() : near_ / distance;
  }
  glm::dvec2 toDevice(const glm::dvec2& pixel) const { return (pixel * 2.0 / lens_.size() - 1.0) * glm::dvec2(1, -1); }

 private:
  const ViewCamera& lens_;
  bool fullRange_;
  double near_;
  glm::dmat4 toClip_{0};
};

}  // namespace limen::renderer
