// The editor widget for a list of ids, such as the objects that a cut applies to.
#pragma once

#include "editor/ui/docks/properties/value_editors.h"

namespace limen::ui {

/// A button that shows the list. Its menu has a checkable item for each listed id and each of `hooks.choices`.
ValueEditor makeIdListEditor(const Property& property, const EditorHooks& hooks);

}  // namespace limen::ui
