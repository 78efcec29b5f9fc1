#include "editor/ui/docks/properties/instance_form.h"

#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/ui/docks/properties/property_form.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

InstanceForm::InstanceForm(Document& document)
    : document_(document), summary_(new QLabel), onlyThis_(new QCheckBox(tr("Change this instance only"))) {
  summary_->setObjectName("instanceSummary");
  summary_->setTextFormat(Qt::PlainText);
  summary_->setWordWrap(true);
  onlyThis_->setObjectName("instanceOnly");
  onlyThis_->setToolTip(tr("Changes to members become overrides, and the prefab stays as it is."));
  connect(onlyThis_, &QCheckBox::clicked, this,
          [this](bool on) { document_.setEditScope(on ? EditScope::instance : EditScope::prefab); });
  makeLayout<QVBoxLayout>(this, {summary_, onlyThis_}, {.margins = QMargins(0, 0, 0, 4), .spacing = 2});
  for (const auto signal : {&Document::selectionChanged, &Document::editScopeChanged})
    connect(&document, signal, this, &InstanceForm::refresh);
  connect(&document, &Document::changed, this, &InstanceForm::refresh);
  refresh();
}

void InstanceForm::addRow() {
  const std::size_t index = rows_.size();
  const auto makeButton = [&](const QString& name, const QString& text, const QString& glyph, auto change) {
    auto* button = new QToolButton;
    button->setObjectName(QString("override.%1.%2").arg(name).arg(index));
    button->setIcon(icon(glyph));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolTip(text);
    button->setAccessibleName(text);
    connect(button, &QToolButton::clicked, this, [this, index, text, change] {
      document_.history().applyInBackground(
          text, [change, key = shown_.at(index)](Draft& draft) { return change(draft.level, {key}); });
    });
    return button;
  };
  const Row row{new QWidget, new QLabel};
  row.label->setTextFormat(Qt::PlainText);
  row.label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  markAsOverridden(*row.label, true);
  makeLayout<QHBoxLayout>(row.widget,
                          {{row.label, 1},
                           makeButton("revert", tr("Revert to the Prefab"), "arrow-counterclockwise", revertOverrides),
                           makeButton("apply", tr("Apply to All Instances"), "box-arrow-up", applyOverridesToPrefab)},
                          {.margins = QMargins(), .spacing = 1});
  layout()->addWidget(row.widget);
  rows_.push_back(row);
}

void InstanceForm::refresh() {
  constexpr std::size_t kMaxRows = 30;
  const Level& level = document_.level();
  const Selection instances = level.prefabs.empty() ? Selection() : instancesOf(level, document_.selection());
  setVisible(!instances.empty());
  if (instances.empty()) return;
  const Group& instance = *level.groups.find(instances[0].key);
  const bool isMember = !findEntry(level, document_.selection()[0])->owner.empty();
  const Id& prefab =
      isMember ? level.groups.find(findEntry(level, document_.selection()[0])->owner)->prefab : instance.prefab;
  const bool isOnlyThis = document_.editScope() == EditScope::instance;
  const QString text =
      !isMember    ? tr("An instance of %1 (%2 in the level). Double-click it in a viewport to edit its members.")
      : isOnlyThis ? tr("A member of %1 (%2 in the level). Changes here override the prefab.")
                   : tr("A member of %1 (%2 in the level). Changes here reach every instance.");
  summary_->setText(text.arg(QString::fromStdString(prefab), QString::number(instanceCountOf(level, prefab))));
  onlyThis_->setChecked(isOnlyThis);
  onlyThis_->setVisible(isMember);
  shown_ = overriddenKeysOf(level, document_.selection());
  shown_.resize(std::min(shown_.size(), kMaxRows));
  while (rows_.size() < shown_.size()) addRow();
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    rows_[index].widget->setVisible(index < shown_.size());
    if (index >= shown_.size()) continue;
    const auto& [copy, key] = shown_[index];
    const std::string name = key.starts_with(kCustomKeyPrefix) ? key.substr(kCustomKeyPrefix.size()) : key;
    rows_[index].label->setText(QString::fromStdString(idOf(copy) + ": " + name));
    rows_[index].label->setToolTip(tr("An override: this instance has a value of its own."));
  }
}

}  // namespace limen::ui
