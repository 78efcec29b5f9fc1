// Finds the entry under the pointer, through any number of portals.
#pragma once

#include "editor/edits/transform/surface_placement.h"
#include "editor/tools/tool_context.h"

namespace limen::tools {

/// An open portal is picked by its outline, since its interior shows another view. A cut is picked by its edges or by
/// the surfaces that it exposes, and a light, probe, volume or the spawn by its wireframe.
std::optional<RayHit> pick(const ToolContext& context, const glm::dvec2& pixel);

/// The object whose surface is hit, or the cut that exposed that surface. Wireframes are ignored.
std::optional<RayHit> pickSurface(const ToolContext& context, const glm::dvec2& pixel);

/// The selection after a click in a tool that works on objects: the one that is hit, or with Ctrl that one toggled.
Selection withClickedObject(const ToolContext& context, const Pointer& pointer);

/// The first portal along the ray, hit anywhere in its opening.
std::optional<RayHit> pickPortal(const ToolContext& context, const glm::dvec2& pixel);

/// Where something that is pasted or dropped at a pixel goes. In the sky, that is a few metres ahead.
SurfaceTarget surfaceTargetAt(const ToolContext& context, const glm::dvec2& pixel);

/// What a click on `picked` selects: its outermost group that the selection is not already inside. With `entersGroups`,
/// selected groups count as entered too.
Ref selectionTarget(const Level& level, const Selection& selection, const Ref& picked, bool entersGroups = false);

/// An entry's outline, in the coordinates of its space.
std::vector<std::array<glm::dvec3, 2>> wireframeOf(const Geometry& geometry, const Ref& ref);

}  // namespace limen::tools
