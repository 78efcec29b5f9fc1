#include "app/window/welcome_page.h"

#include <QCheckBox>
#include <QDir>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/tab_order.h"

namespace limen::app {
namespace {

constexpr QSize kSampleImageSize(272, 170);
constexpr const char* kShowAtStartKey = "window/welcome";

QLabel* makeTitle(const QString& text, double size) {
  auto* label = new QLabel(text);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * size);
  font.setBold(true);
  label->setFont(font);
  return label;
}

}  // namespace

WelcomePage::WelcomePage(FileController& files, ui::CommandRegistry& commands, QMainWindow& window)
    : QWidget(&window),
      files_(files),
      commands_(commands),
      window_(window),
      sampleMenu_(new QMenu(this)),
      recentMenu_(new QMenu(this)),
      samples_(makeList("samples", *sampleMenu_)),
      recent_(makeList("recent", *recentMenu_)) {
  setObjectName("welcome");
  setAutoFillBackground(true);
  setAttribute(Qt::WA_NoMousePropagation);
  samples_->setViewMode(QListView::IconMode);
  samples_->setMovement(QListView::Static);
  samples_->setResizeMode(QListView::Adjust);
  samples_->setIconSize(kSampleImageSize);
  samples_->setGridSize(kSampleImageSize + QSize(18, fontMetrics().height() + 22));
  samples_->setMinimumWidth(samples_->gridSize().width() + 24);
  samples_->setMaximumWidth(3 * samples_->gridSize().width() + 24);
  recent_->setTextElideMode(Qt::ElideMiddle);

  auto* gallery = new QVBoxLayout;
  gallery->addWidget(makeTitle(tr("Samples"), 1.2));
  gallery->addWidget(new QLabel(tr("Open one, press F5, and walk with W A S D. Esc comes back to the editor.")));
  gallery->addSpacing(4);
  gallery->addWidget(samples_, 1);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(28, 24, 20, 16);
  layout->addStretch(1);
  layout->addWidget(makeStartColumn());
  layout->addSpacing(32);
  layout->addLayout(gallery, 1000);
  layout->addStretch(1);
  hide();

  window.installEventFilter(this);
  commands_.add({.id = "help.welcome", .text = tr("&Welcome Page"), .icon = "house", .run = [this] { showPage(); }});
}

QWidget* WelcomePage::makeStartColumn() {
  auto* column = new QWidget;
  column->setFixedWidth(fontMetrics().averageCharWidth() * 42);
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins({});
  layout->addWidget(makeTitle("Limen", 2.6));
  layout->addWidget(new QLabel(tr("A level editor for impossible spaces")));
  layout->addSpacing(16);
  const auto addButton = [&](const QString& iconName, const QString& text, const std::function<void()>& run) {
    auto* button = new QPushButton(ui::icon(iconName), ' ' + text);
    button->setAutoDefault(true);
    button->setMinimumHeight(2 * fontMetrics().height() + 4);
    connect(button, &QPushButton::clicked, this, run);
    layout->addWidget(button);
  };
  const auto command = [this](const char* id) { return [this, id] { commands_[id]->trigger(); }; };
  addButton("file-earmark-plus", tr("New Level from a Template…"), command("file.new"));
  addButton("folder2-open", tr("Open a Level…"), command("file.open"));
  addButton("mortarboard", tr("Ten-Minute Tutorial"), command("help.tutorial"));
  addButton("room", tr("Go to the Editor"), [this] { dismiss(); });
  layout->addSpacing(16);
  layout->addWidget(makeTitle(tr("Recent"), 1.2));
  layout->addWidget(recent_, 1);
  auto* atStart = new QCheckBox(tr("Show this page at the start"));
  atStart->setChecked(QSettings().value(kShowAtStartKey, true).toBool());
  connect(atStart, &QCheckBox::toggled, this, [](bool isChecked) { QSettings().setValue(kShowAtStartKey, isChecked); });
  layout->addWidget(atStart);
  return column;
}

/// Each row of the list triggers the menu's action with the same index.
QListWidget* WelcomePage::makeList(const QString& name, QMenu& menu) {
  auto* list = new QListWidget;
  list->setObjectName(name);
  list->setFrameShape(QFrame::NoFrame);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list->viewport()->setAutoFillBackground(false);
  list->viewport()->setCursor(Qt::PointingHandCursor);
  const auto choose = [this, &menu](const QModelIndex& row) {
    if (isVisible()) menu.actions().at(row.row())->trigger();
  };
  connect(list, &QListWidget::clicked, this, choose);
  connect(list, &QListWidget::activated, this, choose);
  return list;
}

void WelcomePage::fillLists() {
  files_.fillSamples(*sampleMenu_);
  samples_->clear();
  for (const QAction* sample : sampleMenu_->actions()) {
    const QPixmap image(":/pictures/" + sample->data().toString() + ".jpg");
    QIcon untinted(image);
    untinted.addPixmap(image, QIcon::Selected);
    new QListWidgetItem(untinted, sample->iconText(), samples_);
  }
  files_.fillRecent(*recentMenu_);
  recent_->clear();
  for (const QAction* level : recentMenu_->actions()) {
    const QFileInfo file(level->data().toString());
    auto* row = new QListWidgetItem(level->text(), recent_);
    if (!level->isEnabled()) {
      row->setFlags({});
      continue;
    }
    row->setText(file.fileName() + "  ·  " + file.dir().dirName());
    row->setIcon(ui::icon("file-earmark"));
    row->setToolTip(ui::plainTip(QDir::toNativeSeparators(file.filePath())));
  }
}

void WelcomePage::showPage() {
  fillLists();
  coverWindow();
  show();
  samples_->setCurrentRow(0);
  samples_->setFocus();
}

void WelcomePage::showAtStart() {
  if (QSettings().value(kShowAtStartKey, true).toBool()) showPage();
}

void WelcomePage::coverWindow() {
  setGeometry(window_.rect().adjusted(0, window_.menuBar()->height(), 0, 0));
  raise();
}

void WelcomePage::dismiss() {
  if (isHidden()) return;
  hide();
  emit dismissed();
}

bool WelcomePage::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (!isHidden() && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)) coverWindow();
  return false;
}

/// Blocks the shortcuts that would edit the level hidden behind the page.
bool WelcomePage::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
  const QStringList allowedGroups{"file", "help", "play", "theme", "window"};
  event->setAccepted(std::ranges::any_of(commands_.all(), [&](const QAction* command) {
    return command->shortcuts().contains(keys) && !allowedGroups.contains(command->objectName().section('.', 0, 0));
  }));
  return true;
}

void WelcomePage::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) dismiss();
}

bool WelcomePage::focusNextPrevChild(bool next) {
  ui::moveFocus(*this, next);
  return true;
}

}  // namespace limen::app
