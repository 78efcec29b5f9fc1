// What the editor always draws over a level: the selection, portals, cuts, lights and the spawn.
#pragma once

#include "editor/tools/sketchbook.h"
#include "renderer/plan.h"

namespace limen {

/// The ways to a plan's open views, the root's first.
std::vector<Passage> passagesOf(const render::Plan& plan, const LevelScene& scene);

/// Marks things in the spaces that the plan sees.
void markLevel(const Scope& scope, const render::Plan& plan, Sketchbook& book);

/// Outlines the selection wherever it is seen.
void markSelection(const Scope& scope, Sketchbook& book);

/// "hut-door ⇄ hall-door", with what entering it does to the player's size.
std::string describeLink(const Geometry& geometry, const Portal& portal);

/// "shrinks you ×0.5" for a warp of that scale; empty for 1.
std::string describeScaling(double scale);

}  // namespace limen
