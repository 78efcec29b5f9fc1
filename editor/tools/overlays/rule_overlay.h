// Rules as lines, from what sets each off to what it changes.
#pragma once

#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// One that is selected, or that names a selected thing, stands out.
void markRules(const ToolContext& scope, OverlayBuilder& book);

}  // namespace limen::tools
