// Opening, playing and closing a level over and over.
#include <malloc.h>

#include <QOpenGLExtraFunctions>

#include "tests/app/window/editor_fixture.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/entry_factories.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class LeaksTest : public QObject {
  Q_OBJECT

  /// Names are handed out from the lowest free ones, or in order, so these are far more than a hundred rounds can use.
  static int glObjectsOf(Viewport& viewport) {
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

  static Level livelyShed() {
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
    const QString path = editor.write("level.yaml", writeLevel(livelyShed()));
    const auto round = [&] {
      QVERIFY(editor.open(path));
      // Every round draws all that any can, so that the first ones make what is made once and kept, such as shaders.
      editor.picture();
      editor.document().assets().finish();
      editor.picture();
      editor.playController().playFrom(nullptr);
      editor.picture();
      editor.playController().stopPlaying();
      editor.document().file().replace(Level());
      editor.picture();
      QCoreApplication::processEvents();
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    // Now and then a round leaves megabytes less than the next, so each figure is the median after five rounds.
    const auto settled = [&] {
      std::vector<double> heaps;
      std::vector<int> counts;
      for (int sample = 0; sample < 5; ++sample) {
        round();
        for (int frame = 0; frame < 40; ++frame) editor.picture();
        QTest::qWait(300);
        const struct mallinfo2 heap = mallinfo2();
        heaps.push_back(static_cast<double>(heap.uordblks + heap.hblkhd));
        counts.push_back(glObjectsOf(editor.viewport()));
      }
      std::ranges::sort(heaps);
      std::ranges::sort(counts);
      return std::pair(heaps[2], counts[2]);
    };
    for (int warming = 0; warming < 10; ++warming) round();
    const auto [bytes, objects] = settled();
    for (int count = 0; count < 100; ++count) round();
    const auto [laterBytes, laterObjects] = settled();
    qInfo() << "bytes a round:" << (laterBytes - bytes) / 100 << "GL objects:" << objects << "then" << laterObjects;
    QVERIFY(laterObjects <= objects);
    // The cat alone takes a hundred times that.
    QVERIFY(laterBytes - bytes < 100 * 4096);
  }
};

LIMEN_TEST(LeaksTest)

}  // namespace limen::test

#include "leaks_test.moc"
