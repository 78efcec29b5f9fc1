#include "editor/ui/docks/properties/properties_panel.h"

#include <QLabel>
#include <QScrollBar>

#include "editor/edits/naming.h"
#include "editor/ui/docks/properties/custom_properties_form.h"
#include "editor/ui/docks/properties/entity_form.h"
#include "editor/ui/docks/properties/face_form.h"
#include "editor/ui/docks/properties/instance_form.h"
#include "editor/ui/docks/properties/motion_slider.h"
#include "editor/ui/docks/properties/property_form.h"
#include "editor/ui/docks/properties/rule_actions_form.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

Result<> renameEntry(Document& document, const Ref& ref, const QString& id) {
  return document.history().applyInBackground(QObject::tr("Rename"), [id, old = ref](Draft& draft) {
    return rename(draft.level, old, id.trimmed().toStdString()).map([&](const Ref& renamed) {
      std::ranges::replace(draft.selection, old, renamed);
    });
  });
}

PropertiesPanel::PropertiesPanel(Document& document, ViewState& viewState, ToolState& toolState,
                                 PlayController& playController)
    : document_(document),
      heading_(makeBoldLabel()),
      id_(new LiveLineEdit([this](const QString& text, Typing typing) {
        return typing == Typing::inProgress ||
               (document_.selection().size() == 1 && renameEntry(document_, document_.selection()[0], text));
      })),
      form_(new PropertyForm(document, &toolState)),
      customForm_(new CustomPropertiesForm(document)) {
  heading_->setMinimumHeight(id_->sizeHint().height());
  id_->setObjectName("id");
  id_->setToolTip(tr("Its id. Changing it updates links and other references."));
  auto* top = makeLayout<QHBoxLayout>(nullptr, {heading_, {id_, 1}});
  auto* actions = new RuleActionsForm(document, toolState);
  auto* slider = new MotionSlider(document, viewState, playController);
  auto* page = new QWidget;
  makeLayout<QVBoxLayout>(page,
                          {new FaceForm(document, toolState), top, new InstanceForm(document), slider,
                           new EntityForm(document, toolState), form_, actions, customForm_},
                          {.margins = QMargins(8, 6, 8, 6)})
      ->addStretch();
  setWidget(page);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  connect(&document, &Document::selectionChanged, this, &PropertiesPanel::showSelection);
  // Unpacking makes a group of the selected instance, which changes the heading.
  connect(&document.history(), &QUndoStack::indexChanged, this, [this] {
    if (kind_ == Kind::group) showSelection();
  });
  showSelection();
}

void PropertiesPanel::showSelection() {
  const Selection selection = document_.selection().empty() ? Selection{Ref()} : document_.selection();
  const Ref& first = selection.front();
  const bool isSpawn = selection == Selection{spawnRef()};
  QString heading = isSpawn ? tr("spawn") : kindNameOf(first.kind, *findEntry(document_.level(), first));
  heading[0] = heading[0].toUpper();
  heading_->setText(selection.size() == 1 ? heading : tr("%1 entries").arg(selection.size()));
  // Keep the scroll position between entries of the same kind.
  if (std::exchange(kind_, first.kind) != first.kind) verticalScrollBar()->setValue(0);
  id_->setVisible(selection.size() == 1 && first.kind != Kind::settings);
  id_->showText(QString::fromStdString(findEntry(document_.level(), first)->id));
  form_->setEntries(selection, isSpawn ? "spawn." : "");
  // The spawn is part of the level settings, so it has no custom properties of its own.
  const bool hasSpawn = std::ranges::count(selection, spawnRef()) > 0;
  customForm_->setEntries(hasSpawn ? Selection() : selection);
  customForm_->setVisible(!hasSpawn);
}

}  // namespace limen::ui
