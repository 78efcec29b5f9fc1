// The tests that run exports in other programs. `./dev test-exports` installs those.
#include <QCoreApplication>
#include <QTemporaryDir>

#include "tests/support/suite.h"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  const QTemporaryDir godotHome;
  qputenv("GODOT_HOME", godotHome.path().toLocal8Bit());
  return limen::test::runSuites(argc, argv);
}
