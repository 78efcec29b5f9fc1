// Selecting with a box drawn on the screen.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

/// It takes what lies wholly inside it, through portals too. In perspective, some of a thing must be in sight.
std::unique_ptr<Drag> dragMarquee(const ToolContext& scope, const glm::dvec2& from, bool adds);

}  // namespace limen::tools
