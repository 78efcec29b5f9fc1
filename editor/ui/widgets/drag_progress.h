// For the status line: that the level has yet to catch up with a drag.
#pragma once

#include <QWidget>

#include "editor/document/document.h"

namespace limen::ui {

/// Hidden unless it has been behind for a while.
class DragProgress : public QWidget {
  Q_OBJECT

 public:
  explicit DragProgress(Document& document);
};

}  // namespace limen::ui
