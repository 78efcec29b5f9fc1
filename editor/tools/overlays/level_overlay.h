// The editor's standard overlays: the selection, portals, cuts, lights, volumes and the spawn.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"
#include "renderer/planning/view_tree.h"

namespace limen::tools {

/// The path to each open view of the tree, the root's first.
std::vector<PortalPath> portalPathsOf(const renderer::ViewTree& viewTree, const scene::LevelScene& scene);

/// Draws wireframes and portal labels in every space that the tree shows.
void drawLevelMarkers(const ToolContext& context, const renderer::ViewTree& viewTree, OverlayBuilder& overlay);

void drawSelection(const ToolContext& context, OverlayBuilder& overlay);

/// "hut-door ⇄ hall-door", with what entering it does to the player's size.
std::string describeLink(const Geometry& geometry, const Portal& portal);

/// "shrinks you ×0.5" for a warp of that scale; empty for 1.
std::string describeScaling(double scale);

}  // namespace limen::tools
