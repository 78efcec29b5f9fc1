// The properties that some entries share, as rows that change the level while they are edited.
#pragma once

#include <QWidget>
#include <set>

#include "editor/document/document.h"
#include "editor/ui/docks/properties/value_editors.h"

class QFormLayout;

namespace limen::ui {

/// Applies a field's edit, which must own all that it uses. All that is typed for one value is one undo step.
bool takeTyping(Document& document, const QString& name, const Edit& edit, const QString& run, Typing typing);

/// Each editor's object name is its property's key.
class PropertyForm : public QWidget {
  Q_OBJECT

 public:
  explicit PropertyForm(Document& document, QWidget* parent = nullptr);

  /// Only the properties whose keys start with `prefix`.
  void setEntries(Selection entries, const std::string& prefix = {});

 private:
  struct Row {
    const Property* property;
    ValueEditor editor;
    QWidget* heading = nullptr;  // above it, where it is the first of a map such as `faces`
  };

  using FoundEntries = std::vector<std::pair<Kind, const Entry*>>;

  void build();
  void addRow(const Property& property);
  /// None unless it means something for every entry.
  std::vector<Value> valuesOf(const Property& property, const FoundEntries& entries) const;
  void refresh();
  bool change(const Property& property, const ValueChange& change, Typing typing);
  std::vector<std::pair<QString, QIcon>> choicesFor(const Property& property) const;

  Document& document_;
  Selection entries_;
  std::set<Kind> kinds_;
  std::string prefix_;
  QWidget* page_ = nullptr;
  QFormLayout* form_ = nullptr;
  std::vector<Row> rows_;
};

}  // namespace limen::ui
