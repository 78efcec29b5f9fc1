// When a member of a prefab is split, as by a clip, each instance must treat the pieces as it treated the whole.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Gives a new member the overrides of the member that it was split off, in every instance. `source` and `piece` are
/// their copies in one instance of `edited`. Where the source has a shape of its own, the piece is turned off.
void inheritOverrides(Level& level, const Level& edited, const Ref& source, const Ref& piece);

}  // namespace limen::inline edits
