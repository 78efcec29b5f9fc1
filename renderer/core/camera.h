// The camera, and the mapping between points in a space and pixels.
#pragma once

#include <optional>

#include "renderer/core/scene.h"

namespace limen::renderer {

struct Camera {
  SpaceIndex space = 0;
  /// Looks along its −Z. A uniform scale is allowed, and applies to the lengths below.
  glm::dmat4 pose{1};
  double fov = 70;  ///< vertical, in degrees

  bool orthographic = false;
  double height = 20;         ///< of an orthographic view
  double farDistance = 4000;  ///< an orthographic camera sees from its own plane to this distance

  /// The viewer's up, if not the space's. Ambient light is brightest from there, so that no portal rotates it.
  std::optional<glm::dvec3> up;
  bool cutAway = false;  ///< in its own space, a room that the eye is outside of shows only its interior faces
};

/// A camera transformed through one view's portals, with a known image size. Pixels count from the top left.
class ViewCamera {
 public:
  ViewCamera() = default;
  ViewCamera(const Camera& camera, const glm::ivec2& size);

  ViewCamera warped(const glm::dmat4& warp) const;

  /// From the space to eye coordinates. It preserves lengths.
  const glm::dmat4& viewMatrix() const { return viewMatrix_; }
  const glm::dvec3& eye() const { return eye_; }
  double scale() const { return scale_; }
  bool orthographic() const { return orthographic_; }
  /// Whether it looks through an odd number of mirrors, which reverses the winding of polygons on the screen.
  bool isMirrored() const { return isMirrored_; }
  const glm::dvec2& size() const { return size_; }
  /// Half the image's size: at distance 1 in perspective, at any distance if orthographic.
  const glm::dvec2& halfExtent() const { return halfExtent_; }
  double farDistance() const { return farDistance_; }

  /// Nothing for a point behind the eye.
  std::optional<glm::dvec2> pixelOf(const glm::dvec3& point) const;
  /// The length in metres that one pixel covers at a point.
  double pixelSizeAt(const glm::dvec3& point) const;
  /// Not normalised.
  glm::dvec3 directionTo(const glm::dvec3& point) const;
  /// The ray through a pixel. Its direction has length 1 along the view axis.
  glm::dvec3 rayOrigin(const glm::dvec2& pixel) const;
  glm::dvec3 rayDirection(const glm::dvec2& pixel) const;
  /// The half-space that is seen to the right of a line between two pixels.
  HalfSpace sidePlane(const glm::dvec2& from, const glm::dvec2& to) const;
  /// The half-space in front of the eye.
  HalfSpace eyePlane() const;

 private:
  glm::dvec3 unproject(const glm::dvec2& pixel) const;
  void setPose(const glm::dmat4& pose);

  glm::dmat4 viewMatrix_{1};
  glm::dmat3 rotation_{1};
  glm::dvec3 eye_{0};
  glm::dvec2 size_{1};
  glm::dvec2 halfExtent_{1};
  double scale_ = 1;
  double farDistance_ = 1;
  bool orthographic_ = false;
  bool isMirrored_ = false;
};

}  // namespace limen::renderer
