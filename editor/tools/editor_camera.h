// The editor's fly camera. It passes through portals as the player does, and also through walls.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "editor/edits/selection.h"
#include "editor/engine/geometry/raycast.h"
#include "renderer/core/camera.h"

namespace limen::tools {

enum class Projection { perspective, top, front, side };

class EditorCamera {
 public:
  const Id& space() const { return space_; }
  /// The eye position; for an orthographic camera, the centre of the view.
  const glm::dvec3& position() const { return position_; }
  glm::dmat3 orientation() const;
  glm::dvec3 forward() const { return -orientation()[2]; }
  /// The reference axes for yaw, pitch and the grid. Y is up.
  const glm::dmat3& basis() const { return basis_; }
  glm::dvec3 up() const { return basis_[1]; }
  /// The accumulated scale of the portals passed. Speeds and the near plane scale with it.
  double scale() const { return scale_; }
  Projection projection() const { return projection_; }
  bool isOrthographic() const { return projection_ != Projection::perspective; }

  renderer::Camera camera(renderer::SpaceIndex space) const;

  void place(const Id& space, const glm::dvec3& eye, const glm::dvec3& forward, const glm::dvec3& up);
  void setSpace(const Id& space) { space_ = space; }
  /// Adopts another camera's pose, which may be scaled, and then rolls toward `up`.
  void setFromPose(const Id& space, const glm::dmat4& pose, const glm::dvec3& up);
  void setProjection(Projection projection) { projection_ = projection; }
  /// Keeps the view direction. Later updateRoll() calls roll the camera upright.
  void setUpDirection(const glm::dvec3& up);

  /// Degrees to the left and up.
  void rotate(const glm::dvec2& degrees);
  /// Returns the warp of the portals that it passed.
  glm::dmat4 move(const Geometry& geometry, const glm::dvec3& offset);
  /// `pivot` is warped too if the camera passes a portal.
  void orbit(const Geometry& geometry, glm::dvec3& pivot, const glm::dvec2& degrees);
  /// Orthographic only: scales the view's extent by `factor`, keeping `fixed` at the same pixel.
  void zoom(double factor, const glm::dvec3& fixed);

  /// Orthographic only: what is nearer than this plane is neither drawn nor picked. It is the distance from the space's
  /// origin toward the viewer, and so a height in the top view.
  const std::optional<double>& slice() const { return slices_.at(static_cast<std::size_t>(projection_)); }
  void setSlice(const std::optional<double>& slice) { slices_.at(static_cast<std::size_t>(projection_)) = slice; }

  /// Decays the remaining roll. Returns whether any is left.
  bool updateRoll(double seconds);
  bool isRolling() const { return roll_ != glm::dquat(1, 0, 0, 0); }

  /// Fits entries into view. A single portal is viewed from its front, and the camera stops short of walls.
  void frameEntries(const Geometry& geometry, const Selection& entries, double aspect);
  /// Moves to the space's spawn, else to its first portal, else to an overview.
  void moveToSpace(const Geometry& geometry, const Id& space);
  /// Orthographic only: shows all of the other camera's space if it is small, else the area ahead of that camera.
  void alignWith(const Geometry& geometry, const EditorCamera& other, double aspect);

  void saveTo(Bookmark& bookmark) const;
  void restoreFrom(const Bookmark& bookmark);

 private:
  void lookAlong(const glm::dvec3& forward);
  void setOrientation(const glm::dmat3& orientation, const glm::dvec3& up);
  glm::dmat3 uprightOrientation() const;

  Id space_;
  glm::dvec3 position_{0};
  glm::dmat3 basis_{1};
  double yaw_ = 0;
  double pitch_ = 0;
  glm::dquat roll_{1, 0, 0, 0};  // the rotation that remains until upright, in camera space
  double scale_ = 1;
  double orthoHeight_ = 24;
  std::array<std::optional<double>, 4> slices_;  // by projection
  Projection projection_ = Projection::perspective;
};

}  // namespace limen::tools
