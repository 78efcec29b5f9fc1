// The fields of the selected entities, if they are all of one type.
#pragma once

#include <QWidget>

#include "editor/ui/docks/properties/value_editors.h"
#include "editor/ui/state/tool_state.h"

class QLabel;

namespace limen::ui {

/// Each editor's object name is "field.NAME".
class EntityForm : public QWidget {
  Q_OBJECT

 public:
  EntityForm(Document& document, ToolState& toolState);

 private:
  struct Row {
    EntityField field;
    std::shared_ptr<const Property> property;  // the editor refers to it
    ValueEditor editor;
    QLabel* label = nullptr;
  };

  const EntityType* commonType() const;
  void refresh();
  void build(const EntityType& type);
  bool applyChange(const EntityField& field, const ValueChange& change, Typing typing);
  Choices targets() const;

  Document& document_;
  ToolState& toolState_;
  Selection entities_;
  std::optional<EntityType> type_;
  QWidget* page_ = nullptr;
  std::vector<Row> rows_;
};

}  // namespace limen::ui
