// Lists the unsaved work that editors left behind, to open one or throw some away.
#pragma once

#include <QDialog>

#include "editor/document/recovery_file.h"

class QListWidget;

namespace limen::ui {

class RecoveryDialog : public QDialog {
  Q_OBJECT

 public:
  /// `files` is not empty.
  RecoveryDialog(std::vector<std::shared_ptr<RecoveryFile>> files, QWidget* parent);

  /// Once the dialog is accepted.
  std::shared_ptr<RecoveryFile> chosen() const;

 private:
  void discardChosen();

  std::vector<std::shared_ptr<RecoveryFile>> files_;
  QListWidget* list_;
};

}  // namespace limen::ui
