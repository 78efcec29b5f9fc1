#include "app/window/welcome_page.h"

#include <QCheckBox>
#include <QDir>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "app/window/main_window.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/tab_order.h"

namespace limen::app {
namespace {

constexpr QSize kSamplePicture(272, 170);
constexpr const char* kGreetsAtStart = "window/welcome";

QLabel* titleOf(const QString& text, double size) {
  auto* label = new QLabel(text);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * size);
  font.setBold(true);
  label->setFont(font);
  return label;
}

}  // namespace

WelcomePage::WelcomePage(MainWindow& window)
    : QWidget(&window),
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
  samples_->setIconSize(kSamplePicture);
  samples_->setGridSize(kSamplePicture + QSize(18, fontMetrics().height() + 22));
  samples_->setMinimumWidth(samples_->gridSize().width() + 24);
  samples_->setMaximumWidth(3 * samples_->gridSize().width() + 24);
  recent_->setTextElideMode(Qt::ElideMiddle);

  auto* gallery = new QVBoxLayout;
  gallery->addWidget(titleOf(tr("Samples"), 1.2));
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
  connect(&window.document(), &Document::replaced, this, &WelcomePage::leave);
  connect(&window.document().history(), &QUndoStack::indexChanged, this, &WelcomePage::leave);
  connect(&window.playController(), &ui::PlayController::playChanged, this, &WelcomePage::leave);
  window.commands().add(
      {.id = "help.welcome", .text = tr("&Welcome Page"), .icon = "house", .run = [this] { greet(); }});
}

QWidget* WelcomePage::makeStartColumn() {
  auto* column = new QWidget;
  column->setFixedWidth(fontMetrics().averageCharWidth() * 42);
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins({});
  layout->addWidget(titleOf("Limen", 2.6));
  layout->addWidget(new QLabel(tr("A level editor for impossible spaces")));
  layout->addSpacing(16);
  const auto offer = [&](const QString& picture, const QString& text, const std::function<void()>& run) {
    auto* button = new QPushButton(ui::icon(picture), ' ' + text);
    button->setAutoDefault(true);
    button->setMinimumHeight(2 * fontMetrics().height() + 4);
    connect(button, &QPushButton::clicked, this, run);
    layout->addWidget(button);
  };
  const auto command = [this](const char* id) { return [this, id] { window_.commands()[id]->trigger(); }; };
  offer("file-earmark-plus", tr("New Level from a Template…"), command("file.new"));
  offer("folder2-open", tr("Open a Level…"), command("file.open"));
  offer("mortarboard", tr("Ten-Minute Tutorial"), command("help.tutorial"));
  offer("room", tr("Go to the Editor"), [this] { leave(); });
  layout->addSpacing(16);
  layout->addWidget(titleOf(tr("Recent"), 1.2));
  layout->addWidget(recent_, 1);
  auto* atStart = new QCheckBox(tr("Show this page at the start"));
  atStart->setChecked(QSettings().value(kGreetsAtStart, true).toBool());
  connect(atStart, &QCheckBox::toggled, this, [](bool greets) { QSettings().setValue(kGreetsAtStart, greets); });
  layout->addWidget(atStart);
  return column;
}

/// Each of its rows does what the menu's entry in that place does.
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
  window_.files().fillSamples(*sampleMenu_);
  samples_->clear();
  for (const QAction* sample : sampleMenu_->actions()) {
    const QPixmap picture(":/pictures/" + sample->data().toString() + ".jpg");
    QIcon untinted(picture);
    untinted.addPixmap(picture, QIcon::Selected);
    new QListWidgetItem(untinted, sample->iconText(), samples_);
  }
  window_.files().fillRecent(*recentMenu_);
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

void WelcomePage::greet() {
  fillLists();
  cover();
  show();
  samples_->setCurrentRow(0);
  samples_->setFocus();
}

void WelcomePage::greetAtStart() {
  if (QSettings().value(kGreetsAtStart, true).toBool()) greet();
}

void WelcomePage::cover() {
  setGeometry(window_.rect().adjusted(0, window_.menuBar()->height(), 0, 0));
  raise();
}

void WelcomePage::leave() {
  if (isHidden()) return;
  hide();
  window_.views().setFocus();
}

bool WelcomePage::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (!isHidden() && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)) cover();
  return false;
}

/// Keys must not edit the level that the page hides.
bool WelcomePage::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
  const QStringList harmless{"file", "help", "play", "theme", "window"};
  event->setAccepted(std::ranges::any_of(window_.commands().all(), [&](const QAction* command) {
    return command->shortcuts().contains(keys) && !harmless.contains(command->objectName().section('.', 0, 0));
  }));
  return true;
}

void WelcomePage::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) leave();
}

bool WelcomePage::focusNextPrevChild(bool next) {
  ui::passFocus(*this, next);
  return true;
}

}  // namespace limen::app
