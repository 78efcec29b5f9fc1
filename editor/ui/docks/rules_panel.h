// The Rules dock: shows each rule as a sentence, and previews the link states that rules can produce.
#pragma once

#include <QSplitter>
#include <map>

#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class CommandRegistry;

class RulesPanel : public QSplitter {
 public:
  /// Registers the `rule.` commands.
  RulesPanel(Document& document, ViewState& viewState, StatusMessages& status, CommandRegistry& commands);

 private:
  void addCommands(CommandRegistry& commands);
  void listRules();
  void showSelection();
  void listLinks();
  void showLinkMenu(QTreeWidgetItem* row);
  void preview(const Id& portal, const Id& exit);
  void previewSelectedRules();

  Document& document_;
  ViewState& viewState_;
  StatusMessages& status_;
  ReportList<QTreeWidget>* rules_ = new ReportList<QTreeWidget>;
  ReportList<QTreeWidget>* links_ = new ReportList<QTreeWidget>;
  std::map<Id, std::vector<Id>> linkStates_;
  bool syncing_ = false;
};

}  // namespace limen::ui
