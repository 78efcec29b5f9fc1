// A status bar indicator that shows while the level's preview lags behind a drag.
#pragma once

#include <QWidget>

#include "editor/document/document.h"

namespace limen::ui {

class DragProgress : public QWidget {
  Q_OBJECT

 public:
  explicit DragProgress(Document& document);
};

}  // namespace limen::ui
