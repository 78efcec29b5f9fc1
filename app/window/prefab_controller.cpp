#include "app/window/prefab_controller.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QSettings>

#include "app/window/file_controller.h"
#include "app/window/menus.h"
#include "editor/edits/grouping.h"
#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/edits/prefabs/prefab_origin.h"
#include "editor/edits/prefabs/twin.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/linked_files.h"
#include "editor/ui/dialogs/point_dialog.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

void addRecentPrefab(const QString& path) { addRecentPath(ui::kRecentPrefabsKey, path, 30); }

QString prefabFilter() { return QObject::tr("Prefabs and levels (*.yaml *.yml *.json);;All files (*)"); }

bool liesInOneSpace(const Level& level, const Selection& selection) {
  return std::ranges::all_of(selection, [&](const Ref& ref) {
    return findSpaceEntry(level, ref) && spaceOf(level, ref) == spaceOf(level, selection[0]);
  });
}

}  // namespace

PrefabController::PrefabController(Document& document, ui::ViewState& viewState, ui::StatusMessages& status,
                                   ui::CommandRegistry& commands, PasteController& paste, QWidget& window)
    : QObject(&window),
      document_(document),
      viewState_(viewState),
      status_(status),
      commands_(commands),
      paste_(paste),
      window_(window) {
  addInstanceCommands();
  addFileCommands();
  connect(&document, &Document::editScopeChanged, &commands, qOverload<>(&ui::CommandRegistry::refresh));
}

void PrefabController::askAndMakePrefab() {
  bool isAccepted = false;
  const Id suggested = suggestPrefabName(document_.level(), document_.selection());
  const QString name = QInputDialog::getText(&window_, tr("Make Prefab"), tr("Name:"), QLineEdit::Normal,
                                             QString::fromStdString(suggested), &isAccepted);
  if (!isAccepted) return;
  if (document_.level().prefabs.contains(name.trimmed().toStdString())) {
    status_.post(tr("There is already a prefab named '%1'.").arg(name.trimmed()));
    return;
  }
  const auto front = wallFrontOf(document_.geometry(), document_.selection());
  document_.history().applyInBackground(
      tr("Make Prefab"),
      [front, id = name.trimmed().toStdString()](Draft& draft) { return makePrefab(draft, front, id); },
      [this] { status_.post(tr("The prefab is in the Prefabs dock, and under Add > Prefab.")); });
}

void PrefabController::askAndMoveOrigin() {
  const Group instance = *document_.level().groups.find(instancesOf(document_.level(), document_.selection())[0].key);
  if (const Result<> movable = checkOriginIsMovable(document_.level(), instance.id); !movable) {
    status_.post(QString::fromStdString(movable.error().cause));
    return;
  }
  const QString question = tr("Enter the new origin of %1, in this space's coordinates. No object moves.");
  const std::optional<glm::dvec3> point = ui::askForPoint(
      window_, tr("Move Origin"), question.arg(QString::fromStdString(instance.prefab)), instance.position);
  if (!point) return;
  document_.history().applyInBackground(
      tr("Move Origin"), [id = instance.id, point](Draft& draft) { return movePrefabOrigin(draft, id, *point); });
}

