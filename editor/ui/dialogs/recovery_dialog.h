// Lists the recovery files of earlier sessions, and lets the user open or discard them.
#pragma once

#include <QDialog>
#include <QListWidget>

#include "editor/document/recovery_file.h"

namespace limen::ui {

class RecoveryDialog : public QDialog {
  Q_OBJECT

 public:
  /// `files` must not be empty.
  RecoveryDialog(std::vector<std::shared_ptr<RecoveryFile>> files, QWidget* parent);

  /// Valid once the dialog is accepted.
  std::shared_ptr<RecoveryFile> selectedFile() const;

 private:
  void discardSelected();

  std::vector<std::shared_ptr<RecoveryFile>> files_;
  QListWidget* list_ = new QListWidget;
};

}  // namespace limen::ui
