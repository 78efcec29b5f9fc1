// Renders a walk to numbered pictures, in the window.
#pragma once

#include <QString>

#include "editor/play/recording.h"

class QWidget;

namespace limen {

/// Asks where, and draws them into a new folder there, with progress and a way to cancel.
/// Returns what to tell the designer; nothing if no folder was chosen.
Result<QString> renderWalk(QWidget& window, const Level& level, const Recording& recording, const QString& name);

}  // namespace limen
