// The Properties dock: edits the selection, or the level settings if nothing is selected.
#pragma once

#include <QScrollArea>

#include "editor/ui/state/tool_state.h"

class QLabel;

namespace limen::ui {

class CustomPropertiesForm;
class LiveLineEdit;
class PropertyForm;

class PropertiesPanel : public QScrollArea {
  Q_OBJECT

 public:
  PropertiesPanel(Document& document, ViewState& viewState, ToolState& toolState, PlayController& playController);

  QSize sizeHint() const override { return {320, 480}; }

 private:
  void showSelection();

  Document& document_;
  QLabel* heading_;
  LiveLineEdit* id_;
  PropertyForm* form_;
  CustomPropertiesForm* customForm_;
  Kind kind_ = Kind::settings;
};

/// Renames an entry as one undo step, and keeps it selected if it was.
Result<> renameEntry(Document& document, const Ref& ref, const QString& id);

}  // namespace limen::ui
