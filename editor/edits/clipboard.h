// Copy and paste of fragments. A fragment is a self-contained Level, stored on the clipboard or in a prefab file.
#pragma once

#include <optional>

#include "editor/edits/transform/surface_placement.h"

namespace limen::inline edits {

/// The selection and its dependencies, with outside references cleared. Each space is marked as whole or partial.
Result<Level> copySelection(const Level& level, const Selection& selection);

/// Says that a fragment is from this level. It has the level just before and just after Cut; for Copy, both are empty.
struct ClipboardSource {
  Level before;
  Level after;
};

/// Adds copies of the entries of a fragment, or of any level, and returns them.
///
/// The entries of one space go to `surface`. Those of other partly copied spaces return to their original spaces, and
/// any other space is added. Without `surface` nothing moves, and `currentSpace` replaces a missing original space.
/// With the `cut` that made the fragment, the first paste restores the links and rules that named its entries.
Result<Selection> paste(Level& level, Level fragment, const Id& currentSpace,
                        const std::optional<SurfaceTarget>& surface, const ClipboardSource* cut = nullptr);

}  // namespace limen::inline edits
