// Taking things through portals, into another space.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// As transformSelection(), but what it moves then stands in the space `to`. Things leave the groups that stay behind.
void carrySelection(Draft& draft, const Id& from, const Id& to, const glm::dmat4& matrix);

}  // namespace limen::inline edits
