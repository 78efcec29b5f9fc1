// Edits the selected rule's actions, one small form each. Hidden unless exactly one rule is selected.
#pragma once

#include <QVBoxLayout>
#include <QWidget>

#include "editor/ui/state/tool_state.h"

namespace limen::ui {

class RuleActionsForm : public QWidget {
 public:
  RuleActionsForm(Document& document, ToolState& toolState);

 private:
  using ActionsEdit = std::function<void(std::vector<Action>&)>;

  void refresh();
  QWidget* makeCard(std::size_t index, std::size_t count);
  void editActions(const QString& undoText, const ActionsEdit& edit);

  Document& document_;
  ToolState& toolState_;
  Id rule_;
  QVBoxLayout* list_ = new QVBoxLayout;
  std::vector<QWidget*> cards_;
};

}  // namespace limen::ui
