// Opening, playing and closing a level over and over.
#include <malloc.h>

#include <QOpenGLExtraFunctions>

#include "tests/app/window/editor_fixture.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/entry_factories.h"

namespace limen::test {

class LeaksTest : public QObject {
  Q_OBJECT

  /// Counts live OpenGL objects. Drivers allocate names from 1 up, and a hundred rounds use far fewer than 50,000.
  static int countGlObjects(Viewport& viewport) {
    viewport.makeCurrent();
    QOpenGLExtraFunctions& gl = *viewport.context()->extraFunctions();
    int count = 0;
    for (GLuint name = 1; name < 50000; ++name) {
      count += gl.glIsBuffer(name) + gl.glIsTexture(name) + gl.glIsVertexArray(name) + gl.glIsFramebuffer(name) +
               gl.glIsRenderbuffer(name) + gl.glIsProgram(name) + gl.glIsSampler(name) + gl.glIsQuery(name);
    }
    viewport.doneCurrent();
    return count;
  }

  static double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
  }

  static Level animatedShed() {
    Level level = levelOf(kShedLevel);
    Object cat = makeObject("cat", Shape::mesh, {1, 0.5, 2}, glm::dvec3(0.5), "yard");
    cat.edit().file.path = sourcePath("samples/art/cat.glb").string();
    cat.edit().animation.emplace();
    Object ghosts = makeObject("ghosts", Shape::box, {-1, 0.5, 2}, glm::dvec3(1), "yard");
    ghosts.edit().emitter = Emitter{.picture = {sourcePath("samples/art/ghost.png").string()}};
    Object crate = makeObject("falling-crate", Shape::box, {0, 2, 2}, glm::dvec3(0.5), "yard");
    crate.edit().body.emplace();
    for (const Object& object : {cat, ghosts, crate}) level.objects.put(object);
    level.portals.edit(level.portals.inOrder().at(0)->id, [](Portal& door) { door.draw = PortalDrawMode::texture; });
    return level;
  }

 private slots:
  void aHundredRoundsLeaveNoMemoryOrGlObjectsBehind() {
    EditorFixture editor;
    editor.window().resize(700, 400);
    ViewOptions options;
    options.quality = renderer::Quality::low;
    editor.viewState().setViewOptions(options);
    const QString path = editor.write("level.yaml", writeLevel(animatedShed()));
    const auto runRound = [&] {
      QVERIFY(editor.open(path));
      // Every round draws in every state, so that the warm-up rounds fill all caches, such as the shader cache.
      editor.grabFrame();
      editor.document().assets().waitForLoads();
      editor.grabFrame();
      editor.playController().playFrom(nullptr);
      editor.grabFrame();
      editor.playController().stopPlaying();
      editor.document().file().replace(Level());
      editor.grabFrame();
      QCoreApplication::processEvents();
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    const auto heapAfterRound = [&] {
      runRound();
      editor.waitUntilIdle();
      const struct mallinfo2 heap = mallinfo2();
      return static_cast<double>(heap.uordblks + heap.hblkhd);
    };
    const auto typicalGlObjects = [&] {
      std::vector<double> counts;
      for (int sample = 0; sample < 10; ++sample) {
        runRound();
        for (int frame = 0; frame < 40; ++frame) editor.grabFrame();
        editor.waitUntilIdle();
        counts.push_back(countGlObjects(editor.viewport()));
      }
      return medianOf(counts);
    };
    for (int warmUp = 0; warmUp < 10; ++warmUp) runRound();
    const double glObjectsBefore = typicalGlObjects();
    // Blocks of up to 5 MB come and go between rounds, so the total growth is mostly noise. A leak adds to every
    // round, and so to the median of the differences, which those blocks leave alone.
    std::vector<double> growths;
    for (double heap = heapAfterRound(); growths.size() < 100;) {
      const double before = std::exchange(heap, heapAfterRound());
      growths.push_back(heap - before);
    }
    const double glObjectsAfter = typicalGlObjects();
    qInfo() << "bytes a round:" << medianOf(growths) << "GL objects:" << glObjectsBefore << "then" << glObjectsAfter;
    QVERIFY(glObjectsAfter <= glObjectsBefore);
    // Leaking the cat model alone would cost a hundred times as much.
    QVERIFY(medianOf(growths) < 4096);
  }
};

LIMEN_TEST(LeaksTest)

}  // namespace limen::test

#include "leaks_test.moc"
