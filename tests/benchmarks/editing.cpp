// What the real window costs with 10,000 objects in one space, in a viewport of 1280x720.
#include <yaml-cpp/yaml.h>

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTest>
#include <QTimer>
#include <ctime>

#include "editor/io/yaml/level_file.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/large_levels.h"

namespace limen::bench {
namespace {

class BenchmarkEditor {
 public:
  explicit BenchmarkEditor(int objects)
      : path_(editor.write("level.yaml", io::writeLevel(test::furnishedRooms(objects / 10, true)))) {
    editor.window().resize(editor.window().size() + QSize(1280, 720) - editor.viewport().size());
    ui::ViewOptions options;
    options.quality = renderer::Quality::medium;
    editor.viewState().setViewOptions(options);
    QObject::connect(&editor.viewState(), &ui::ViewState::frameDrawn, &editor.window(), [this] { ++frames_; });
    open();
    editor.waitUntilIdle();
  }

  void runUntilFrame(const std::function<void()>& work) {
    work();
    for (const int before = frames_; frames_ == before;) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
  void open() {
    runUntilFrame([&] { editor.open(path_); });
  }
  std::string path() const { return path_.toStdString(); }

  QPointF pixelOf(int piece) {
    return editor.pixelOf(editor.level().objects.find("room-0-piece-" + std::to_string(piece))->position +
                          glm::dvec3(-0.45, 0, 0));
  }
  void click() {
    // Not EditorFixture::click, which draws a frame of its own first.
    const int piece = ++steps_ % 2 == 0 ? 4 : 7;
    runUntilFrame([&] { QTest::mouseClick(&editor.viewport(), Qt::LeftButton, {}, pixelOf(piece).toPoint()); });
    if (editor.selection() != Selection{{Kind::object, "room-0-piece-" + std::to_string(piece)}})
      throw std::runtime_error("the click missed");
  }
  /// Of one object, or of it and all that is in the first `rooms` rooms.
  void startDrag(int rooms = 0) {
    Selection selection;
    for (const Object* object : editor.level().objects.inOrder()) {
      if (QString::fromStdString(object->id).section('-', 1, 1).toInt() < rooms) selection.push_back(refOf(*object));
    }
    editor.document().select(selection);
    runUntilFrame([&] { editor.mouseDown(dragStart_ = pixelOf(4)); });
  }
  void drag() {
    runUntilFrame([&] { editor.mouseMove(dragStart_ + QPointF(++steps_ % 2 == 0 ? 90 : 180, 0)); });
    if (!editor.document().preview().isActive()) throw std::runtime_error("the drag moved nothing");
  }
  void cancelDrag() {
    QTest::keyClick(&editor.viewport(), Qt::Key_Escape);
    editor.mouseUp(dragStart_);
  }

  test::EditorFixture editor;

 private:
  QString path_;
  int frames_ = 0;
  int steps_ = 0;
  QPointF dragStart_;
};

void editing() {
  BenchmarkEditor few(100);
  BenchmarkEditor many(10000);
  report("a click to its frame with 100 objects, ms", medianSeconds(21, [&] { few.click(); }) * 1000);
  report("  with 10,000, over that", medianRatio(21, [&] { many.click(); }, [&] { few.click(); }), "at most 1.5");
  const auto dragRatio = [&] { return medianRatio(41, [&] { many.drag(); }, [&] { few.drag(); }); };
  few.startDrag();
  many.startDrag();
  report("a drag step to its frame with 100 objects, ms", medianSeconds(21, [&] { few.drag(); }) * 1000);
  report("  with 10,000, over that", dragRatio(), "at most 1.1");
  many.cancelDrag();
  many.startDrag(100);
  report("  with " + std::to_string(many.editor.selection().size()) + " of them selected, over that", dragRatio(),
         "at most 2");
}

void massEdits() {
  for (const int objects : {10000, 50000}) {
    BenchmarkEditor bench(objects);
    const double load = medianSeconds(3, [&] { YAML::LoadFile(bench.path()); });
    report("YAML::LoadFile of " + std::to_string(objects / 1000) + ",000 objects, ms", load * 1000);
    for (const char* id : {"edit.selectAll", "edit.copy", "edit.duplicate", "edit.undo", "nudge.up", "edit.group",
                           "edit.delete", "edit.undo", "edit.pasteInPlace"}) {
      QElapsedTimer stallTimer;
      qint64 longest = 0;
      QTimer heartbeat;
      QObject::connect(&heartbeat, &QTimer::timeout, [&] { longest = std::max(longest, stallTimer.restart()); });
      heartbeat.start(5);
      stallTimer.start();
      const double seconds = medianSeconds(1, [&] { bench.editor.window().commands()[id]->trigger(); });
      heartbeat.stop();
      report(std::string("  ") + id + " of them all, over that", seconds / load);
      report("    the longest UI stall, over that",
             static_cast<double>(std::max(longest, stallTimer.elapsed())) / 1000 / load);
      bench.editor.waitUntilIdle();
    }
  }
}

void opening() {
  BenchmarkEditor bench(10000);
  std::array<std::vector<double>, 3> times;
  for (int repeat = 0; repeat < 5; ++repeat) {
    bench.runUntilFrame([&] { bench.editor.document().file().replace(Level()); });
    bench.editor.waitUntilIdle();
    times[0].push_back(medianSeconds(1, [&] { YAML::LoadFile(bench.path()); }));
    times[1].push_back(medianSeconds(1, [&] { bench.open(); }));
    bench.editor.waitUntilIdle();
    times[2].push_back(medianSeconds(
        1, [&] { bench.runUntilFrame([&] { bench.editor.window().commands()["play.spawn"]->trigger(); }); }));
    bench.runUntilFrame([&] { bench.editor.playController().stopPlaying(); });
  }
  for (std::vector<double>& series : times) std::ranges::sort(series);
  report("YAML::LoadFile of 10,000 objects, ms", times[0][2] * 1000);
  report("  opening them to the first frame, over that", times[1][2] / times[0][2], "at most 2");
  report("  entering play to its first frame, over opening", times[2][2] / times[1][2], "at most 0.5");
  bench.editor.waitUntilIdle();
  const std::clock_t before = std::clock();
  QEventLoop idle;
  QTimer::singleShot(5000, &idle, &QEventLoop::quit);
  idle.exec();
  report("an idle editor, in per cent of one core", 20.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

LIMEN_BENCHMARK(editing)
LIMEN_BENCHMARK(massEdits)
LIMEN_BENCHMARK(opening)

}  // namespace
}  // namespace limen::bench
