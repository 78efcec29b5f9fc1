// The one position by which a group, or several things, are moved together.
#pragma once

#include <optional>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// The middle of the box around those that can move. Nothing for a lone thing, which has a position of its own, nor
/// for things in several spaces.
std::optional<glm::dvec3> sharedCentreOf(const Level& level, const Selection& selection);

Result<> moveSharedCentre(Level& level, const Selection& selection, const glm::dvec3& to);

}  // namespace limen::inline edits
