// Line drawings of what has no surface of its own.
#pragma once

#include "editor/tools/tool_context.h"

namespace limen::tools {

using Lines = std::vector<std::array<glm::dvec3, 2>>;

Lines loopThrough(const std::vector<glm::dvec3>& corners);
Lines placed(Lines lines, const glm::dmat4& pose);

/// About the origin, in the XY plane.
Lines circle(double radius, int sides);
Lines arrow(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& sideways);
Lines boxEdges(const Aabb& box);

/// A person standing on the origin and facing −Z, optionally on a ring with an arrow that says so.
Lines playerFigure(const PlayerSettings& player, bool withHeading);
Lines lampFigure();
/// A cone of this whole angle, from the origin along −Z.
Lines spotFigure(double degrees);
Lines ballFigure(double radius);
/// What it launches, and an arrow the way that it does; in the space.
Lines probeFigure(const Level& level, const Probe& probe);

/// Not while the eye is inside the figure, where its lines would fill the view.
bool showsSpawn(const ToolContext& scope, const PortalPath& passage);

}  // namespace limen::tools
