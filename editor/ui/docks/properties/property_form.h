// A form of the properties that some entries have in common. Edits apply to the level as they are typed.
#pragma once

#include <QWidget>
#include <set>

#include "editor/document/document.h"
#include "editor/ui/docks/properties/value_editors.h"
#include "editor/ui/state/tool_state.h"

class QFormLayout;
class QLabel;

namespace limen::ui {

/// Uses a bold font, because a style sheet would keep its colours when the theme changes.
QLabel* makeBoldLabel(const QString& text = {});

/// An overridden property's label is underlined and has the accent colour.
void markAsOverridden(QLabel& label, bool isOverridden);

/// A field with a button that starts picking its value in a viewport.
QWidget* withPickButton(QWidget* editor, const std::function<void()>& startPicking);

/// `edit` may run on another thread, so it must capture by value. All keystrokes for one value merge into an undo step.
bool applyFieldEdit(Document& document, const QString& name, const Edit& edit, const QString& mergeKey, Typing typing);

/// Each editor's object name is its property's key.
class PropertyForm : public QWidget {
  Q_OBJECT

 public:
  /// With a `toolState`, an entry that a property names can be picked in the viewport.
  explicit PropertyForm(Document& document, ToolState* toolState = nullptr);

  /// Shows only the properties whose keys start with `prefix`. The `recursion` keys are shown only when asked for so.
  void setEntries(Selection entries, const std::string& prefix = {});

 private:
  struct Row {
    const Property* property;
    ValueEditor editor;
    QLabel* label = nullptr;
    QWidget* field = nullptr;    // the editor, with its button if it has one
    QWidget* heading = nullptr;  // above the first row of a section such as `faces`
  };

  using FoundEntries = std::vector<std::pair<Kind, const Entry*>>;

  void build();
  void addRow(const Property& property);
  /// Empty unless the property applies to every entry.
  std::vector<Value> valuesOf(const Property& property, const FoundEntries& entries) const;
  void refresh();
  bool applyChange(const Property& property, const ValueChange& change, Typing typing);
  Choices choicesFor(const Property& property) const;

  Document& document_;
  ToolState* toolState_;
  Selection entries_;
  std::set<Kind> kinds_;
  std::string prefix_;
  QWidget* page_ = nullptr;
  QFormLayout* form_ = nullptr;
  std::vector<Row> rows_;
};

}  // namespace limen::ui
