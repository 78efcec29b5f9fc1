// The tests that open real windows. Settings and recovery files go to a temporary folder.
#include <QApplication>
#include <QTemporaryDir>

#include "editor/ui/viewport/viewport.h"
#include "editor/ui/widgets/theme.h"
#include "tests/support/suite.h"

int main(int argc, char** argv) {
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
    qputenv(name, home.filePath(name).toLocal8Bit());
  }
  limen::ui::Viewport::prepareApplication();
  QCoreApplication::setOrganizationName("limen");
  QCoreApplication::setApplicationName("limen");
  const QApplication application(argc, argv);
  limen::ui::applyTheme(limen::ui::Theme::dark);
  return limen::test::runSuites(argc, argv);
}
