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
    constexpr int kSamples = 10;
    const auto measureUsage = [&] {
      std::vector<double> heaps;
      std::vector<int> counts;
      for (int sample = 0; sample < kSamples; ++sample) {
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
    // On a busy machine the heap also grows by one block of 5 MB, once. A leak shows in each of three stretches.
    constexpr int kRounds = 40;
    const std::pair first = measureUsage();
    std::pair last = first;
    std::array<double, 3> growths{};
    for (double& bytesPerRound : growths) {
      for (int count = kSamples; count < kRounds; ++count) runRound();
      const double before = std::exchange(last, measureUsage()).first;
      bytesPerRound = (last.first - before) / kRounds;
    }
    qInfo() << "bytes a round:" << growths[0] << growths[1] << growths[2] << "GL objects:" << first.second << "then"
            << last.second;
    QVERIFY(last.second <= first.second);
    // Leaking the cat model alone would cost a hundred times as much.
    std::ranges::sort(growths);
    QVERIFY(growths[1] < 4096);
  }
};

LIMEN_TEST(LeaksTest)

}  // namespace limen::test

#include "leaks_test.moc"
