// A status bar indicator of how many shaders the viewport still has to compile.
#pragma once

#include <QWidget>

#include "editor/ui/state/view_state.h"

namespace limen::ui {

/// Hidden while none is pending. Cancel switches to flat shading, which needs no compilation.
class ShaderProgress : public QWidget {
  Q_OBJECT

 public:
  ShaderProgress(ViewState& viewState, StatusMessages& status);
};

}  // namespace limen::ui
