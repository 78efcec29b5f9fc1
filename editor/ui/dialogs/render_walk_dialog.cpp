#include "editor/ui/dialogs/render_walk_dialog.h"

#include <QFileDialog>
#include <QProgressDialog>

#include "editor/engine/scene/replay_frames.h"
#include "editor/ui/widgets/offscreen_renderer.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

Result<QString> renderWalk(QWidget& window, const Level& level, const gameplay::Recording& recording,
                           const QString& name) {
  const QString chosen =
      QFileDialog::getExistingDirectory(&window, QObject::tr("Where Shall the Pictures' Folder Go?"));
  if (chosen.isEmpty()) return QString();
  const QString stem = QFileInfo(fileNameFor(name)).completeBaseName();
  QString folder = chosen + '/' + stem;
  for (int number = 2; QFileInfo::exists(folder); ++number)
    folder = chosen + '/' + stem + '-' + QString::number(number);
  if (!QDir().mkdir(folder)) return tl::unexpected(Failure{"cannot make the folder", folder.toStdString()});

  scene::ReplayFrames film(level, recording, scene::ReplayFrames::kUsualRate);
  QProgressDialog progress(QObject::tr("Rendering the walk…"), QObject::tr("Cancel"), 0, film.frameCount(), &window);
  progress.setWindowModality(Qt::WindowModal);
  progress.setMinimumDuration(0);
  OffscreenRenderer pictures;
  int count = 0;
  for (renderer::Frame frame; !progress.wasCanceled() && film.next(frame); progress.setValue(++count)) {
    const std::string file = film.numbered((folder + '/' + stem + ".png").toStdString(), count + 1).string();
    if (!pictures.draw(film.scene(), frame).convertToFormat(QImage::Format_RGB888).save(QString::fromStdString(file))) {
      return tl::unexpected(Failure{"cannot draw or write the picture", file});
    }
  }
  return QObject::tr("Rendered %1 pictures into %2.").arg(count).arg(folder);
}

}  // namespace limen::ui
