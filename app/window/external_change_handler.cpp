#include "app/window/external_change_handler.h"

#include <QApplication>

#include "editor/ui/widgets/plain_text.h"

namespace limen::app {

ExternalChangeHandler::ExternalChangeHandler(Document& document, ui::StatusMessages& status, ui::Banner& banner)
    : document_(document), status_(status), banner_(banner) {
  connect(&document, &Document::replaced, this, &ExternalChangeHandler::restartWatching);
  connect(&document.file(), &DocumentFile::saved, this, &ExternalChangeHandler::restartWatching);
  connect(&watcher_, &FileWatcher::changed, this, &ExternalChangeHandler::onFileChanged);
  watcher_.setParent(this);  // so that tests can find it
}

void ExternalChangeHandler::restartWatching() {
  banner_.hide();
  watcher_.watch(document_.file().path());
}

void ExternalChangeHandler::onFileChanged() {
  // A drag, a task or a modal dialog depends on the current level, so retry at the next poll.
  if (document_.preview().isActive() || document_.tasks().isRunning() || QApplication::activeModalWidget())
    return watcher_.notifyAgain();
  const DocumentFile::FileState state = document_.file().checkFileState();
  const QString title = document_.file().title();
  if (state == DocumentFile::FileState::unchanged) return banner_.hide();
  if (state == DocumentFile::FileState::missing)
    return banner_.showMessage(tr("“%1” was moved or deleted. Saving writes it again.").arg(title), {{tr("Close")}});
  if (!document_.file().isModified()) return reload();
  offerReload(tr("Another program changed “%1” while you were editing it. Reloading can be undone.").arg(title));
}

void ExternalChangeHandler::offerReload(const QString& message) {
  banner_.showMessage(message, {{tr("Reload"), [this] { reload(); }},
                                {tr("Keep Mine"), [this] { document_.file().ignoreExternalChanges(); }}});
}

void ExternalChangeHandler::reload() {
  const auto onCancelled = [this] {
    offerReload(tr("Another program changed “%1”, and it was not reloaded.").arg(document_.file().title()));
  };
  const auto read = [path = document_.file().path()](const JobContext&) { return readContents(path); };
  const auto onRead = [this, onCancelled](const FileContents& source) {
    if (!source.parsed) return showReadError(source.parsed.error());
    const auto onReloaded = [this, warnings = source.parsed->warnings] {
      banner_.hide();
      const QString suffix = warnings.empty() ? "" : " · " + QString::fromStdString(describe(warnings.front()));
      status_.post(tr("Reloaded %1").arg(document_.file().title()) + suffix);
    };
    document_.file().reload(source, onReloaded, onCancelled);
  };
  document_.tasks().run({tr("Reloading %1").arg(document_.file().title()), onCancelled}, read, onRead);
}

void ExternalChangeHandler::showReadError(const io::Failures& failures) {
  Failure first = failures.front();
  first.file = document_.file().title().toStdString();
  const auto showDetails = [this, failures] {
    showReadError(failures);
    ui::showMessageBox(banner_.window(), QMessageBox::Warning, tr("The file cannot be read."),
                       ui::formatFailures(failures));
  };
  banner_.showMessage(
      tr("The file changed and cannot be read, so the level stays as it was.") + '\n' +
          QString::fromStdString(describe(first)),
      {{tr("Details…"), showDetails}, {tr("Keep Mine"), [this] { document_.file().ignoreExternalChanges(); }}});
}

}  // namespace limen::app
