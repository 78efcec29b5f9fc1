// Marquee (box) selection.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

/// Selects entries wholly inside the box, through portals too. In perspective they must be at least partly visible.
std::unique_ptr<Drag> dragMarquee(const ToolContext& context, const glm::dvec2& from, bool isAdditive);

}  // namespace limen::tools