void PrefabController::addInstanceCommands() {
  const auto hasSelection = [this] { return !document_.selection().empty(); };
  const auto hasInstance = [this] { return !instancesOf(document_.level(), document_.selection()).empty(); };
  commands_.add(
      {.id = "prefab.make",
       .text = tr("&Make Prefab…"),
       .icon = "boxes",
       .shortcut = "Ctrl+Shift+M",
       .help = tr("Replaces the selection with an instance of a new prefab. Every instance follows the prefab."),
       .run = [this] { askAndMakePrefab(); },
       .enabled = hasSelection});
  const auto twin = [this] {
    document_.history().applyInBackground(
        tr("Make Twin"), [viewer = viewState_.camera().position()](Draft& draft) { return makeTwin(draft, viewer); });
  };
  commands_.add(
      {.id = "prefab.twin",
       .text = tr("Make &Twin"),
       .icon = "layout-split",
       .help = tr(
           "Makes a prefab of the selected room, and joins it by an unseen seam to a second instance in a new space."),
       .run = twin,
       .enabled = hasSelection});
  const auto addToInstance = [](Draft& draft) -> Result<> {
    const Selection instances = instancesOf(draft.level, {draft.selection.back()});
    if (instances.empty()) return fail("Select the things to add, and then the instance.");
    return reparent(draft.level, Selection(draft.selection.begin(), draft.selection.end() - 1), instances[0]);
  };
  commands_.add({.id = "prefab.add",
                 .text = tr("A&dd to Prefab"),
                 .help = tr("Makes the selected things members of the instance that was selected last."),
                 .run =
                     [this, addToInstance] {
                       document_.setEditScope(EditScope::prefab);
                       document_.history().applyInBackground(tr("Add to Prefab"), addToInstance);
                     },
                 .enabled = [this, hasInstance] { return document_.selection().size() > 1 && hasInstance(); }});
  const auto isOnlyThis = [this] { return document_.editScope() == EditScope::instance; };
  commands_.add(
      {.id = "prefab.instanceOnly",
       .text = tr("Change This Instance &Only"),
       .help = tr("Changes to members become overrides, and the prefab stays as it is."),
       .run = [this, isOnlyThis] { document_.setEditScope(isOnlyThis() ? EditScope::prefab : EditScope::instance); },
       .checked = isOnlyThis});
  const auto onOverrides = [this](const QString& name, auto change) {
    return backgroundEdit(document_, name, [change](Draft& draft) {
      return change(draft.level, overriddenKeysOf(draft.level, draft.selection));
    });
  };
  commands_.add({.id = "prefab.revert",
                 .text = tr("&Revert Overrides"),
                 .run = onOverrides(tr("Revert Overrides"), revertOverrides),
                 .enabled = hasInstance});
  commands_.add({.id = "prefab.apply",
                 .text = tr("&Apply Overrides to All"),
                 .run = onOverrides(tr("Apply Overrides"), applyOverridesToPrefab),
                 .enabled = hasInstance});
  commands_.add({.id = "prefab.unpack",
                 .text = tr("&Unpack"),
                 .help = tr("Makes the instance a plain group, which no longer follows its prefab."),
                 .run = backgroundEdit(document_, tr("Unpack"),
                                       [](Draft& draft) { return unpackInstances(draft.level, draft.selection); }),
                 .enabled = hasInstance});
  commands_.add({.id = "prefab.origin",
                 .text = tr("Move Ori&gin…"),
                 .help = tr("Chooses the point of the prefab that its instances' Position and Rotation refer to."),
                 .run = [this] { askAndMoveOrigin(); },
                 .enabled = hasInstance});
  const auto selectInstances = [this] {
    Selection instances;
    for (const Group* group : document_.level().groups.inOrder()) {
      if (group->prefab == selectedPrefab()->id) instances.push_back(refOf(*group));
    }
    document_.select(instances);
  };
  commands_.add({.id = "prefab.select",
                 .text = tr("&Select All Instances"),
                 .icon = "cursor",
                 .run = selectInstances,
                 .enabled = [this] { return selectedPrefab() != nullptr; }});
}

void PrefabController::addFileCommands() {
  commands_.add({.id = "prefab.save",
                 .text = tr("Save to a &File…"),
                 .icon = "box-arrow-in-down",
                 .help = tr("Keeps the selection's prefab in a file of its own, which other levels can share."),
                 .run = [this] { saveToFile(); },
                 .enabled = [this] { return !document_.selection().empty(); }});
  commands_.add({.id = "prefab.embed",
                 .text = tr("&Keep in the Level"),
                 .help = tr("Saves the prefab in this level from now on. Its file stays as it is."),
                 .run =
                     [this] {
                       document_.history().applyInBackground(
                           tr("Keep Prefab in the Level"),
                           [id = selectedPrefab()->id](Draft& draft) { return embedPrefab(draft.level, id); });
                     },
                 .enabled = [this] { return selectedPrefab() && !selectedPrefab()->file.empty(); }});
  commands_.add({.id = "prefab.place", .text = tr("&Place from a File…"), .icon = "folder2-open", .run = [this] {
                   const QString path =
                       QFileDialog::getOpenFileName(&window_, tr("Place Prefab"), startFolder(), prefabFilter());
                   if (!path.isEmpty()) place({{}, path});
                 }});
}

const Prefab* PrefabController::selectedPrefab() const {
  const Level& level = document_.level();
  const Selection& selection = document_.selection();
  if (selection.size() == 1 && selection[0].kind == Kind::prefab) return level.prefabs.find(selection[0].key);
  const Selection instances = selection.size() == 1 ? instancesOf(level, selection) : Selection();
  return instances.empty() ? nullptr : level.prefabs.find(level.groups.find(instances[0].key)->prefab);
}

