// For the status line: that the level has yet to catch up with a drag.
#pragma once

#include <QWidget>

namespace limen {

class Document;

/// Hidden unless it has been behind for a while.
class LagProgress : public QWidget {
  Q_OBJECT

 public:
  explicit LagProgress(Document& document);
};

}  // namespace limen
