// Wireframes for entries that have no surface, and helpers to build them.
#pragma once

#include "editor/tools/tool_context.h"

namespace limen::tools {

using Lines = std::vector<std::array<glm::dvec3, 2>>;

Lines lineLoop(const std::vector<glm::dvec3>& vertices);
Lines transformedLines(Lines lines, const glm::dmat4& pose);

/// Centred on the origin, in the XY plane.
Lines circle(double radius, int sides);
Lines arrow(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& sideways);
Lines boxEdges(const Aabb& box);

/// A stick figure standing on the origin and facing −Z. `withHeading` adds a ring and a direction arrow.
Lines playerWireframe(const PlayerSettings& player, bool withHeading);
Lines pointLightWireframe();
/// A cone with this full angle, from the origin along −Z.
Lines spotLightWireframe(double degrees);
Lines sphereWireframe(double radius);
/// The probe's traveller and an arrow for its launch direction, in the coordinates of its space.
Lines probeWireframe(const Level& level, const Probe& probe);

/// False while the camera is inside the spawn's wireframe, whose lines would then fill the view.
bool isSpawnShown(const ToolContext& context, const PortalPath& path);

}  // namespace limen::tools
