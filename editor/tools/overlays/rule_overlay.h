// Draws each rule as arrows from its trigger to the targets of its actions.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// A rule is highlighted if it is selected or refers to a selected entry.
void drawRules(const ToolContext& context, OverlayBuilder& overlay);
/// An arrow from each entity to what it names.
void drawEntityReferences(const ToolContext& context, OverlayBuilder& overlay);

}  // namespace limen::tools
