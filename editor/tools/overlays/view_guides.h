// What helps to find one's way in a view: the grid and, in an orthographic one, edges, axes and the camera.
#pragma once

#include "editor/tools/editor_camera.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// The snap step, doubled until an orthographic view has room between its lines.
double gridStepOf(const ToolContext& scope);

/// Across an orthographic view. In perspective it is the ground, and shows only where nothing else does.
void markGrid(const ToolContext& scope, OverlayBuilder& book);

/// For an orthographic view, in which walls lie edge on and faces of one colour run together.
void markEdges(const ToolContext& scope, OverlayBuilder& book);

/// Where the perspective camera stands, and which way it looks.
void markCamera(const ToolContext& scope, const EditorCamera& camera, OverlayBuilder& book);

/// "+X" and so on, or three numbers for a direction that lies along no axis.
std::string describeDirection(const glm::dvec3& direction);

}  // namespace limen::tools
