#include "editor/ui/docks/properties/property_form.h"

#include <QApplication>
#include <QFormLayout>
#include <QLabel>
#include <QToolButton>

#include "editor/edits/prefabs/member_edits.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/selection_centre.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/tools/reference_tool.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

/// A pseudo-property of the selection as a whole.
const Property& centreProperty() {
  static const Property centre{.key = "centre",
                               .label = "Centre",
                               .type = PropertyType::vector3,
                               .unit = "m",
                               .help = "The middle of the selection. Changing it moves everything together."};
  return centre;
}

/// A pseudo-property of a brush, whose vertices give its size.
const Property& brushSizeProperty() {
  static const Property size{
      .key = "brush_size",
      .label = "Size",
      .type = PropertyType::vector3,
      .unit = "m",
      .help = "The size of the brush's bounds. Changing it stretches the brush about its middle."};
  return size;
}

QWidget* headingFor(const std::string& section) {
  if (section.empty()) {
    auto* gap = new QWidget;
    gap->setFixedHeight(4);
    return gap;
  }
  QString text = QString::fromStdString(section).replace('_', ' ');
  text[0] = text[0].toUpper();
  QLabel* heading = makeBoldLabel(text);
  heading->setContentsMargins(0, 6, 0, 0);
  return heading;
}

std::vector<Id> objectsAffectedBy(const Geometry& geometry, const Selection& cuts) {
  std::vector<Id> ids;
  for (const Ref& ref : cuts) {
    const Object& cut = *geometry.level().objects.find(ref.key);
    for (const Object* object : geometry.objectsIn(cut.space, boundsOf(geometry.level(), ref))) {
      if (std::ranges::count(geometry.cutsOf(*object), &cut) > 0 && std::ranges::count(ids, object->id) == 0)
        ids.push_back(object->id);
    }
  }
  return ids;
}

}  // namespace

QLabel* makeBoldLabel(const QString& text) {
  auto* label = new QLabel(text);
  QFont bold = label->font();
  bold.setBold(true);
  label->setFont(bold);
  return label;
}

void markAsOverridden(QLabel& label, bool isOverridden) {
  if (label.property("overridden").toBool() == isOverridden) return;
  label.setProperty("overridden", isOverridden);
  QFont font = label.font();
  font.setUnderline(isOverridden);
  label.setFont(font);
  label.setForegroundRole(isOverridden ? QPalette::Link : QPalette::WindowText);
}

bool applyFieldEdit(Document& document, const QString& name, const Edit& edit, const QString& mergeKey, Typing typing) {
  if (typing == Typing::inProgress) return document.history().applyIfQuick(name, edit, mergeKey).has_value();
  const auto endMerge = [&document] { document.history().endMerge(); };
  return document.history().applyInBackground(name, edit, endMerge, mergeKey).has_value();
}

PropertyForm::PropertyForm(Document& document, ToolState* toolState) : document_(document), toolState_(toolState) {
  (new QVBoxLayout(this))->setContentsMargins({});
  connect(&document, &Document::changed, this, &PropertyForm::refresh);
  connect(&document.tasks(), &TaskRunner::finished, this, &PropertyForm::refresh);
  connect(qApp, &QApplication::focusChanged, &document.history(), &EditHistory::endMerge, Qt::UniqueConnection);
}

void PropertyForm::setEntries(Selection entries, const std::string& prefix) {
  // Commit any pending text to the previous entries first.
  if (entries != entries_ && isAncestorOf(QApplication::focusWidget())) QApplication::focusWidget()->clearFocus();
  entries_ = std::move(entries);
  std::set<Kind> kinds;
  for (const Ref& ref : entries_) kinds.insert(ref.kind);
  if (kinds != kinds_ || prefix != prefix_) {
    kinds_ = std::move(kinds);
    prefix_ = prefix;
    build();
  }
  refresh();
}

void PropertyForm::build() {
  rows_.clear();
  if (page_) {
    page_->hide();
    page_->deleteLater();
  }
  page_ = new QWidget;
  form_ = new QFormLayout(page_);
  form_->setContentsMargins({});
  form_->setVerticalSpacing(3);
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  if (std::ranges::find_first_of(kinds_, kSpaceEntryKinds) != kinds_.end()) addRow(centreProperty());
  for (const Property& property : kinds_.empty() ? std::span<const Property>() : propertiesOf(*kinds_.begin())) {
    const auto hasProperty = [&](Kind kind) {
      const Property* match = findProperty(kind, property.key);
      return match && match->type == property.type;
    };
    // The Budget dock has the limits of recursion.
    const bool isElsewhere = prefix_.empty() && sectionOf(property) == "recursion";
    if (!property.isHiddenInForm && !isElsewhere && property.key.starts_with(prefix_) &&
        std::ranges::all_of(kinds_, hasProperty))
      addRow(property);
    if (property.key == "size" && prefix_.empty() && kinds_ == std::set{Kind::object}) addRow(brushSizeProperty());
  }
  layout()->addWidget(page_);
}

