#include "app/window/full_screen_play.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

#include "editor/ui/widgets/banner.h"

namespace limen::app {
namespace {

constexpr const char* kFullScreenKey = "play/fullScreen";

bool playsFullScreen() { return QSettings().value(kFullScreenKey).toBool(); }

}  // namespace

FullScreenPlay::FullScreenPlay(ui::PlayController& playController, ui::CommandRegistry& commands, QMainWindow& window)
    : QObject(&window), playController_(playController), window_(window) {
  const auto toggle = [this] {
    QSettings().setValue(kFullScreenKey, !playsFullScreen());
    updateWindow();
  };
  commands.add({.id = "play.fullScreen",
                .text = tr("Full Scree&n"),
                .icon = "fullscreen",
                .shortcut = "F11",
                .help = tr("While this is on, play fills the screen."),
                .run = toggle,
                .checked = playsFullScreen,
                .when = ui::When::always});
  connect(&playController, &ui::PlayController::playChanged, this, &FullScreenPlay::updateWindow);
}

void FullScreenPlay::updateWindow() {
  const bool fillsScreen = playController_.playSession() && playsFullScreen();
  if (fillsScreen && !saved_) {
    saved_ = {window_.windowState(), window_.size(), window_.saveState()};
    QList<QWidget*> widgets{window_.menuBar(), window_.statusBar()};
    for (QToolBar* bar : window_.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly)) widgets << bar;
    for (QDockWidget* dock : window_.findChildren<QDockWidget*>()) widgets << dock;
    for (ui::Banner* banner : window_.findChildren<ui::Banner*>()) widgets << banner;
    for (QWidget* widget : std::as_const(widgets)) {
      if (widget->isHidden()) continue;
      saved_->hidden << widget;
      widget->hide();
    }
    window_.setWindowState(saved_->state | Qt::WindowFullScreen);
  } else if (!fillsScreen && saved_) {
    const WindowLayout layout = *std::exchange(saved_, std::nullopt);
    window_.setWindowState(layout.state);
    window_.resize(layout.size);
    for (QWidget* widget : layout.hidden) {
      if (widget) widget->show();
    }
    window_.restoreState(layout.docks);
  }
}

}  // namespace limen::app
