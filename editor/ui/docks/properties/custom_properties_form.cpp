#include "editor/ui/docks/properties/custom_properties_form.h"

#include <QApplication>
#include <QLabel>
#include <QToolButton>

#include "editor/engine/level/entity_values.h"
#include "editor/ui/docks/properties/property_form.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

CustomPropertiesForm::CustomPropertiesForm(Document& document) : document_(document) {
  QLabel* heading = makeBoldLabel(tr("Custom properties"));
  heading->setToolTip(tr("Your own names and values. Limen saves them but does not interpret them."));
  makeLayout<QVBoxLayout>(this, {heading}, {.margins = QMargins(0, 4, 0, 0), .spacing = 3});
  connect(&document, &Document::changed, this, &CustomPropertiesForm::refresh);
}

void CustomPropertiesForm::setEntries(Selection entries) {
  // Commit any pending text to the previous entries first.
  if (entries != entries_ && isAncestorOf(QApplication::focusWidget())) QApplication::focusWidget()->clearFocus();
  entries_ = std::move(entries);
  refresh();
}

void CustomPropertiesForm::addRow() {
  const std::size_t index = rows_.size();
  const Row row{new QWidget, new LiveLineEdit(std::bind_front(&CustomPropertiesForm::applyName, this, index)),
                new LiveLineEdit(std::bind_front(&CustomPropertiesForm::applyText, this, index)), new QToolButton};
  row.name->setObjectName(QString("custom.name.%1").arg(index));
  row.name->setAccessibleName(tr("Custom property's name"));
  row.text->setObjectName(QString("custom.text.%1").arg(index));
  row.text->setAccessibleName(tr("Custom property's value"));
  row.remove->setObjectName(QString("custom.remove.%1").arg(index));
  row.remove->setIcon(icon("x"));
  row.remove->setAutoRaise(true);
  row.remove->setFocusPolicy(Qt::NoFocus);
  row.remove->setToolTip(tr("Remove this property"));
  connect(row.remove, &QToolButton::clicked, this, [this, index] { removeAt(index); });
  connect(row.name, &QLineEdit::returnPressed, row.text, qOverload<>(&QWidget::setFocus));
  makeLayout<QHBoxLayout>(row.widget, {{row.name, 2}, {row.text, 3}, row.remove},
                          {.margins = QMargins(), .spacing = 3});
  layout()->addWidget(row.widget);
  rows_.push_back(row);
}

void CustomPropertiesForm::refresh() {
  shown_ = customPropertiesOf(document_.level(), entries_);
  // An entity's fields have a form of their own.
  for (const Ref& ref : ofKind(entries_, Kind::entity)) {
    const Entity* entity = document_.level().entities.find(ref.key);
    for (const EntityField& field : entity ? fieldsOf(document_.level(), *entity) : std::span<const EntityField>())
      std::erase_if(shown_, [&](const SharedCustomProperty& property) { return property.name == field.name; });
  }
  while (rows_.size() <= shown_.size()) addRow();
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const Row& row = rows_[index];
    const bool isNamed = index < shown_.size();
    const std::optional<std::string> text = isNamed ? shown_[index].text : "";
    row.name->setPlaceholderText(isNamed ? QString() : tr("new name"));
    row.name->showText(QString::fromStdString(nameAt(index)));
    row.text->showCommonText(text ? std::optional(QString::fromStdString(*text)) : std::nullopt);
    row.text->setReadOnly(!isNamed);
    row.remove->setEnabled(isNamed);
    row.widget->setVisible(index <= shown_.size());
  }
}

std::string CustomPropertiesForm::nameAt(std::size_t row) const { return row < shown_.size() ? shown_[row].name : ""; }

bool CustomPropertiesForm::applyName(std::size_t row, const QString& text, Typing typing) {
  if (typing == Typing::inProgress) return true;
  const Edit edit = [entries = entries_, old = nameAt(row), name = text.trimmed()](Draft& draft) {
    return renameCustomProperty(draft.level, entries, old, name.toStdString());
  };
  const QString undoText = nameAt(row).empty() ? tr("Add Property") : tr("Rename Property");
  return document_.history().applyInBackground(undoText, edit).has_value();
}

bool CustomPropertiesForm::applyText(std::size_t row, const QString& text, Typing typing) {
  const std::string name = nameAt(row);
  if (name.empty()) return false;
  const Edit edit = [entries = entries_, name, text](Draft& draft) -> Result<> {
    setCustomProperty(draft.level, entries, name, text.toStdString());
    return {};
  };
  const QString label = QString::fromStdString(name);
  return applyFieldEdit(document_, tr("Change %1").arg(label), edit, "custom." + label, typing);
}

void CustomPropertiesForm::removeAt(std::size_t row) {
  const Edit edit = [entries = entries_, name = nameAt(row)](Draft& draft) -> Result<> {
    removeCustomProperty(draft.level, entries, name);
    return {};
  };
  document_.history().applyInBackground(tr("Remove Property"), edit);
}

}  // namespace limen::ui
