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

  static Level animatedShed() {
    Level level = levelOf(kShedLevel);
    Object cat = makeObject("cat", Shape::mesh, {1, 0.5, 2}, glm::dvec3(0.5), "yard");
    cat.file.path = sourcePath("samples/art/cat.glb").string();
    cat.animation.emplace();
    Object ghosts = makeObject("ghosts", Shape::box, {-1, 0.5, 2}, glm::dvec3(1), "yard");
    ghosts.emitter = Emitter{.picture = {sourcePath("samples/art/ghost.png").string()}};
    Object crate = makeObject("falling-crate", Shape::box, {0, 2, 2}, glm::dvec3(0.5), "yard");
    crate.body.emplace();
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
    // Some rounds end with a megabyte more in use, which later ones free. A leak raises the least of several.
    const auto measureUsage = [&] {
      std::vector<double> heaps;
      std::vector<int> counts;
      for (int sample = 0; sample < 15; ++sample) {
        runRound();
        for (int frame = 0; frame < 40; ++frame) editor.grabFrame();
        editor.waitUntilIdle();
        const struct mallinfo2 heap = mallinfo2();
        heaps.push_back(static_cast<double>(heap.uordblks + heap.hblkhd));
        counts.push_back(countGlObjects(editor.viewport()));
      }
      std::ranges::sort(counts);
      return std::pair(std::ranges::min(heaps), counts[counts.size() / 2]);
    };
    for (int warmUp = 0; warmUp < 10; ++warmUp) runRound();
    const auto [bytes, objects] = measureUsage();
    for (int count = 0; count < 100; ++count) runRound();
    const auto [laterBytes, laterObjects] = measureUsage();
    qInfo() << "bytes a round:" << (laterBytes - bytes) / 100 << "GL objects:" << objects << "then" << laterObjects;
    QVERIFY(laterObjects <= objects);
    // 4 KB a round. Leaking the cat model alone would cost a hundred times that.
    QVERIFY(laterBytes - bytes < 100 * 4096);
  }
};

LIMEN_TEST(LeaksTest)

}  // namespace limen::test

#include "leaks_test.moc"
