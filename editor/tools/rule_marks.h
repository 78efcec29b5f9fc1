// Rules as lines, from what sets each off to what it changes.
#pragma once

#include "editor/tools/sketchbook.h"

namespace limen {

/// One that is selected, or that names a selected thing, stands out.
void markRules(const Scope& scope, Sketchbook& book);

}  // namespace limen
