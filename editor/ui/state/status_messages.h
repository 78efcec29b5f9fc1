// Text for the window's status line and banners.
#pragma once

#include <QObject>

namespace limen::ui {

class StatusMessages : public QObject {
  Q_OBJECT

 public:
  /// Shows a message in the status bar for a few seconds.
  void post(const QString& message) { emit messagePosted(message); }

 signals:
  /// Says what the mouse would do at its position.
  void hintChanged(const QString& hint);
  /// A temporary message for the status line.
  void messagePosted(const QString& message);
  /// A message for a banner, which must not be missed.
  void warningPosted(const QString& message);
};

}  // namespace limen::ui
