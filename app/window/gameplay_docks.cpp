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
    auto* bar = window.addBottomDock(name, panel, 0.3, std::move(command), tools)->findChild<QToolBar*>();
    auto* firstButton = static_cast<QToolButton*>(bar->widgetForAction(commands[tools.front()]));
    firstButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  };
  Document& document = window.document();
  const auto addRuleAlias = [&](const QString& targetId, ui::Command command) {
    command.run = [&commands, targetId] { commands[targetId]->trigger(); };
    command.enabled = [&document] {
      return !document.selection().empty() && ofKind(document.selection(), Kind::rule) == document.selection();
    };
    commands.add(std::move(command));
  };
  addRuleAlias("edit.duplicate", {"rule.duplicate", tr("Dupli&cate Rule"), "files"});
  addRuleAlias("edit.delete", {"rule.delete", tr("&Delete Rule"), "trash3"});
  auto* rules = new ui::RulesPanel(document, window.viewState(), window.status(), commands);
  addPanel("rulesDock", rules,
           {"rule.add", "add.volume", "add.button", "add.plate", "rule.duplicate", "rule.delete", "rule.preview",
            "rule.endPreview"},
           {"rule.list", tr("&Rules"), "lightning", "Ctrl+Shift+R", tr("What changes while the level is played.")});
  auto* walks = new ui::WalksPanel(document, window.viewState(), window.playController(), window.status(), commands);
  addPanel("walksDock", walks, {"walk.keep", "walk.test", "walk.render", "walk.remove", "view.trail"},
           {"walk.list", tr("&Walks"), "signpost-split", "Ctrl+Shift+W",
            tr("Recorded play-tests, to scrub, keep and replay.")});
}

}  // namespace limen::app
