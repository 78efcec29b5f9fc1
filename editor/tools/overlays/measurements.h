// Measures pointer movement along an axis, and labels lengths during a drag.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// The distance along `axis` of the point that is closest to `pixel` on screen. If the axis points at the camera,
/// moving the pointer up counts as moving up or away.
double distanceAlongAxis(const ToolContext& context, const PortalPath& path, const Ray& axis, const glm::dvec2& pixel);

/// The pointer's movement from a grabbed point, along `axes`, in their plane that faces the camera most. Shift keeps it
/// to one axis.
std::optional<glm::dvec3> movementIn(const ToolContext& context, const PortalPath& path, const glm::dvec3& grabbed,
                                     const glm::dmat3& axes, const Pointer& pointer);

/// The angle in degrees about `axis` from `grabbed` to the point under `pixel`. Of the angles that differ by whole
/// turns, it is the nearest to `last`. The axis's origin must lie in the grabbed point's plane of rotation.
double angleAroundAxis(const ToolContext& context, const PortalPath& path, const Ray& axis, const glm::dvec3& grabbed,
                       const glm::dvec2& pixel, double last);

/// Labels a box's three sizes on the edges nearest to the camera. A size of zero gets no label.
void labelDimensions(const ToolContext& context, const PortalPath& path, const glm::dmat4& pose, const glm::dvec3& size,
                     OverlayBuilder& overlay);

std::string formatMetres(double length);

/// A string that identifies a point seen through a path, for Tool::hoverKey().
std::string hoverKeyOf(const PortalPath& path, const glm::dvec3& point);

}  // namespace limen::tools
