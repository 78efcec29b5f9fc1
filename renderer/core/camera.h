// Where a picture is taken from, and how points land on it.
#pragma once

#include <optional>

#include "renderer/core/scene.h"

namespace limen::renderer {

struct Camera {
  SpaceIndex space = 0;
  /// Looks along its −Z. It may scale uniformly, and the lengths below scale with it.
  glm::dmat4 pose{1};
  double fov = 70;  ///< vertical, in degrees

  bool orthographic = false;
  double height = 20;   ///< of an orthographic picture
  double reach = 4000;  ///< an orthographic camera sees from its own plane to this far ahead

  /// The viewer's, if not the space's. Ambient light comes mostly from there, so that no portal turns it.
  std::optional<glm::dvec3> up;
  bool cutAway = false;  ///< in its own space, a room that the eye is outside of shows only its inner faces
};

/// A camera in one view: carried through that view's portals, with a picture of a known size.
/// Pixels count from the picture's top left corner.
class ViewCamera {
 public:
  ViewCamera() = default;
  ViewCamera(const Camera& camera, const glm::ivec2& size);

  /// The same lens, as it looks into the space beyond a warp.
  ViewCamera through(const glm::dmat4& warp) const;

  /// From the space to the eye's frame. It is rigid, so lengths stay those of the space.
  const glm::dmat4& toEye() const { return toEye_; }
  const glm::dvec3& eye() const { return eye_; }
  double scale() const { return scale_; }
  bool orthographic() const { return orthographic_; }
  const glm::dvec2& size() const { return size_; }
  /// Half the picture's extent: at distance 1 in perspective, at any distance otherwise.
  const glm::dvec2& spread() const { return spread_; }
  /// How far an orthographic lens sees.
  double reach() const { return reach_; }

  /// Nothing for a point behind the eye.
  std::optional<glm::dvec2> pixelOf(const glm::dvec3& point) const;
  /// The length that one pixel covers at a point.
  double pixelSizeAt(const glm::dvec3& point) const;
  /// From the eye toward a point, of any length.
  glm::dvec3 sightTo(const glm::dvec3& point) const;
  /// The sight line through a pixel. Its direction reaches 1 ahead of its origin.
  glm::dvec3 originAt(const glm::dvec2& pixel) const;
  glm::dvec3 directionAt(const glm::dvec2& pixel) const;
  /// What is seen on the right hand of a line drawn on the picture.
  HalfSpace rightOf(const glm::dvec2& from, const glm::dvec2& to) const;
  /// What lies ahead of the eye.
  HalfSpace ahead() const;

 private:
  glm::dvec3 inEyeFrame(const glm::dvec2& pixel) const;
  void place(const glm::dmat4& pose);

  glm::dmat4 toEye_{1};
  glm::dmat3 turn_{1};
  glm::dvec3 eye_{0};
  glm::dvec2 size_{1};
  glm::dvec2 spread_{1};
  double scale_ = 1;
  double reach_ = 1;
  bool orthographic_ = false;
};

}  // namespace limen::renderer
