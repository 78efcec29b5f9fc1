#include "app/window/prefab_controller.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>

#include "app/window/file_controller.h"
#include "editor/edits/clipboard.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

QStringList recentPrefabs() { return QSettings().value("prefabs/known").toStringList(); }

void addRecentPrefab(const QString& path) { addRecentPath("prefabs/known", path, 30); }

QString prefabFilter() { return QObject::tr("Prefabs and levels (*.yaml *.yml *.json);;All files (*)"); }

}  // namespace

PrefabController::PrefabController(Document& document, ui::StatusMessages& status, ui::CommandRegistry& commands,
                                   PasteController& paste, QWidget& window)
    : QObject(&window), document_(document), status_(status), commands_(commands), paste_(paste), window_(window) {
  commands.add({.id = "prefab.save",
                .text = tr("Save as Pre&fab…"),
                .icon = "box-arrow-in-down",
                .help = tr("Saves the selection as a level file, which Add > Prefab places again."),
                .run = [this] { saveSelection(); },
                .enabled = [this] { return !document_.selection().empty(); }});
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
  commands_.fill(*menu, {"prefab.place"});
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
    item->setEnabled(commands_["prefab.place"]->isEnabled());
  }
  commands_.fill(menu, {"", "prefab.place", "prefab.save"});
}

QString PrefabController::folderBesideLevel() const {
  const QString& level = document_.file().path();
  const QFileInfo folder(QFileInfo(level).dir(), "prefabs");
  return !level.isEmpty() && folder.isDir() ? folder.absoluteFilePath() : QString();
}

QString PrefabController::startFolder() const {
  if (QString folder = folderBesideLevel(); !folder.isEmpty()) return folder;
  const QString recent = recentPrefabs().value(0, document_.file().path());
  return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent).absolutePath();
}

void PrefabController::saveSelection() {
  const Result<Level> clipping = copySelection(document_.level(), document_.selection());
  if (!clipping) return status_.post(QString::fromStdString(clipping.error().cause));
  QFileDialog dialog(&window_, tr("Save as Prefab"), startFolder(), prefabFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  const Id& id = findEntry(document_.level(), document_.selection().front())->id;
  dialog.selectFile(ui::fileNameFor(id.empty() ? tr("prefab") : QString::fromStdString(id)));
  if (dialog.exec() != QDialog::Accepted) return;

  const QString path = dialog.selectedFiles().first();
  const auto write = [clipping = *clipping, origin = document_.file().pathOrigin(), path](const JobContext&) {
    return serialize(clipping, origin, path);
  };
  document_.tasks().run({tr("Saving the prefab")}, write, [this, path](const SerializedLevel& output) {
    const Result<> saved = QFileInfo(path) == QFileInfo(document_.file().path())
                               ? tl::unexpected(Failure{"this is the file of the open level", path.toStdString()})
                               : io::saveLevelText(output.text, path.toStdString());
    if (!saved) return showFailures(window_, tr("The prefab was not saved."), {saved.error()});
    addRecentPrefab(path);
    status_.post(tr("Saved %1. It is under Add > Prefab.").arg(QDir::toNativeSeparators(path)));
  });
}

void PrefabController::place(const QString& path) {
  const ClippingReader read = [file = path.toStdString()](const std::filesystem::path& origin) {
    auto parsed = io::loadLevel(file);
    if (parsed) parsed->level = withRebasedPaths(parsed->level, file, origin);
    return parsed;
  };
  paste_.paste(read, PasteAt::pointer, tr("Place %1").arg(QFileInfo(path).completeBaseName()),
               tr("The prefab could not be placed."), [path] { addRecentPrefab(path); });
}

}  // namespace limen::app
