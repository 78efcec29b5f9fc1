// The modal progress dialog of a slow task.
#pragma once

#include <QProgressDialog>
#include <QTimer>

#include "editor/document/task_runner.h"

namespace limen::ui {

class TaskDialog : public QProgressDialog {
 public:
  TaskDialog(TaskRunner& tasks, QWidget* window);

 protected:
  bool event(QEvent* event) override;
  /// Until the dialog shows, this discards the input that came while the task blocked. An Esc in it cancels the task.
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  TaskRunner& tasks_;
  QTimer showDelay_;
};

}  // namespace limen::ui