void PropertyForm::addRow(const Property& property) {
  const EditorHooks hooks{std::bind_front(&PropertyForm::applyChange, this, std::cref(property)),
                          [this, &property] { return choicesFor(property); },
                          [this] { return objectsAffectedBy(document_.geometry(), entries_); },
                          [this] { return document_.file().assetFolder(); }};
  Row row{&property, makeValueEditor(property, hooks)};
  const std::string section(sectionOf(property));
  if (!rows_.empty() && section != sectionOf(*rows_.back().property)) {
    row.heading = headingFor(property.type == PropertyType::section ? "" : section);
    form_->addRow(row.heading);
  }
  const QString name = QString::fromStdString(property.label);
  QLabel* label = property.type == PropertyType::section ? makeBoldLabel(name) : new QLabel(name);
  const QString unit = property.unit.empty() ? "" : " (" + QString::fromStdString(property.unit) + ")";
  label->setToolTip(plainTip(name + unit + ": " + QString::fromStdString(property.help)));
  row.editor.widget->setToolTip(label->toolTip());
  row.editor.widget->setObjectName(QString::fromStdString(property.key));
  row.editor.widget->setAccessibleName(name);
  const auto startPicking = [this, &property] {
    toolState_->setTool(std::make_unique<tools::ReferenceTool>(entries_, property));
  };
  row.field = toolState_ && tools::ReferenceTool::canPick(property) ? withPickButton(row.editor.widget, startPicking)
                                                                    : row.editor.widget;
  row.label = label;
  form_->addRow(label, row.field);
  rows_.push_back(std::move(row));
}

QWidget* withPickButton(QWidget* editor, const std::function<void()>& startPicking) {
  auto* button = new QToolButton;
  button->setIcon(icon("eyedropper"));
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  button->setObjectName("pick." + editor->objectName());
  button->setToolTip(QObject::tr("Pick it in the viewport"));
  button->setAccessibleName(button->toolTip());
  QObject::connect(button, &QToolButton::clicked, button, startPicking);
  auto* field = new QWidget;
  makeLayout<QHBoxLayout>(field, {{editor, 1}, button}, {.margins = QMargins(), .spacing = 1});
  return field;
}

std::vector<Value> PropertyForm::valuesOf(const Property& property, const FoundEntries& entries) const {
  if (&property == &centreProperty() || &property == &brushSizeProperty()) {
    const auto value = (&property == &centreProperty() ? sharedCentreOf : brushSizeOf)(document_.level(), entries_);
    return value ? std::vector<Value>{*value} : std::vector<Value>();
  }
  std::vector<Value> values;
  const Property* match = &property;
  Kind matchKind = *kinds_.begin();
  for (const auto& [kind, entry] : entries) {
    if (std::exchange(matchKind, kind) != kind) match = findProperty(kind, property.key);
    if (!match->applies(*entry)) return {};
    values.push_back(match->get(*entry));
  }
  return values;
}

void PropertyForm::refresh() {
  FoundEntries entries;
  for (const Ref& ref : entries_) {
    if (const Entry* entry = findEntry(document_.level(), ref)) entries.emplace_back(ref.kind, entry);
  }
  if (entries.empty()) return;
  std::set<std::string> overridden;
  for (const OverriddenKey& one :
       entries_.size() == 1 ? overriddenKeysOf(document_.level(), entries_) : std::vector<OverriddenKey>()) {
    if (one.copy == entries_[0]) overridden.insert(one.key);
  }
  if (overridden.contains("vertices")) overridden.insert(brushSizeProperty().key);
  for (const Row& row : rows_) {
    markAsOverridden(*row.label, !overridden.empty() && overridden.contains(overrideKeyOf(*row.property)));
    const std::vector<Value> values = valuesOf(*row.property, entries);
    const bool applies = !values.empty();
    if (applies) row.editor.show(values);
    if (row.field->isVisibleTo(page_) == applies) continue;
    form_->setRowVisible(row.field, applies);
    if (row.heading) form_->setRowVisible(row.heading, applies);
  }
}

bool PropertyForm::applyChange(const Property& property, const ValueChange& change, Typing typing) {
  const Edit edit = [&property, entries = entries_, change](Draft& draft) {
    if (&property == &brushSizeProperty()) {
      const Value size = brushSizeOf(draft.level, entries).value_or(glm::dvec3(0));
      return setBrushSize(draft.level, entries, std::get<glm::dvec3>(change(size)));
    }
    if (&property != &centreProperty()) return changeProperty(draft.level, entries, property, change);
    const Value centre = sharedCentreOf(draft.level, entries).value_or(glm::dvec3(0));
    return moveSharedCentre(draft.level, entries, std::get<glm::dvec3>(change(centre)));
  };
  const bool changed = applyFieldEdit(document_, tr("Change %1").arg(QString::fromStdString(property.label)), edit,
                                      QString::fromStdString(property.key), typing);
  if (!changed && typing == Typing::done) refresh();
  return changed;
}

Choices PropertyForm::choicesFor(const Property& property) const {
  const Level& level = document_.level();
  Choices choices;
  if (property.type == PropertyType::ids) {
    // A cut can only apply to objects that it overlaps.
    for (const Ref& ref : entries_) {
      const Aabb bounds = boundsOf(level, ref).grown(-kEpsilon);
      for (const Object* object : document_.geometry().objectsIn(spaceOf(level, ref), bounds)) {
        if (canBeCut(*object)) choices.emplace_back(QString::fromStdString(object->id), QIcon());
      }
    }
    return choices;
  }
  // A group or a parent must be in the same space as the entry that names it.
  const Id space = entries_.empty() || entries_.front().kind == Kind::action ? Id() : spaceOf(level, entries_.front());
  const bool isLocal = !space.empty() && (property.refKind == Kind::group || property.key == "parent");
  std::set<Id> listed;  // lights of different spaces may share an id
  visitTable(level, property.refKind, [&](const auto& table) {
    for (const auto* entry : table.inOrder()) {
      const Ref ref = refOf(*entry);
      if ((!isLocal || spaceOf(level, ref) == space) && listed.insert(entry->id).second)
        choices.emplace_back(QString::fromStdString(entry->id), iconOf(level, ref));
    }
  });
  return choices;
}

}  // namespace limen::ui
