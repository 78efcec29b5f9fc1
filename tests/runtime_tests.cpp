// The tests that run exports in other programs. `./dev test-exports` installs those.
#include <QCoreApplication>

#include "tests/support/suite.h"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  return limen::test::runSuites(argc, argv);
}
