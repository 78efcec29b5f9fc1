// The Rules dock: each rule as a sentence, and the state in which the links are previewed.
#pragma once

#include <QSplitter>
#include <map>

#include "editor/engine/level/level.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/report_list.h"

namespace limen::ui {

class CommandRegistry;

class RulesPanel : public QSplitter {
 public:
  /// It adds the `rule.` commands.
  RulesPanel(Document& document, ViewState& viewState, StatusMessages& status, CommandRegistry& commands);

 private:
  void addCommands(CommandRegistry& commands);
  void listRules();
  void showSelection();
  void listLinks();
  void offerStates(QTreeWidgetItem* row);
  void preview(const Id& portal, const Id& exit);
  void previewSelectedRules();

  Document& document_;
  ViewState& viewState_;
  StatusMessages& status_;
  ReportList<QTreeWidget>* rules_;
  ReportList<QTreeWidget>* links_;
  std::map<Id, std::vector<Id>> states_;
  bool isFollowing_ = false;
};

}  // namespace limen::ui
