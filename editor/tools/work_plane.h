// The plane that a tool draws on: a surface under the pointer, or else the grid.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

class WorkPlane {
 public:
  /// Nothing where the pointer is on the sky.
  static std::optional<WorkPlane> under(const ToolContext& scope, const glm::dvec2& pixel);
  /// The plane of a surface that was hit.
  static WorkPlane on(const ToolContext& scope, const RayHit& hit);

  const PortalPath& passage() const { return passage_; }
  /// Its Z is the normal. Its Y runs up a wall, or away from the viewer on a floor. The grid starts at its origin.
  const glm::dmat4& pose() const { return pose_; }
  glm::dvec3 normal() const { return pose_[2]; }
  /// The grid's axes in its space.
  const glm::dmat3& frame() const { return frame_; }
  bool isWall() const { return std::abs(glm::dot(normal(), frame_[1])) < 0.7; }
  bool isCeiling() const { return glm::dot(normal(), frame_[1]) <= -0.7; }
  /// The object that it is a face of.
  const std::optional<Object>& host() const { return host_; }
  bool isInsideRoom() const { return isInsideRoom_; }
  /// Around the host's face, in the plane's coordinates; empty without one.
  const Aabb& face() const { return face_; }

  glm::dvec3 inSpace(const glm::dvec2& point) const;
  glm::dvec2 onPlane(const glm::dvec3& point) const;
  /// Nothing above the plane's horizon.
  std::optional<glm::dvec2> pointAt(const ToolContext& scope, const glm::dvec2& pixel) const;
  /// To the grid, or to a nearer edge of the face.
  glm::dvec2 snapped(const ToolContext& scope, const glm::dvec2& point) const;
  /// The Y at which a wall meets the floor below a point.
  std::optional<double> floorBelow(const ToolContext& scope, const glm::dvec2& point) const;

  /// A patch of the grid around a point.
  void sketchGrid(const ToolContext& scope, const glm::dvec2& point, OverlayBuilder& book) const;

 private:
  WorkPlane(const ToolContext& scope, const PortalPath& passage, const glm::dvec3& point, const glm::dvec3& normal,
            const Object* host);

  PortalPath passage_;
  glm::dmat3 frame_;
  glm::dmat4 pose_{1};
  std::optional<Object> host_;
  bool isInsideRoom_ = false;
  Aabb face_;
};

/// The one of the six directions along `axes` that lies nearest to `direction`.
glm::dvec3 nearestAxis(const glm::dmat3& axes, const glm::dvec3& direction);
/// Whether a direction of length 1 is one of those six.
bool runsAlong(const glm::dmat3& axes, const glm::dvec3& direction);

}  // namespace limen::tools
