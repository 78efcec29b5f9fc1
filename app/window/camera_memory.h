// Remembers where the camera was in each level file, in the user's settings, and puts it there when the file is opened.
#pragma once

#include "editor/document/delay_timer.h"
#include "editor/ui/state/view_state.h"

namespace limen::app {

class CameraMemory : public QObject {
  Q_OBJECT

 public:
  CameraMemory(Document& document, ui::ViewState& viewState);
  ~CameraMemory() override { store(); }

 signals:
  void cameraRestored();

 private:
  void note();
  void store();
  void restore();

  Document& document_;
  ui::ViewState& viewState_;
  QString path_;                  // the document has its next path before the camera has left the old level
  std::optional<Bookmark> pose_;  // until it is stored
  DelayTimer storeTimer_{3000, [this] { store(); }};
};

}  // namespace limen::app
