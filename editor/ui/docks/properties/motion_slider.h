// A slider that previews the motion of the selected mover or rule in the viewports. Hidden if there is none.
#pragma once

#include <QSlider>

#include "editor/ui/state/view_state.h"

namespace limen::ui {

/// The preview is not an edit. It ends when the level or the selection changes, and when play starts.
class MotionSlider : public QWidget {
 public:
  MotionSlider(Document& document, ViewState& viewState, PlayController& playController);

 private:
  void preview(int value);
  void refresh();

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
};

}  // namespace limen::ui
