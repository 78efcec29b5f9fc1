#include "editor/ui/docks/properties/entity_form.h"

#include <QApplication>
#include <QFormLayout>
#include <QLabel>

#include "editor/edits/prefabs/member_edits.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/tools/reference_tool.h"
#include "editor/ui/docks/properties/property_form.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

EntityForm::EntityForm(Document& document, ToolState& toolState) : document_(document), toolState_(toolState) {
  (new QVBoxLayout(this))->setContentsMargins({});
  connect(&document, &Document::changed, this, &EntityForm::refresh);
  connect(&document, &Document::selectionChanged, this, &EntityForm::refresh);
  refresh();
}

const EntityType* EntityForm::commonType() const {
  const Level& level = document_.level();
  const EntityType* common = nullptr;
  for (const Ref& ref : document_.selection()) {
    const EntityType* type =
        ref.kind == Kind::entity ? level.entityTypes.find(level.entities.find(ref.key)->type) : nullptr;
    if (!type || (common && type != common)) return nullptr;
    common = type;
  }
  return common;
}

void EntityForm::refresh() {
  // Commit any pending text to the previous entities first.
  if (document_.selection() != entities_ && isAncestorOf(QApplication::focusWidget()))
    QApplication::focusWidget()->clearFocus();
  const EntityType* type = commonType();
  entities_ = type ? document_.selection() : Selection();
  setVisible(type != nullptr);
  if (!type) return;
  if (!type_ || type_->id != type->id || type_->fields != type->fields || type_->help != type->help) build(*type);
  const std::vector<OverriddenKey> overridden = overriddenKeysOf(document_.level(), {entities_[0]});
  for (const Row& row : rows_) {
    std::vector<Value> values;
    values.reserve(entities_.size());
    for (const Ref& ref : entities_) values.push_back(valueOf(*document_.level().entities.find(ref.key), row.field));
    row.editor.show(values);
    markAsOverridden(*row.label, std::ranges::count(overridden, std::string(kCustomKeyPrefix) + row.field.name,
                                                    &OverriddenKey::key) > 0);
  }
}

void EntityForm::build(const EntityType& type) {
  type_ = type;
  rows_.clear();
  if (page_) {
    page_->hide();
    page_->deleteLater();
  }
  page_ = new QWidget;
  auto* form = new QFormLayout(page_);
  form->setContentsMargins(0, 6, 0, 0);
  form->setVerticalSpacing(3);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  const auto makeLabel = [](QLabel* label, const std::string& help) {
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setToolTip(plainTip(QString::fromStdString(help)));
    return label;
  };
  form->addRow(makeLabel(makeBoldLabel(QString::fromStdString(type.id)), type.help));
  for (const EntityField& field : type.fields) {
    const auto property = std::make_shared<const Property>(propertyOf(field));
    // The hooks live as long as the editor, and keep the property alive for it.
    const EditorHooks hooks{[this, field, property](const ValueChange& change, Typing typing) {
                              return applyChange(field, change, typing);
                            },
                            [this] { return targets(); }};
    Row row{field, property, makeValueEditor(*property, hooks),
            makeLabel(new QLabel(QString::fromStdString(property->label)),
                      field.name + (field.help.empty() ? "" : ": " + field.help))};
    QWidget* editor = row.editor.widget;
    editor->setObjectName("field." + QString::fromStdString(field.name));
    editor->setAccessibleName(row.label->text());
    editor->setToolTip(row.label->toolTip());
    const auto startPicking = [this, field] {
      toolState_.setTool(std::make_unique<tools::ReferenceTool>(entities_, field));
    };
    form->addRow(row.label, field.type == FieldType::reference ? withPickButton(editor, startPicking) : editor);
    rows_.push_back(std::move(row));
  }
  layout()->addWidget(page_);
}

bool EntityForm::applyChange(const EntityField& field, const ValueChange& change, Typing typing) {
  const Edit edit = [field, change, entities = entities_](Draft& draft) -> Result<> {
    for (const Ref& ref : entities) {
      const Entity* entity = draft.level.entities.find(ref.key);
      if (!entity) continue;
      const Value value = change(valueOf(*entity, field));
      if (Result<> valid = checkValue(propertyOf(field), value); !valid) return valid;
      draft.level.entities.edit(ref.key,
                                [&](Entity& changed) { setCustomValue(changed, field.name, fieldText(value)); });
    }
    return {};
  };
  const QString name = QString::fromStdString(field.name);
  const bool changed = applyFieldEdit(document_, tr("Change %1").arg(name), edit, "field." + name, typing);
  if (!changed && typing == Typing::done) refresh();
  return changed;
}

/// Objects and groups are too many to list; they are picked in a viewport.
Choices EntityForm::targets() const {
  Choices choices;
  for (const Kind kind : {Kind::entity, Kind::portal, Kind::volume}) {
    for (const Entry* entry : entriesOf(document_.level(), kind))
      choices.emplace_back(QString::fromStdString(entry->id), iconOf(document_.level(), {kind, entry->id}));
  }
  return choices;
}

}  // namespace limen::ui
