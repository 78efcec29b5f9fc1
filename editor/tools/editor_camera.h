// The camera that a designer flies about with. It passes through portals as the player does, and through walls too.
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
  /// The eye; for an orthographic camera, the middle of what it shows.
  const glm::dvec3& position() const { return position_; }
  glm::dmat3 orientation() const;
  glm::dvec3 forward() const { return -orientation()[2]; }
  /// The axes that the camera and the grid go by. Its Y is their "up".
  const glm::dmat3& frame() const { return frame_; }
  glm::dvec3 up() const { return frame_[1]; }
  /// What scaling portals have made of it. Speeds and the near plane follow.
  double scale() const { return scale_; }
  Projection projection() const { return projection_; }
  bool isOrthographic() const { return projection_ != Projection::perspective; }

  renderer::Camera camera(renderer::SpaceIndex space) const;

  void place(const Id& space, const glm::dvec3& eye, const glm::dvec3& forward, const glm::dvec3& up);
  void setSpace(const Id& space) { space_ = space; }
  /// Carries on from another camera's pose, which may be scaled, and rolls toward `up`.
  void takeOver(const Id& space, const glm::dmat4& pose, const glm::dvec3& up);
  void setProjection(Projection projection) { projection_ = projection; }
  /// Keeps looking the same way, and rolls upright in the following settle() calls.
  void adoptUp(const glm::dvec3& up);

  /// Degrees to the left and up.
  void turn(const glm::dvec2& degrees);
  /// Returns the warp of the portals that it passed.
  glm::dmat4 move(const Geometry& geometry, const glm::dvec3& offset);
  /// `pivot` is carried along through any portal.
  void orbit(const Geometry& geometry, glm::dvec3& pivot, const glm::dvec2& degrees);
  /// For an orthographic camera: shows `factor` times as much, with `fixed` staying where it is on screen.
  void zoom(double factor, const glm::dvec3& fixed);

  /// Lets time pass. Returns whether it is still rolling upright.
  bool settle(double seconds);
  bool isLeaning() const { return lean_ != glm::dquat(1, 0, 0, 0); }

  /// Brings things into view. It stands before a portal, and stays on the near side of walls.
  void frameThings(const Geometry& geometry, const Selection& things, double aspect);
  /// Goes to where a player would first stand in a space.
  void visit(const Geometry& geometry, const Id& space);
  /// For an orthographic camera: shows the other's space if that is small, or else what the other looks at.
  void join(const Geometry& geometry, const EditorCamera& other, double aspect);

  void storeIn(Bookmark& bookmark) const;
  void returnTo(const Bookmark& bookmark);

 private:
  void aim(const glm::dvec3& forward);
  void orient(const glm::dmat3& orientation, const glm::dvec3& up);
  glm::dmat3 uprightOrientation() const;

  Id space_;
  glm::dvec3 position_{0};
  glm::dmat3 frame_{1};
  double yaw_ = 0;
  double pitch_ = 0;
  glm::dquat lean_{1, 0, 0, 0};  // what is left to roll, about the camera's own axes
  double scale_ = 1;
  double height_ = 24;
  Projection projection_ = Projection::perspective;
};

}  // namespace limen::tools
