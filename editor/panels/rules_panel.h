// The Rules dock: each rule as a sentence, and the state in which the links are previewed.
#pragma once

#include <QSplitter>
#include <map>

#include "editor/level/level.h"
#include "editor/panels/report_list.h"
#include "editor/viewport/view_state.h"

namespace limen {

class Commands;

class RulesPanel : public QSplitter {
 public:
  /// It adds the `rule.` commands.
  RulesPanel(Document& document, ViewState& viewState, StatusMessages& status, Commands& commands);

 private:
  void addCommands(Commands& commands);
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

}  // namespace limen
