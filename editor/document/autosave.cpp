#include "editor/document/autosave.h"

namespace limen::inline document {

Autosave::Autosave(Document& document) : document_(document) {
  writer_.setMaxThreadCount(1);
  delay_.setSingleShot(true);
  delay_.setInterval(2000);
  connect(&delay_, &QTimer::timeout, this, &Autosave::write);
  connect(&document.history(), &QUndoStack::indexChanged, this, &Autosave::follow);
  connect(&document.file(), &DocumentFile::fileStateChanged, this, &Autosave::follow);
}

void Autosave::follow() {
  if (!document_.file().isModified()) {
    discard();
  } else if (!delay_.isActive()) {
    delay_.start();
  }
}

void Autosave::write() {
  if (writer_.activeThreadCount() > 0) {
    delay_.start();
    return;
  }
  writer_.start([this, file = file_, level = document_.preview().settledLevel(),
                 levelFile = document_.file().pathOrigin(),
                 origin = Origin{document_.file().title(), document_.file().path(), document_.file().fingerprint()}] {
    const Result<> written = file->write(level, levelFile, origin);
    if (!std::exchange(isFailing_, !written) && !written) {
      emit failed(QString::fromStdString(describeBriefly(written.error())));
    }
  });
}

void Autosave::discard() {
  delay_.stop();
  writer_.start([file = file_] { file->remove(); });
}

void Autosave::recover(const std::shared_ptr<RecoveryFile>& file, scene::CompiledLevel compiled) {
  const Origin origin = file->origin();
  document_.file().resume(std::move(compiled), origin.path, origin.fingerprint);
  file_ = file;
}

}  // namespace limen::inline document
