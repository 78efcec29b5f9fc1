// Orientation aids: the grid and, in orthographic viewports, object edges, axes and the camera icon.
#pragma once

#include "editor/tools/editor_camera.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// The snap step, doubled until the grid lines of an orthographic viewport are far enough apart.
double gridStepOf(const ToolContext& context);

/// Covers an orthographic viewport. In perspective it is the ground plane, drawn behind all geometry.
void drawViewGrid(const ToolContext& context, OverlayBuilder& overlay);

/// For orthographic viewports, where walls are edge-on and faces of one colour are hard to tell apart.
/// A wireframe hides the surfaces.
void drawObjectEdges(const ToolContext& context, OverlayBuilder& overlay, bool isWireframe);

void drawCameraIcon(const ToolContext& context, const EditorCamera& camera, OverlayBuilder& overlay);

/// "+X" and so on, or three numbers for a direction that lies along no axis.
std::string describeDirection(const glm::dvec3& direction);

}  // namespace limen::tools
