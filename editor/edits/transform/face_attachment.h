// Keeps portals and cuts attached to their host face: the one that is flush under most of the opening. Ties go to the
// oldest object, unless a portal has `mounted_on`. A cut follows only an object that it cuts.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/level_diff.h"

namespace limen::inline edits {

/// Moves the attachments of each object that differs between the two levels. Entries in `edited` were placed by the
/// edit itself and are not moved; the cuts among them get their target lists updated.
void moveAttachments(const Level& before, Level& after, const Selection& edited = {});

/// The portals and cuts that are attached to these objects, or the instances that those belong to.
Selection attachmentsOn(const Level& level, const Selection& objects);

/// Call after every edit. If the edit put another object behind a portal, this records the old host in `mounted_on`. If
/// it moved a portal off the recorded host, this clears `mounted_on`.
void updatePortalMounts(const LevelDiff& diff, Level& after);

}  // namespace limen::inline edits
