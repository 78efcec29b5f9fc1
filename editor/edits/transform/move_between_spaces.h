// Moves entries into another space, as when they are dragged through a portal.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Like transformSelection(), but the moved entries end up in space `to`. They leave groups that stay behind.
void moveToSpace(Draft& draft, const Id& from, const Id& to, const glm::dmat4& matrix);

}  // namespace limen::inline edits
