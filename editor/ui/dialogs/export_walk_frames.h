// The GUI for rendering a walk to an image sequence.
#pragma once

#include <QString>

#include "editor/engine/gameplay/recording.h"
#include "editor/engine/scene/bake.h"

class QWidget;

namespace limen::ui {

/// Asks for a folder and renders the frames into a new subfolder of it, with a cancellable progress dialog.
/// Returns a status message, which is empty if no folder was chosen.
Result<QString> exportWalkFrames(QWidget& window, const Level& level, const scene::SharedBake& bake,
                                 const gameplay::Recording& recording, const QString& name);

}  // namespace limen::ui
