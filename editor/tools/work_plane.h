// The plane that a tool draws on: a surface under the pointer, or else the grid.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

class WorkPlane {
 public:
  /// Nothing if the ray hits neither a surface nor the grid.
  static std::optional<WorkPlane> atPixel(const ToolContext& context, const glm::dvec2& pixel);
  static WorkPlane fromHit(const ToolContext& context, const RayHit& hit);

  const PortalPath& path() const { return path_; }
  /// Z is the normal. Y runs up a wall, or away from the viewer on a floor. The grid starts at the origin.
  const glm::dmat4& pose() const { return pose_; }
  glm::dvec3 normal() const { return pose_[2]; }
  /// The grid's axes in the plane's space.
  const glm::dmat3& basis() const { return basis_; }
  bool isWall() const { return std::abs(glm::dot(normal(), basis_[1])) < 0.7; }
  bool isCeiling() const { return glm::dot(normal(), basis_[1]) <= -0.7; }
  /// The object whose face this plane is.
  const std::optional<Object>& host() const { return host_; }
  bool isInsideRoom() const { return isInsideRoom_; }
  /// The bounds of the host's face in plane coordinates; empty without a host.
  const Aabb& faceBounds() const { return faceBounds_; }

  glm::dvec3 toSpace(const glm::dvec2& point) const;
  glm::dvec2 toPlane(const glm::dvec3& point) const;
  /// Nothing above the plane's horizon.
  std::optional<glm::dvec2> pointAt(const ToolContext& context, const glm::dvec2& pixel) const;
  /// Snaps to the grid, or to an edge of the face if that is nearer.
  glm::dvec2 snapped(const ToolContext& context, const glm::dvec2& point) const;
  /// The Y at which a wall meets the floor below a point.
  std::optional<double> floorBelow(const ToolContext& context, const glm::dvec2& point) const;

  /// Draws a patch of grid lines and a crosshair around a point.
  void drawGrid(const ToolContext& context, const glm::dvec2& point, OverlayBuilder& overlay) const;

 private:
  WorkPlane(const ToolContext& context, const PortalPath& path, const glm::dvec3& point, const glm::dvec3& normal,
            const Object* host);

  PortalPath path_;
  glm::dmat3 basis_;
  glm::dmat4 pose_{1};
  std::optional<Object> host_;
  bool isInsideRoom_ = false;
  Aabb faceBounds_;
};

/// A point of a work plane.
struct GridPoint {
  WorkPlane plane;
  glm::dvec2 point;

  glm::dvec3 inSpace() const { return plane.toSpace(point); }
};
/// Snapped, on the work plane at that pixel.
std::optional<GridPoint> gridPointUnder(const ToolContext& context, const Pointer& pointer);

/// The signed axis (±X, ±Y or ±Z) of `axes` that is closest to `direction`.
glm::dvec3 nearestAxis(const glm::dmat3& axes, const glm::dvec3& direction);
/// `direction` must be a unit vector.
bool isAxisAligned(const glm::dmat3& axes, const glm::dvec3& direction);

}  // namespace limen::tools
