// Portals and doorways stay on the face that they were made on. That is the face that lies flush under most of the
// opening, and of several such the oldest, unless a portal's `mounted_on` says otherwise. A doorway follows only an
// object that it holes.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// For each object that differs between the two levels, moves what lay on its faces, unless that is in `settled`.
/// The cuts in `settled`, which the edit has placed itself, get their lists of targets updated.
void followFaces(const Level& before, Level& after, const Selection& settled = {});

/// Call it after every edit. Where the edit put another object behind a portal, this records what the portal was on.
/// Where it took a portal off the recorded object, this clears the record.
void updatePortalMounts(const Level& before, Level& after);

}  // namespace limen::inline edits
