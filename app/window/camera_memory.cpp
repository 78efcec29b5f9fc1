#include "app/window/camera_memory.h"

#include <QCryptographicHash>
#include <QSettings>

namespace limen::app {
namespace {

QString cameraKeyOf(const QString& path) {
  return "cameras/" + QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha1).toHex();
}

}  // namespace

CameraMemory::CameraMemory(Document& document, ui::ViewState& viewState) : document_(document), viewState_(viewState) {
  connect(&viewState, &ui::ViewState::frameDrawn, this, &CameraMemory::note);
  connect(&document.file(), &DocumentFile::saved, this, [this] {
    path_ = document_.file().path();
    note();
  });
  connect(&document, &Document::replaced, this, &CameraMemory::restore);
}

void CameraMemory::note() {
  if (path_.isEmpty()) return;
  viewState_.camera().saveTo(pose_.emplace());
  if (!storeTimer_.isActive()) storeTimer_.start();
}

void CameraMemory::store() {
  if (!pose_) return;
  QVariantList values{QString::fromStdString(pose_->space)};
  for (const glm::dvec3& vector : {pose_->position, pose_->rotation, pose_->up})
    values << vector.x << vector.y << vector.z;
  QSettings().setValue(cameraKeyOf(path_), values);
  pose_.reset();
}

void CameraMemory::restore() {
  store();
  path_ = document_.file().path();
  const QVariantList values = QSettings().value(cameraKeyOf(path_)).toList();
  if (values.size() != 10) return;
  const auto vectorAt = [&](int first) {
    return glm::dvec3(values[first].toDouble(), values[first + 1].toDouble(), values[first + 2].toDouble());
  };
  const Bookmark pose{{}, values[0].toString().toStdString(), vectorAt(1), vectorAt(4), vectorAt(7)};
  if (!document_.level().spaces.contains(pose.space)) return;
  viewState_.camera().restoreFrom(pose);
  emit cameraRestored();
}

}  // namespace limen::app
