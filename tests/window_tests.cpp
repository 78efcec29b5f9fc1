// The tests that open real windows. Settings and recovery files go to a folder of their own.
#include <QApplication>
#include <QTemporaryDir>

#include "editor/panels/theme.h"
#include "editor/viewport/viewport.h"
#include "tests/support/suite.h"

int main(int argc, char** argv) {
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
    qputenv(name, home.filePath(name).toLocal8Bit());
  }
  limen::Viewport::prepareApplication();
  QCoreApplication::setOrganizationName("limen");
  QCoreApplication::setApplicationName("limen");
  const QApplication application(argc, argv);
  limen::applyTheme(limen::Theme::dark);
  return limen::test::runSuites(argc, argv);
}
