#include "editor/ui/dialogs/template_dialog.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTimer>
#include <QVBoxLayout>

#include "editor/ui/widgets/offscreen_renderer.h"

namespace limen::ui {
namespace {

constexpr QSize kTemplatePicture(208, 130);

QListWidget* makeTemplateList() {
  auto* list = new QListWidget;
  list->setViewMode(QListView::IconMode);
  list->setMovement(QListView::Static);
  list->setResizeMode(QListView::Adjust);
  list->setIconSize(kTemplatePicture);
  const QSize cell = kTemplatePicture + QSize(12, list->fontMetrics().height() + 20);
  list->setGridSize(cell);
  list->setMinimumSize(4 * cell.width() + 24, 2 * cell.height() + 8);
  QPixmap blank(kTemplatePicture);
  blank.fill(list->palette().color(QPalette::AlternateBase));
  for (const Template& known : templates()) {
    auto* item = new QListWidgetItem(blank, QString::fromStdString(known.title), list);
    item->setSizeHint(cell - QSize(4, 4));
  }
  list->setCurrentRow(0);
  return list;
}

}  // namespace

TemplateDialog::TemplateDialog(QWidget* parent)
    : QDialog(parent),
      list_(makeTemplateList()),
      description_(new QLabel),
      roomsLabel_(new QLabel(tr("&Rooms"))),
      rooms_(new QSpinBox) {
  setWindowTitle(tr("New Level"));
  description_->setWordWrap(true);
  description_->setAlignment(Qt::AlignTop);
  description_->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);
  rooms_->setRange(1, kMaxLoopRooms);
  rooms_->setValue(kUsualLoopRooms);
  roomsLabel_->setBuddy(rooms_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
  buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));
  buttons->button(QDialogButtonBox::Ok)->setDefault(true);

  auto* bottom = new QHBoxLayout;
  bottom->addWidget(roomsLabel_);
  bottom->addWidget(rooms_);
  bottom->addWidget(buttons, 1);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(list_, 1);
  layout->addWidget(description_);
  layout->addLayout(bottom);

  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(list_, &QListWidget::doubleClicked, this, &QDialog::accept);
  connect(list_, &QListWidget::currentRowChanged, this, &TemplateDialog::showChosen);
  connect(rooms_, &QSpinBox::valueChanged, this, [this] { drawPicture(list_->currentRow()); });
  showChosen();
  list_->setFocus();

  // One at a time, so that the dialog takes keys before it has its pictures.
  auto* painter = new QTimer(this);
  connect(painter, &QTimer::timeout, this, [this, painter, row = 0]() mutable {
    drawPicture(row);
    if (++row == list_->count()) painter->stop();
  });
  connect(this, &QDialog::finished, painter, &QTimer::stop);
  painter->start(15);
}

TemplateDialog::~TemplateDialog() = default;

const Template& TemplateDialog::chosen() const { return templates()[std::max(list_->currentRow(), 0)]; }

Level TemplateDialog::chosenLevel() const { return chosen().make(rooms_->value()); }

void TemplateDialog::showChosen() {
  description_->setText(QString::fromStdString(chosen().description));
  roomsLabel_->setVisible(chosen().countsRooms);
  rooms_->setVisible(chosen().countsRooms);
}

void TemplateDialog::drawPicture(int row) {
  if (!pictures_) pictures_ = std::make_unique<OffscreenRenderer>();
  const Template& shown = templates()[row];
  QPixmap picture = QPixmap::fromImage(
      pictures_->draw(shown.make(rooms_->value()), shown.eye, kTemplatePicture * devicePixelRatioF()));
  picture.setDevicePixelRatio(devicePixelRatioF());
  QIcon untinted(picture);
  untinted.addPixmap(picture, QIcon::Selected);
  list_->item(row)->setIcon(untinted);
}

}  // namespace limen::ui
