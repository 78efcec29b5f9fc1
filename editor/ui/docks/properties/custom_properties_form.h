// The designer's own keys and values on some entries, a row each, and an empty row for the next.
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
  explicit CustomPropertiesForm(Document& document, QWidget* parent = nullptr);

  void setEntries(Selection entries);

 private:
  struct Row {
    QWidget* line;
    LiveLineEdit* name;
    LiveLineEdit* text;
    QToolButton* remove;
  };

  void addRow();
  void refresh();
  /// Empty for the row after the last.
  std::string nameAt(std::size_t row) const;
  bool takeName(std::size_t row, const QString& name);
  bool takeText(std::size_t row, const QString& text, Typing typing);
  void removeAt(std::size_t row);

  Document& document_;
  Selection entries_;
  std::vector<SharedCustom> shown_;
  std::vector<Row> rows_;  // kept when there are too many, since one may be the caller
};

}  // namespace limen::ui
