#include "editor/document/autosave.h"

namespace limen::inline document {

Autosave::Autosave(Document& document) : document_(document) {
  writer_.setMaxThreadCount(1);
  connect(&document.history(), &QUndoStack::indexChanged, this, &Autosave::onDocumentChanged);
  connect(&document.file(), &DocumentFile::fileStateChanged, this, &Autosave::onDocumentChanged);
}

void Autosave::onDocumentChanged() {
  if (!document_.file().isModified()) return discard();
  if (!delayTimer_.isActive()) delayTimer_.start();
}

void Autosave::write() {
  if (writer_.activeThreadCount() > 0) return delayTimer_.start();
  writer_.start(
      [this, file = file_, level = document_.preview().committedLevel(), levelFile = document_.file().pathOrigin(),
       origin = RecoveryOrigin{document_.file().title(), document_.file().path(), document_.file().fingerprint()}] {
        const Result<> written = file->write(level, levelFile, origin);
        if (!std::exchange(isFailing_, !written) && !written) {
          emit failed(QString::fromStdString(describeBriefly(written.error())));
        }
      });
}

void Autosave::discard() {
  delayTimer_.stop();
  writer_.start([file = file_] { file->remove(); });
}

void Autosave::recover(const std::shared_ptr<RecoveryFile>& file, scene::CompiledLevel compiled) {
  const RecoveryOrigin origin = file->origin();
  document_.file().openRecovered(std::move(compiled), origin.path, origin.fingerprint);
  file_ = file;
}

}  // namespace limen::inline document
