// For the status line: how far the graphics driver has come with the shaders that the view needs.
#pragma once

#include <QWidget>

#include "editor/ui/state/view_state.h"

namespace limen::ui {

/// Hidden while none is missing. Its Cancel turns the view flat, which needs none.
class ShaderProgress : public QWidget {
  Q_OBJECT

 public:
  ShaderProgress(ViewState& viewState, StatusMessages& status);
};

}  // namespace limen::ui
