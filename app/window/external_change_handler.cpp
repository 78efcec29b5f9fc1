#include "app/window/external_change_handler.h"

#include <QApplication>

#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {

ExternalChangeHandler::ExternalChangeHandler(Document& document, ui::StatusMessages& status, ui::Banner& banner)
    : document_(document), status_(status), banner_(banner) {
  connect(&document, &Document::replaced, this, &ExternalChangeHandler::watchAfresh);
  connect(&document.file(), &DocumentFile::saved, this, &ExternalChangeHandler::watchAfresh);
  connect(&watch_, &FileWatcher::changed, this, &ExternalChangeHandler::answer);
}

void ExternalChangeHandler::watchAfresh() {
  banner_.hide();
  watch_.watch(document_.file().path());
}

void ExternalChangeHandler::answer() {
  Document& document = document_;
  // A drag or an open question goes by the level as it is.
  if (document.preview().isActive() || document.tasks().isRunning() || QApplication::activeModalWidget()) {
    watch_.tellAgain();
    return;
  }
  const DocumentFile::FileState state = document.file().lookAtFile();
  if (state == DocumentFile::FileState::same) {
    banner_.hide();
  } else if (state == DocumentFile::FileState::missing) {
    banner_.say(tr("“%1” was moved or deleted. Saving writes it again.").arg(document.file().title()), {{tr("Close")}});
  } else if (document.file().isModified()) {
    offerReload(tr("Another program changed “%1” while you were editing it. Reloading can be undone.")
                    .arg(document.file().title()));
  } else {
    reload();
  }
}

void ExternalChangeHandler::offerReload(const QString& message) {
  banner_.say(message,
              {{tr("Reload"), [this] { reload(); }}, {tr("Keep Mine"), [this] { document_.file().keepOverFile(); }}});
}

void ExternalChangeHandler::reload() {
  Document& document = document_;
  const auto cancelled = [this, &document] {
    offerReload(tr("Another program changed “%1”, and it was not reloaded.").arg(document.file().title()));
  };
  const auto read = [path = document.file().path()](const JobContext&) { return readContents(path); };
  document.tasks().run({tr("Reloading %1").arg(document.file().title()), cancelled}, read,
                       [this, &document, cancelled](const FileContents& source) {
                         if (!source.reading) return sayUnreadable(source.reading.error());
                         const auto reloaded = [this, &document, warnings = source.reading->warnings] {
                           banner_.hide();
                           const QString remark =
                               warnings.empty() ? "" : " · " + QString::fromStdString(describe(warnings.front()));
                           emit status_.noticed(tr("Reloaded %1").arg(document.file().title()) + remark);
                         };
                         document.file().reload(source, reloaded, cancelled);
                       });
}

void ExternalChangeHandler::sayUnreadable(const io::Failures& failures) {
  Failure first = failures.front();
  first.file = document_.file().title().toStdString();
  const auto details = [this, failures] {
    sayUnreadable(failures);
    ui::showMessageBox(banner_.window(), QMessageBox::Warning, tr("The file cannot be read."), ui::listOf(failures));
  };
  banner_.say(tr("The file changed and cannot be read, so the level stays as it was.") + '\n' +
                  QString::fromStdString(describe(first)),
              {{tr("Details…"), details}, {tr("Keep Mine"), [this] { document_.file().keepOverFile(); }}});
}

}  // namespace limen::app
