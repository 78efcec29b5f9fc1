// Lengths that the pointer gives, and that a drag shows.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// How far along a line the pointer is: where the line passes nearest to it on the screen. A line that points at the
/// eye has no such place, and there moving the pointer up counts as moving up or away.
double alongRail(const ToolContext& scope, const PortalPath& passage, const Ray& rail, const glm::dvec2& pixel);

/// Labels a box's three lengths, on the edges that are nearest to the eye. A length of zero gets none.
void measure(const ToolContext& scope, const PortalPath& passage, const glm::dmat4& pose, const glm::dvec3& size,
             OverlayBuilder& book);

/// "1.25 m".
std::string metres(double length);

/// A name for a point as it is seen, to tell whether what is sketched there has changed.
std::string markOf(const PortalPath& passage, const glm::dvec3& point);

}  // namespace limen::tools
