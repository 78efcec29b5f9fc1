// Edits the custom properties of some entries: one row per property, plus an empty row for adding one.
#pragma once

#include <QWidget>

#include "editor/document/document.h"
#include "editor/edits/custom_properties.h"
#include "editor/ui/widgets/live_line_edit.h"

class QToolButton;

namespace limen::ui {

/// Row N's widgets have the object names "custom.name.N", "custom.text.N" and "custom.remove.N".
class CustomPropertiesForm : public QWidget {
  Q_OBJECT

 public:
  explicit CustomPropertiesForm(Document& document);

  void setEntries(Selection entries);

 private:
  struct Row {
    QWidget* widget;
    LiveLineEdit* name;
    LiveLineEdit* text;
    QToolButton* remove;
  };

  void addRow();
  void refresh();
  /// Empty for the row that adds a property.
  std::string nameAt(std::size_t row) const;
  bool applyName(std::size_t row, const QString& text, Typing typing);
  bool applyText(std::size_t row, const QString& text, Typing typing);
  void removeAt(std::size_t row);

  Document& document_;
  Selection entries_;
  std::vector<SharedCustomProperty> shown_;
  std::vector<Row> rows_;  // spare rows are hidden, not deleted, since one may be running its callback
};

}  // namespace limen::ui
