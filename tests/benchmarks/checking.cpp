// What live checking costs a drag, in a level of 10,000 objects and 2,000 portals.
#include <QCoreApplication>
#include <QElapsedTimer>
#include <QThread>

#include "editor/document/background_checker.h"
#include "editor/document/document.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/entry_factories.h"
#include "tests/support/large_levels.h"

namespace limen::bench {
namespace {

/// The longest stall of the UI thread, in seconds, during a drag at 60 steps a second. The drag pauses now and then, so
/// that background checks start and finish during it.
double longestStepOf(Document& document) {
  double longest = 0;
  for (int step = 0; step < 360; ++step) {
    QElapsedTimer timer;
    timer.start();
    if (step % 90 < 55) {
      Draft draft = document.draft();
      draft.level.objects.edit("crate-0", [&](Object& crate) { crate.position.x = step / 100.0; });
      std::ignore = document.preview().show(std::move(draft));
    }
    QCoreApplication::processEvents();
    longest = std::max(longest, static_cast<double>(timer.nsecsElapsed()) / 1e9);
    QThread::msleep(16);
  }
  document.preview().cancel();
  return longest;
}

void checking() {
  Level level = test::rowOfRooms(1000);
  for (int index = 0; index < 9000; ++index) {
    level.objects.put(test::makeObject("crate-" + std::to_string(index), Shape::box, {index % 9 - 4, 0.25, -3},
                                       glm::dvec3(0.5), "room-" + std::to_string(index / 9)));
  }
  Document document;
  document.file().replace(level);
  const double check = medianSeconds(3, [&] { checks::allProblemsIn(document.geometry()); });
  report("one check / longest step of a drag without checking", check / longestStepOf(document));
  const BackgroundChecker checker(document);
  int checks = 0;
  QObject::connect(&checker, &BackgroundChecker::checked, [&] { ++checks; });
  const double longest = longestStepOf(document);
  report("one check / longest step of a drag with checking", check / longest, "1 if it waited for one");
  report("checks that ended during that drag", checks);
}

LIMEN_BENCHMARK(checking)

}  // namespace
}  // namespace limen::bench
