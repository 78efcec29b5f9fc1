// The tests that need no display.
#include <QCoreApplication>

#include "tests/support/suite.h"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  return limen::test::runSuites(argc, argv);
}
