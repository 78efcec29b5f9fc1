// The tests that need no display.
#include <QCoreApplication>

#include "editor/io/models/assimp_import.h"
#include "tests/support/suite.h"

int main(int argc, char** argv) {
  if (limen::io::runTrialImport(argc, argv)) return 0;
  const QCoreApplication application(argc, argv);
  return limen::test::runSuites(argc, argv);
}
