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
  connect(&document.file(), &DocumentFile::saved, this, &CameraMemory::note);
  connect(&document, &Document::replaced, this, &CameraMemory::restore);
}

void CameraMemory::note() {
  path_ = document_.file().path();
  viewState_.camera().saveTo(pose_);
  if (!path_.isEmpty() && !storeTimer_.isActive()) storeTimer_.start();
}

void CameraMemory::store() {
  if (path_.isEmpty()) return;
  QVariantList values{QString::fromStdString(pose_.space)};
  for (const glm::dvec3& vector : {pose_.position, pose_.rotation, pose_.up})
    values << vector.x << vector.y << vector.z;
  QSettings().setValue(cameraKeyOf(std::exchange(path_, {})), values);
}

void CameraMemory::restore() {
  store();
  const QVariantList values = QSettings().value(cameraKeyOf(document_.file().path())).toList();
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
