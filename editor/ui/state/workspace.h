// The state of one window. The window and its viewports get all of it; a dock gets only the parts that it uses.
#pragma once

#include "editor/ui/state/tool_state.h"

namespace limen::ui {

struct Workspace {
  Document document;
  StatusMessages status;
  PlayController playController{document, status};
  ViewState viewState{document, playController};
  ToolState toolState{document, viewState};
};

}  // namespace limen::ui
