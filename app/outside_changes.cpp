#include "app/outside_changes.h"

#include <QApplication>

#include "editor/panels/banner.h"
#include "editor/panels/plain_text.h"
#include "editor/viewport/workspace.h"

namespace limen {

OutsideChanges::OutsideChanges(Workspace& workspace, Banner& banner) : workspace_(workspace), banner_(banner) {
  Document& document = workspace.document();
  connect(&document, &Document::replaced, this, &OutsideChanges::watchAfresh);
  connect(&document, &Document::saved, this, &OutsideChanges::watchAfresh);
  connect(&watch_, &FileWatch::changed, this, &OutsideChanges::answer);
}

void OutsideChanges::watchAfresh() {
  banner_.hide();
  watch_.watch(workspace_.document().path());
}

void OutsideChanges::answer() {
  Document& document = workspace_.document();
  // A drag or an open question goes by the level as it is.
  if (document.isPreviewing() || QApplication::activeModalWidget()) {
    watch_.tellAgain();
    return;
  }
  const Document::FileState state = document.lookAtFile();
  if (state == Document::FileState::same) {
    banner_.hide();
  } else if (state == Document::FileState::missing) {
    banner_.say(tr("“%1” was moved or deleted. Saving writes it again.").arg(document.title()), {{tr("Close")}});
  } else if (document.isModified()) {
    offerReload(
        tr("Another program changed “%1” while you were editing it. Reloading can be undone.").arg(document.title()));
  } else {
    reload();
  }
}

void OutsideChanges::offerReload(const QString& message) {
  banner_.say(message, {{tr("Reload"), [this] { reload(); }},
                        {tr("Keep Mine"), [this] { workspace_.document().keepOverFile(); }}});
}

void OutsideChanges::reload() {
  Document& document = workspace_.document();
  const std::shared_ptr<Wait> wait = document.waitFor(tr("Reloading %1").arg(document.title()));
  const auto source = wait->resultOf([path = document.path()] { return Document::read(path); });
  if (source && !source->reading) {
    sayUnreadable(source->reading.error());
    return;
  }
  if (!source || !document.reload(*source)) {
    offerReload(tr("Another program changed “%1”, and it was not reloaded.").arg(document.title()));
    return;
  }
  banner_.hide();
  const Failures& warnings = source->reading->warnings;
  const QString remark = warnings.empty() ? "" : " · " + QString::fromStdString(describe(warnings.front()));
  emit workspace_.noticed(tr("Reloaded %1").arg(document.title()) + remark);
}

void OutsideChanges::sayUnreadable(const Failures& failures) {
  Failure first = failures.front();
  first.file = workspace_.document().title().toStdString();
  const auto details = [this, failures] {
    sayUnreadable(failures);
    tell(banner_.window(), QMessageBox::Warning, tr("The file cannot be read."), listOf(failures));
  };
  banner_.say(tr("The file changed and cannot be read, so the level stays as it was.") + '\n' +
                  QString::fromStdString(describe(first)),
              {{tr("Details…"), details}, {tr("Keep Mine"), [this] { workspace_.document().keepOverFile(); }}});
}

}  // namespace limen
