#include "app/outside_changes.h"

#include <QApplication>

#include "editor/panels/banner.h"
#include "editor/panels/plain_text.h"

namespace limen {

OutsideChanges::OutsideChanges(Document& document, StatusMessages& status, Banner& banner)
    : document_(document), status_(status), banner_(banner) {
  connect(&document, &Document::replaced, this, &OutsideChanges::watchAfresh);
  connect(&document.file(), &DocumentFile::saved, this, &OutsideChanges::watchAfresh);
  connect(&watch_, &FileWatch::changed, this, &OutsideChanges::answer);
}

void OutsideChanges::watchAfresh() {
  banner_.hide();
  watch_.watch(document_.file().path());
}

void OutsideChanges::answer() {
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

void OutsideChanges::offerReload(const QString& message) {
  banner_.say(message,
              {{tr("Reload"), [this] { reload(); }}, {tr("Keep Mine"), [this] { document_.file().keepOverFile(); }}});
}

void OutsideChanges::reload() {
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

void OutsideChanges::sayUnreadable(const Failures& failures) {
  Failure first = failures.front();
  first.file = document_.file().title().toStdString();
  const auto details = [this, failures] {
    sayUnreadable(failures);
    tell(banner_.window(), QMessageBox::Warning, tr("The file cannot be read."), listOf(failures));
  };
  banner_.say(tr("The file changed and cannot be read, so the level stays as it was.") + '\n' +
                  QString::fromStdString(describe(first)),
              {{tr("Details…"), details}, {tr("Keep Mine"), [this] { document_.file().keepOverFile(); }}});
}

}  // namespace limen
