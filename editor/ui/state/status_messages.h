// Text for the window's status line and banners.
#pragma once

#include <QObject>

namespace limen::ui {

class StatusMessages : public QObject {
  Q_OBJECT

 signals:
  /// What the mouse will do.
  void hinted(const QString& hint);
  /// A passing message for the status line.
  void noticed(const QString& message);
  /// One that must not be missed.
  void warned(const QString& message);
};

}  // namespace limen::ui
