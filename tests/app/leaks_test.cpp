// Opening, playing and closing a level over and over.
#include <malloc.h>

#include <QOpenGLExtraFunctions>

#include "tests/app/editor.h"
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

 private slots:
  void aHundredRoundsLeaveNoMemoryOrGlObjectsBehind() {
    Editor editor;
    editor.window().resize(900, 500);
    ViewOptions options;
    options.quality = render::Quality::low;
    editor.workspace().setViewOptions(options);
    const auto round = [&] {
      QVERIFY(editor.window().files().open(QString::fromStdString(sourcePath("samples/altar.yaml").string())));
      editor.workspace().play(false);
      editor.picture();
      editor.workspace().stopPlaying();
      editor.document().replace({});
      QCoreApplication::processEvents();
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    const auto settled = [&] {
      for (int frame = 0; frame < 40; ++frame) editor.picture();
      QTest::qWait(300);
      const struct mallinfo2 heap = mallinfo2();
      return std::pair(static_cast<double>(heap.uordblks + heap.hblkhd), glObjectsOf(editor.viewport()));
    };
    for (int warming = 0; warming < 10; ++warming) round();
    const auto [bytes, objects] = settled();
    for (int count = 0; count < 100; ++count) round();
    const auto [laterBytes, laterObjects] = settled();
    qInfo() << "bytes a round:" << (laterBytes - bytes) / 100 << "GL objects:" << objects << "then" << laterObjects;
    QVERIFY(laterObjects <= objects);
    // The level alone takes over a megabyte.
    QVERIFY(laterBytes - bytes < 100 * 4096);
  }
};

LIMEN_TEST(LeaksTest)

}  // namespace limen::test

#include "leaks_test.moc"
