// Portals and doorways stay on the face that they were made on. No file names that face: it is the one that lies flush
// under most of the opening, and of several such the oldest. A doorway follows only an object that it holes.
#pragma once

#include "editor/edits/selection.h"

namespace limen {

/// For each object that differs between the two levels, moves what lay on its faces, unless that is in `settled`.
/// The cuts in `settled`, which the edit has placed itself, get their lists of targets updated.
void followFaces(const Level& before, Level& after, const Selection& settled = {});

}  // namespace limen
