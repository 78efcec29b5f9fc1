// What is under the pointer, through any number of portals.
#pragma once

#include "editor/tools/tool_context.h"

namespace limen::tools {

/// An open portal is picked by its rim, since its middle shows what lies beyond. A cut is picked by its edges or by
/// what it lays bare, and a light, a probe, a volume or the spawn by its mark.
std::optional<RayHit> pick(const ToolContext& scope, const glm::dvec2& pixel);

/// The object whose surface it is, or the cut that laid that surface bare. Marks do not count.
std::optional<RayHit> pickSurface(const ToolContext& scope, const glm::dvec2& pixel);

/// The first portal on the sight line, wherever in its opening.
std::optional<RayHit> pickPortal(const ToolContext& scope, const glm::dvec2& pixel);

/// What a click on a thing selects: the outermost group around it that the selection is not already inside of.
/// With `deeper`, the selected groups count as entered too.
Ref selectable(const Level& level, const Selection& selection, const Ref& thing, bool deeper = false);

/// The lines that stand for a thing, in its space.
std::vector<std::array<glm::dvec3, 2>> linesOf(const Geometry& geometry, const Ref& thing);

}  // namespace limen::tools
