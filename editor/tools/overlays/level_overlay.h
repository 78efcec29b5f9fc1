// What the editor always draws over a level: the selection, portals, cuts, lights and the spawn.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"
#include "renderer/planning/view_tree.h"

namespace limen::tools {

/// The ways to a plan's open views, the root's first.
std::vector<PortalPath> passagesOf(const renderer::ViewTree& plan, const scene::LevelScene& scene);

/// Marks things in the spaces that the plan sees.
void markLevel(const ToolContext& scope, const renderer::ViewTree& plan, OverlayBuilder& book);

/// Outlines the selection wherever it is seen.
void markSelection(const ToolContext& scope, OverlayBuilder& book);

/// "hut-door ⇄ hall-door", with what entering it does to the player's size.
std::string describeLink(const Geometry& geometry, const Portal& portal);

/// "shrinks you ×0.5" for a warp of that scale; empty for 1.
std::string describeScaling(double scale);

}  // namespace limen::tools