void PrefabController::addMenuTo(QMenu& parent) {
  QMenu* menu = parent.addMenu(tr("Prefa&b"));
  menu->setObjectName("prefabMenu");
  menu->setToolTipsVisible(true);
  commands_.fill(*menu, {"prefab.place"});
  connect(menu, &QMenu::aboutToShow, this, [this, menu] { fill(*menu); });
}

void PrefabController::fill(QMenu& menu) {
  menu.clear();
  for (const ui::PrefabChoice& choice : ui::prefabChoicesOf(document_)) {
    QAction* item = menu.addAction(ui::plainMenuText(choice.name()), this, [this, choice] { place(choice); });
    if (!choice.file.isEmpty()) item->setToolTip(ui::plainTip(QDir::toNativeSeparators(choice.file)));
    item->setEnabled(commands_["prefab.place"]->isEnabled());
  }
  commands_.fill(menu, {"", "prefab.place"});
}

QString PrefabController::startFolder() const {
  if (QString folder = ui::prefabFolderOf(document_); !folder.isEmpty()) return folder;
  const QString recent = QSettings().value(ui::kRecentPrefabsKey).toStringList().value(0, document_.file().path());
  return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent).absolutePath();
}

void PrefabController::saveToFile() {
  QFileDialog dialog(&window_, tr("Save Prefab"), startFolder(), prefabFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  const Id id = selectedPrefab() ? selectedPrefab()->id : idOf(document_.selection().front());
  dialog.selectFile(ui::fileNameFor(id.empty() ? tr("prefab") : QString::fromStdString(id)));
  if (dialog.exec() != QDialog::Accepted) return;
  const QString path = dialog.selectedFiles().first();
  if (const Result<> saved = saveAndLink(path); !saved)
    return showFailures(window_, tr("The prefab was not saved."), {saved.error()});
  addRecentPrefab(path);
  status_.post(tr("Saved %1. It is in the Prefabs dock.").arg(QDir::toNativeSeparators(path)));
}

Result<> PrefabController::saveAndLink(const QString& path) {
  const std::filesystem::path file = path.toStdString();
  const std::filesystem::path origin = document_.file().pathOrigin();
  if (QFileInfo(path) == QFileInfo(document_.file().path()))
    return io::failIn(file, "this is the file of the open level");
  const auto save = [&](const Level& level) { return io::saveLevel(withRebasedPaths(level, origin, file), file); };
  Draft draft = document_.draft();
  const Prefab* selected = selectedPrefab();
  if (selected && (!selected->owner.empty() || !selected->fileError.empty()))
    return fail("Its own file must be changed instead.");
  if (!selected && !liesInOneSpace(draft.level, draft.selection))
    return copySelection(draft.level, draft.selection).and_then(save);
  if (!selected) {
    const Id name = toSingleLine(file.stem().string(), kMaxKeyBytes / 4);
    if (Result<> made = makePrefab(draft, wallFrontOf(document_.geometry(), draft.selection), name); !made) return made;
  }
  const Id prefab = selected ? selected->id : draft.level.groups.find(draft.selection[0].key)->prefab;
  if (Result<> saved = save(io::prefabFileOf(draft.level, prefab)); !saved) return saved;
  return document_.history().apply(tr("Save Prefab"), [&](Draft& edited) {
    edited = draft;
    return setPrefabFile(edited.level, prefab, file, origin);
  });
}

void PrefabController::place(const ui::PrefabChoice& choice) {
  if (!commands_["prefab.place"]->isEnabled()) return;
  const QString name = tr("Place %1").arg(choice.name());
  const auto remember = [file = choice.file] {
    if (!file.isEmpty()) addRecentPrefab(file);
  };
  if (Level trial = document_.level(); ui::usePrefab(document_, trial, choice)) {
    const SurfaceTarget surface = paste_.targetSurface();
    if (document_.history().apply(name,
                                  [&](Draft& draft) { return ui::placePrefab(document_, draft, choice, surface); }))
      remember();
    return;
  }
  const ClippingReader read = [file = choice.file.toStdString()](const std::filesystem::path& origin) {
    auto parsed = io::loadLevel(file);
    if (parsed) parsed->level = withRebasedPaths(parsed->level, file, origin);
    return parsed;
  };
  paste_.paste(read, PasteAt::pointer, name, tr("The prefab could not be placed."), remember);
}

}  // namespace limen::app
