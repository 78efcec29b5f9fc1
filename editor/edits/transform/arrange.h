// Mirrors, aligns and distributes the selected entries of one space.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A model, which cannot be mirrored, only takes the mirrored pose.
void mirrorSelection(Level& level, const Selection& selection, const Id& space, const Plane& plane);

/// Lines the others up with the last entry: their far sides along a direction (1), or their middles (0.5).
Result<> alignSelection(Level& level, const Selection& selection, const Id& space, const glm::dvec3& direction,
                        double where);
/// Makes the gaps between them equal, along the one of these axes that they are spread over most. The outer two stay.
Result<> distributeSelection(Level& level, const Selection& selection, const Id& space, const glm::dmat3& axes);

}  // namespace limen::inline edits
