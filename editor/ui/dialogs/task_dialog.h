// The modal progress dialog of a slow task.
#pragma once

#include <QProgressDialog>

#include "editor/document/delay_timer.h"
#include "editor/document/task_runner.h"

namespace limen::ui {

class TaskDialog : public QProgressDialog {
 public:
  TaskDialog(TaskRunner& tasks, QWidget* window);

  void reject() override { tasks_.cancel(); }

 protected:
  bool event(QEvent* event) override;
  /// Until the dialog shows, discards the input that queued up while the task blocked. A queued Esc cancels the task.
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void appear();
  void disappear();

  TaskRunner& tasks_;
  DelayTimer showDelay_{30, [this] { appear(); }};
};

}  // namespace limen::ui
