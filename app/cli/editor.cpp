// `limen [LEVEL]`: opens the editor.
#include <QApplication>
#include <QOpenGLContext>
#include <QThreadPool>
#include <QTimer>
#include <cstdlib>

#include "app/cli/subcommands.h"
#include "app/window/main_window.h"
#include "app/window/welcome_page.h"
#include "editor/edits/templates/templates.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/theme.h"

namespace limen::app {
namespace {

int runWindow(const QStringList& arguments) {
  MainWindow window;
  window.document().file().replace(roomLevel());
  window.show();
  bool hasOpened = false;
  if (arguments.size() > 1) window.files().open(arguments[1], [&] { hasOpened = true; });
  window.document().tasks().whenIdle(window, [&] {
    if (!hasOpened) window.welcome().showAtStart();
    QTimer::singleShot(0, &window, [&] { window.files().offerRecovery(); });
  });
  return QApplication::exec();
}

}  // namespace

int runEditor(const QStringList& arguments) {
  ui::applyTheme(ui::savedTheme());
  if (QOpenGLContext context; !context.create() || context.format().version() < std::pair(3, 3)) {
    const QString cause = QObject::tr("Limen needs OpenGL 3.3, which this display does not offer.");
    printFailure({cause.toStdString()});
    ui::showMessageBox(nullptr, QMessageBox::Critical, cause,
                       QObject::tr("Update the graphics driver, or install Mesa's software renderer."));
    return kFailure;
  }
  const int status = runWindow(arguments);
  // Cancelled background jobs may still be running, and QApplication's destructor would wait for them.
  if (!QThreadPool::globalInstance()->waitForDone(200)) std::_Exit(status);
  return status;
}

}  // namespace limen::app
