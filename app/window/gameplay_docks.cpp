// The Rules and Walks docks.
#include <QDockWidget>
#include <QToolBar>
#include <QToolButton>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/ui/docks/rules_panel.h"
#include "editor/ui/docks/walks_panel.h"

namespace limen::app {

void addGameplayDocks(MainWindow& window) {
  ui::CommandRegistry& commands = window.commands();
  const auto addPanel = [&](const QString& name, QWidget* panel, const QStringList& tools, ui::Command command) {
    const QList<QAction*> actions = window.actionsOf(tools);
    QDockWidget* dock =
        window.addDock(name, QString(command.text).remove('&'), Qt::BottomDockWidgetArea, panel, actions);
    panel->setContextMenuPolicy(Qt::DefaultContextMenu);
    static_cast<QToolButton*>(dock->findChild<QToolBar*>()->widgetForAction(actions.front()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    window.tabifyDockWidget(window.findChild<QDockWidget*>("problemsDock"), dock);
    dock->hide();
    command.when = ui::When::always;
    command.run = [&window, dock] { window.showDock(dock, 0.3); };
    commands.add(std::move(command));
  };
  const Document& document = window.document();
  const auto addRuleAlias = [&](const QString& targetId, ui::Command command) {
    command.run = [&commands, targetId] { commands[targetId]->trigger(); };
    command.enabled = [&document] {
      return !document.selection().empty() && ofKind(document.selection(), Kind::rule) == document.selection();
    };
    commands.add(std::move(command));
  };
  addRuleAlias("edit.duplicate", {"rule.duplicate", QObject::tr("Dupli&cate Rule"), "files"});
  addRuleAlias("edit.delete", {"rule.delete", QObject::tr("&Delete Rule"), "trash3"});
  auto* rules = new ui::RulesPanel(window.document(), window.viewState(), window.status(), commands);
  addPanel("rulesDock", rules,
           {"rule.add", "add.volume", "add.button", "add.plate", "rule.duplicate", "rule.delete", "rule.preview",
            "rule.endPreview"},
           {"rule.list", QObject::tr("&Rules"), "lightning", "Ctrl+Shift+R",
            QObject::tr("What changes while the level is played.")});
  auto* walks =
      new ui::WalksPanel(window.document(), window.viewState(), window.playController(), window.status(), commands);
  addPanel("walksDock", walks, {"walk.keep", "walk.test", "walk.render", "walk.remove", "view.trail"},
           {"walk.list", QObject::tr("&Walks"), "signpost-split", "Ctrl+Shift+W",
            QObject::tr("Recorded play-tests, to scrub, keep and replay.")});
}

}  // namespace limen::app
