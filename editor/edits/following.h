// Portals and doorways stay on the face that they lie on. Lying flush is all that ties them, so no file says it.
#pragma once

#include "editor/edits/selection.h"

namespace limen {

/// For each object that differs between the two levels, moves what lay on its faces, unless that is in `settled`.
void followFaces(const Level& before, Level& after, const Selection& settled = {});

}  // namespace limen
