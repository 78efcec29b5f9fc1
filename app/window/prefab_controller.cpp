#include "app/window/prefab_controller.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>

#include "app/window/main_window.h"
#include "app/window/paste.h"
#include "editor/edits/clipboard.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

QStringList recentPrefabs() { return QSettings().value("prefabs/known").toStringList(); }

void addRecentPrefab(const QString& path) { addRecentPath("prefabs/known", path, 30); }

QString prefabFilter() { return QObject::tr("Prefabs and levels (*.yaml *.yml *.json);;All files (*)"); }

}  // namespace

PrefabController::PrefabController(MainWindow& window) : QObject(&window), window_(window) {
  ui::CommandRegistry& commands = window.commands();
  commands.add({.id = "prefab.save",
                .text = tr("Save as Pre&fab…"),
                .icon = "box-arrow-in-down",
                .help = tr("Saves the selection as a level file, which Add > Prefab places again."),
                .run = [this] { saveSelection(); },
                .enabled = [this] { return !window_.document().selection().empty(); }});
  commands.add({.id = "prefab.place", .text = tr("Prefab from a &File…"), .icon = "folder2-open", .run = [this] {
                  const QString path =
                      QFileDialog::getOpenFileName(&window_, tr("Place Prefab"), startFolder(), prefabFilter());
                  if (!path.isEmpty()) place(path);
                }});
}

void PrefabController::addMenuTo(QMenu& parent) {
  QMenu* menu = parent.addMenu(tr("Prefa&b"));
  menu->setObjectName("prefabMenu");
  menu->setToolTipsVisible(true);
  window_.commands().fill(*menu, {"prefab.place"});
  connect(menu, &QMenu::aboutToShow, this, [this, menu] { fill(*menu); });
}

void PrefabController::fill(QMenu& menu) {
  QStringList paths = recentPrefabs();
  if (const QString folder = folderBesideLevel(); !folder.isEmpty()) {
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.yaml", "*.yml", "*.json"}, QDir::Files)) {
      paths << file.absoluteFilePath();
    }
  }
  paths.removeDuplicates();
  paths.removeIf([](const QString& path) { return !QFileInfo(path).isFile(); });
  std::ranges::stable_sort(paths, {}, [](const QString& path) { return QFileInfo(path).fileName().toLower(); });
  menu.clear();
  for (const QString& path : std::as_const(paths)) {
    QAction* item =
        menu.addAction(ui::plainMenuText(QFileInfo(path).completeBaseName()), this, [this, path] { place(path); });
    item->setToolTip(ui::plainTip(QDir::toNativeSeparators(path)));
    item->setEnabled(window_.commands()["prefab.place"]->isEnabled());
  }
  window_.commands().fill(menu, {"", "prefab.place", "prefab.save"});
}

QString PrefabController::folderBesideLevel() const {
  const QString& level = window_.document().file().path();
  const QFileInfo folder(QFileInfo(level).dir(), "prefabs");
  return !level.isEmpty() && folder.isDir() ? folder.absoluteFilePath() : QString();
}

QString PrefabController::startFolder() const {
  if (QString folder = folderBesideLevel(); !folder.isEmpty()) return folder;
  const QString recent = recentPrefabs().value(0, window_.document().file().path());
  return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent).absolutePath();
}

void PrefabController::saveSelection() {
  Document& document = window_.document();
  const Result<Level> clipping = copySelection(document.level(), document.selection());
  if (!clipping) return window_.showStatus(QString::fromStdString(clipping.error().cause));
  QFileDialog dialog(&window_, tr("Save as Prefab"), startFolder(), prefabFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  const Id& id = findEntry(document.level(), document.selection().front())->id;
  dialog.selectFile(ui::fileNameFor(id.empty() ? tr("prefab") : QString::fromStdString(id)));
  if (dialog.exec() != QDialog::Accepted) return;

  const QString path = dialog.selectedFiles().first();
  const auto write = [clipping = *clipping, origin = document.file().pathOrigin(), path](const JobContext&) {
    return serialize(clipping, origin, path);
  };
  document.tasks().run({tr("Saving the prefab")}, write, [this, &document, path](const SerializedLevel& output) {
    const Result<> saved = QFileInfo(path) == QFileInfo(document.file().path())
                               ? tl::unexpected(Failure{"this is the file of the open level", path.toStdString()})
                               : io::saveLevelText(output.text, path.toStdString());
    if (!saved) return showFailures(window_, tr("The prefab was not saved."), {saved.error()});
    addRecentPrefab(path);
    window_.showStatus(tr("Saved %1. It is under Add > Prefab.").arg(QDir::toNativeSeparators(path)));
  });
}

void PrefabController::place(const QString& path) {
  const ClippingReader read = [file = path.toStdString()](const std::filesystem::path& origin) {
    auto parsed = io::loadLevel(file);
    if (parsed) parsed->level = withRebasedPaths(parsed->level, file, origin);
    return parsed;
  };
  pasteInto(window_, read, PasteAt::pointer, tr("Place %1").arg(QFileInfo(path).completeBaseName()),
            tr("The prefab could not be placed."), [path] { addRecentPrefab(path); });
}

}  // namespace limen::app
