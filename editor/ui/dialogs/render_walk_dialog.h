// Renders a walk to numbered pictures, in the window.
#pragma once

#include <QString>

#include "editor/engine/gameplay/recording.h"

class QWidget;

namespace limen::ui {

/// Asks where, and draws them into a new folder there, with progress and a way to cancel.
/// Returns what to tell the designer; nothing if no folder was chosen.
Result<QString> renderWalk(QWidget& window, const Level& level, const gameplay::Recording& recording,
                           const QString& name);

}  // namespace limen::ui
