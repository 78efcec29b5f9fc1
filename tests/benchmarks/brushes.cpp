// Vertex drags and map imports among many brushes.
#include <QCoreApplication>

#include "editor/edits/brushes/brush_edits.h"
#include "editor/io/export/export.h"
#include "editor/io/import/map_import.h"
#include "editor/io/yaml/level_file.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/large_levels.h"

namespace limen::bench {
namespace {

/// Furnished rooms in one space, of about this many objects. The furniture is brushes.
Level roomsOfBrushes(int objects) {
  Level level = test::furnishedRooms((objects + 8) / 9, true);
  editAll(level.objects, [](Object& object) {
    if (object.shape() != Shape::room) setBrush(object, brushesOf(object).at(0));
  });
  return level;
}

double vertexDragSeconds(int brushes) {
  test::EditorFixture editor(io::writeLevel(roomsOfBrushes(brushes)));
  editor.window().resize(editor.window().size() + QSize(1280, 720) - editor.viewport().size());
  editor.waitUntilIdle();
  int frames = 0;
  QObject::connect(&editor.viewState(), &ui::ViewState::frameDrawn, &editor.window(), [&] { ++frames; });
  const Object piece = editor.object("room-0-piece-4");
  editor.document().select({refOf(piece)});
  editor.press("B");
  const QPointF start = editor.pixelOf(piece.position + piece.vertices().back());
  editor.mouseDown(start);
  int steps = 0;
  return medianSeconds(41, [&] {
    editor.mouseMove(start - QPointF(0, ++steps % 2 == 0 ? 60 : 120));
    for (const int before = frames; frames == before;) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (editor.object(piece.id).vertices() == piece.vertices()) throw std::runtime_error("the drag moved no vertex");
  });
}

double importSeconds(int brushes) {
  const QTemporaryDir folder;
  const std::filesystem::path map = folder.filePath("level.map").toStdString();
  // A room is six more brushes for each nine.
  io::exportLevel(roomsOfBrushes(brushes * 9 / 15), {"map", map}).value();
  return medianSeconds(3, [&] { io::importMapFile({map, folder.filePath("level.yaml").toStdString()}).value(); });
}

void brushes() {
  const double few = vertexDragSeconds(100);
  report("a vertex drag step to its frame among 100 brushes, ms", few * 1000);
  report("  among 10,000, over that", vertexDragSeconds(10000) / few, "at most 1.3");
  const double small = importSeconds(1000);
  report("importing a map of 1,000 brushes, ms", small * 1000);
  report("  of 10,000, over that", importSeconds(10000) / small, "about 10");
}

LIMEN_BENCHMARK(brushes)

}  // namespace
}  // namespace limen::bench
