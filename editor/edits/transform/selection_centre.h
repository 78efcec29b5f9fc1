// The common position by which a group, or several entries, are moved together.
#pragma once

#include <optional>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// The centre of the unlocked entries' bounds. Empty for a single entry, or for entries in several spaces.
std::optional<glm::dvec3> sharedCentreOf(const Level& level, const Selection& selection);

Result<> moveSharedCentre(Level& level, const Selection& selection, const glm::dvec3& to);

}  // namespace limen::inline edits
