#include "editor/ui/dialogs/recovery_dialog.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QPushButton>

#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

RecoveryDialog::RecoveryDialog(std::vector<std::shared_ptr<RecoveryFile>> files, QWidget* parent)
    : QDialog(parent), files_(std::move(files)) {
  setWindowTitle(tr("Recover Unsaved Work"));
  for (const auto& file : files_) {
    const RecoveryOrigin origin = file->origin();
    const QString location = origin.path.isEmpty() ? tr("never saved") : QDir::toNativeSeparators(origin.path);
    list_->addItem(origin.title + " · " + timeText(file->lastModified()) + '\n' + location);
  }
  list_->setSpacing(3);
  list_->setTextElideMode(Qt::ElideMiddle);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setCurrentRow(0);

  auto* heading =
      new QLabel(tr("Limen ended before this work was saved. Recovering opens it, and leaves the level's "
                    "file as it is until you save. What you leave for later stays under File > Recover Unsaved Work."));
  heading->setWordWrap(true);
  auto* buttons = new QDialogButtonBox;
  QPushButton* recover = buttons->addButton(tr("&Recover"), QDialogButtonBox::AcceptRole);
  buttons->addButton(tr("&Later"), QDialogButtonBox::RejectRole);
  connect(buttons->addButton(tr("&Discard"), QDialogButtonBox::DestructiveRole), &QPushButton::clicked, this,
          &RecoveryDialog::discardSelected);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(list_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);

  makeLayout<QVBoxLayout>(this, {heading, list_, buttons});
  recover->setDefault(true);
  resize(560, 280);
}

std::shared_ptr<RecoveryFile> RecoveryDialog::selectedFile() const { return files_.at(list_->currentRow()); }

void RecoveryDialog::discardSelected() {
  const auto answer = showMessageBox(this, QMessageBox::Warning,
                                     tr("Discard the unsaved work on “%1”?").arg(selectedFile()->origin().title),
                                     tr("This cannot be undone."), QMessageBox::Discard | QMessageBox::Cancel);
  if (answer != QMessageBox::Discard) return;
  selectedFile()->remove();
  files_.erase(files_.begin() + list_->currentRow());
  delete list_->currentItem();
  if (files_.empty()) reject();
}

}  // namespace limen::ui
