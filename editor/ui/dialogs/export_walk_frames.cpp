#include "editor/ui/dialogs/export_walk_frames.h"

#include <QFileDialog>
#include <QProgressDialog>

#include "editor/engine/scene/replay_frames.h"
#include "editor/ui/widgets/offscreen_renderer.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

Result<QString> exportWalkFrames(QWidget& window, const Level& level, const scene::SharedBake& bake,
                                 const gameplay::Recording& recording, const QString& name) {
  const QString base = QFileDialog::getExistingDirectory(&window, QObject::tr("Choose an Output Folder"));
  if (base.isEmpty()) return QString();
  const QString stem = QFileInfo(fileNameFor(name)).completeBaseName();
  QString folder = base + '/' + stem;
  for (int number = 2; QFileInfo::exists(folder); ++number) folder = base + '/' + stem + '-' + QString::number(number);
  if (!QDir().mkdir(folder)) return tl::unexpected(Failure{"cannot make the folder", folder.toStdString()});

  scene::ReplayFrames frames(level, recording, scene::ReplayFrames::kDefaultFps);
  frames.setBake(bake);
  QProgressDialog progress(QObject::tr("Rendering the walk…"), QObject::tr("Cancel"), 0, frames.frameCount(), &window);
  progress.setWindowModality(Qt::WindowModal);
  progress.setMinimumDuration(0);
  OffscreenRenderer offscreen;
  int count = 0;
  for (renderer::Frame frame; !progress.wasCanceled() && frames.next(frame); progress.setValue(++count)) {
    const std::string file = frames.framePath((folder + '/' + stem + ".png").toStdString(), count + 1).string();
    const QImage image = offscreen.draw(frames.scene(), frame).convertToFormat(QImage::Format_RGB888);
    if (!image.save(QString::fromStdString(file)))
      return tl::unexpected(Failure{"cannot render or write the image", file});
  }
  return QObject::tr("Rendered %1 images into %2.").arg(count).arg(folder);
}

}  // namespace limen::ui
