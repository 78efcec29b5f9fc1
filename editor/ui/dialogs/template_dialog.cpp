#include "editor/ui/dialogs/template_dialog.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QTimer>

#include "editor/ui/widgets/layouts.h"

namespace limen::ui {
namespace {

constexpr QSize kPreviewSize(208, 130);

QListWidget* makeTemplateList() {
  auto* list = new QListWidget;
  list->setViewMode(QListView::IconMode);
  list->setMovement(QListView::Static);
  list->setResizeMode(QListView::Adjust);
  list->setIconSize(kPreviewSize);
  const QSize cell = kPreviewSize + QSize(12, list->fontMetrics().height() + 20);
  list->setGridSize(cell);
  list->setMinimumSize(4 * cell.width() + 24, 2 * cell.height() + 8);
  QPixmap blank(kPreviewSize);
  blank.fill(list->palette().color(QPalette::AlternateBase));
  for (const Template& option : templates()) {
    auto* item = new QListWidgetItem(blank, QString::fromStdString(option.title), list);
    item->setSizeHint(cell - QSize(4, 4));
  }
  list->setCurrentRow(0);
  return list;
}

}  // namespace

TemplateDialog::TemplateDialog(QWidget* parent) : QDialog(parent), list_(makeTemplateList()) {
  setWindowTitle(tr("New Level"));
  description_->setWordWrap(true);
  description_->setAlignment(Qt::AlignTop);
  description_->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);
  rooms_->setRange(1, kMaxLoopRooms);
  rooms_->setValue(kDefaultLoopRooms);
  roomsLabel_->setBuddy(rooms_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
  buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));
  buttons->button(QDialogButtonBox::Ok)->setDefault(true);

  auto* bottom = makeLayout<QHBoxLayout>(nullptr, {roomsLabel_, rooms_, {buttons, 1}});
  makeLayout<QVBoxLayout>(this, {{list_, 1}, description_, bottom});

  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(list_, &QListWidget::doubleClicked, this, &QDialog::accept);
  connect(list_, &QListWidget::currentRowChanged, this, &TemplateDialog::showDescription);
  connect(rooms_, &QSpinBox::valueChanged, this, [this] { renderPreview(list_->currentRow()); });
  showDescription();
  list_->setFocus();

  // One preview per timer tick, so that the dialog responds to input meanwhile.
  auto* timer = new QTimer(this);
  connect(timer, &QTimer::timeout, this, [this, timer, row = 0]() mutable {
    renderPreview(row);
    if (++row == list_->count()) timer->stop();
  });
  connect(this, &QDialog::finished, timer, &QTimer::stop);
  timer->start(15);
}

const Template& TemplateDialog::selectedTemplate() const { return templates()[std::max(list_->currentRow(), 0)]; }

Level TemplateDialog::createLevel() const { return selectedTemplate().make(rooms_->value()); }

void TemplateDialog::showDescription() {
  description_->setText(QString::fromStdString(selectedTemplate().description));
  roomsLabel_->setVisible(selectedTemplate().hasRoomCount);
  rooms_->setVisible(selectedTemplate().hasRoomCount);
}

void TemplateDialog::renderPreview(int row) {
  if (!renderer_) renderer_ = std::make_unique<OffscreenRenderer>();
  const Template& option = templates()[row];
  QPixmap preview = QPixmap::fromImage(
      renderer_->draw(option.make(rooms_->value()), option.camera, kPreviewSize * devicePixelRatioF()));
  preview.setDevicePixelRatio(devicePixelRatioF());
  QIcon untinted(preview);
  untinted.addPixmap(preview, QIcon::Selected);
  list_->item(row)->setIcon(untinted);
}

}  // namespace limen::ui
