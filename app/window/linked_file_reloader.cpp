#include "app/window/linked_file_reloader.h"

#include <QApplication>

#include "editor/io/file_io.h"
#include "editor/io/yaml/linked_files.h"

namespace limen::app {
namespace {

std::size_t hashOfFile(const std::filesystem::path& path) {
  return std::hash<std::string>()(io::readLinkedFile(path).value_or(""));
}

}  // namespace

LinkedFileReloader::LinkedFileReloader(Document& document, ui::StatusMessages& status, ui::Banner& banner)
    : QObject(&banner), document_(document), status_(status), banner_(banner) {
  const auto restart = [this] {
    banner_.hide();
    files_.clear();
    updateWatchers();
  };
  connect(&document, &Document::replaced, this, restart);
  connect(&document.file(), &DocumentFile::saved, this, restart);
  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    const auto mayNameFile = [](const Ref& ref) {
      return ref.kind == Kind::settings || ref.kind == Kind::prefab || ref.kind == Kind::entityType;
    };
    if (!document_.preview().isActive() && std::ranges::any_of(changes, mayNameFile)) updateWatchers();
  });
  // A prefab that is dragged in comes during a preview.
  connect(&document.history(), &QUndoStack::indexChanged, this, [this] {
    const std::size_t count = document_.level().prefabs.size();
    if (std::exchange(prefabCount_, count) != count) updateWatchers();
  });
}

void LinkedFileReloader::updateWatchers() {
  const auto old = std::exchange(files_, {});
  for (const std::filesystem::path& path : io::linkedFilesOf(document_.level(), document_.file().pathOrigin())) {
    std::shared_ptr<WatchedFile>& file = files_[path] = old.contains(path) ? old.at(path) : nullptr;
    if (file) continue;
    file = std::make_shared<WatchedFile>();
    file->hash = hashOfFile(path);
    file->watcher.watch(QString::fromStdString(path.string()));
    // Queued, since reloading may destroy the watcher.
    connect(&file->watcher, &FileWatcher::changed, this, [this, path] { onFileChanged(path); }, Qt::QueuedConnection);
  }
}

void LinkedFileReloader::onFileChanged(const std::filesystem::path& path) {
  if (!files_.contains(path)) return;
  WatchedFile& file = *files_.at(path);
  // A drag, a task or a modal dialog depends on the current level, so retry at the next poll.
  if (document_.preview().isActive() || document_.tasks().isRunning() || QApplication::activeModalWidget())
    return file.watcher.notifyAgain();
  const std::size_t hash = hashOfFile(path);
  if (std::exchange(file.hash, hash) != hash) reload(path);
}

void LinkedFileReloader::reload(const std::filesystem::path& changed) {
  const QString name = QString::fromStdString(changed.filename().string());
  const auto read = [level = document_.level(), origin = document_.file().pathOrigin()](const JobContext&) {
    return io::readLevel(io::writeLevel(level), origin.string());
  };
  document_.tasks().run({tr("Reloading %1").arg(name)}, read, [this, name, changed](const auto& parsed) {
    const auto warn = [this](const QString& text) { banner_.showMessage(text, {{tr("Close")}}); };
    if (!parsed)
      return warn(tr("%1 was not reloaded: %2").arg(name, QString::fromStdString(parsed.error().front().cause)));
    Level level = parsed->level;
    QString warning;
    // The asset banner says why a file cannot be read.
    bool isRead = level.settings.entityFileError.empty();
    parsed->level.prefabs.forEach([&](const Prefab& prefab) {
      if (prefab.file.empty()) return;
      if ((document_.file().assetFolder() / prefab.file).lexically_normal() != changed) {
        // What this editor has saved to it since is not another program's change.
        if (const Prefab* old = document_.level().prefabs.find(prefab.id))
          level.prefabs.edit(prefab.id, [&](Prefab& same) { same.fileHash = old->fileHash; });
        return;
      }
      if (!prefab.fileError.empty()) {
        isRead = false;
      } else if (io::hasUnsavedChanges(level, prefab)) {
        warning = tr("Another program changed %1 while you were editing that prefab. Saving replaces its changes with "
                     "yours; to keep both, choose Prefab > Keep in the Level first.")
                      .arg(name);
      }
    });
    warning.isEmpty() ? banner_.hide() : warn(warning);
    // The level's own text is the same as before.
    document_.history().restore(tr("Reload %1").arg(name), level,
                                [this, name, isRead, wasClean = document_.history().isClean()] {
                                  if (wasClean) document_.history().setClean();
                                  if (isRead) status_.post(tr("Reloaded %1").arg(name));
                                });
  });
}

}  // namespace limen::app
