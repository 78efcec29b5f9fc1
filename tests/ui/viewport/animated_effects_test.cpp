// Effects in the window, and a window that rests when nothing moves.
#include <QSignalSpy>

#include "tests/app/window/editor_fixture.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class AnimatingTest : public QObject {
  Q_OBJECT

  static bool comesToRest(EditorFixture& editor) {
    QSignalSpy frames(&editor.viewState(), &ViewState::frameDrawn);
    for (int tries = 0; tries < 20; ++tries) {
      frames.clear();
      if (!frames.wait(400)) return true;
    }
    return false;
  }

 private slots:
  void effectsMoveOnlyWhileAnimatedAndInSight() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 1.6, 9}, {0, 1, 0});
    editor.choose("add.emitter");
    QVERIFY(comesToRest(editor));
    const QImage still = editor.picture();
    editor.choose("view.animate");
    QTRY_VERIFY(pixelsThatDiffer(still, editor.picture()) > 100);
    const QSignalSpy frames(&editor.viewState(), &ViewState::frameDrawn);
    QTRY_VERIFY(frames.size() > 5);
    editor.lookFrom("yard", {0, 1.6, 19}, {0, 1, 30});
    QVERIFY(comesToRest(editor));
  }

  void groundFogIsPickedByItsEdgesAndClickedThrough() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 4, 14}, {0, 0, 6});
    editor.choose("add.groundFog");
    const Object fog = *editor.level().objects.find(editor.selection().at(0).key);
    editor.document().select({});
    editor.click(editor.pixelOf(fog.position + glm::dvec3(1, 0, 0)));
    QVERIFY(editor.selection() != Selection{refOf(fog)});
    editor.click(editor.pixelOf(fog.position + fog.size * glm::dvec3(0.2, 0.5, -0.5)));
    QCOMPARE(editor.selection(), Selection{refOf(fog)});
    editor.fill("propertiesDock", "ground_fog.layers", "9");
    QCOMPARE(editor.level().objects.find(fog.id)->groundFog->layers, 9);
  }

  void theBudgetDockSetsTheCameraError() {
    EditorFixture editor(kShedLevel);
    editor.fill("budgetDock", "recursion.max_camera_error", "0.2");
    QCOMPARE(editor.document().scene().budget().maxCameraError, 0.2);
  }
};

LIMEN_TEST(AnimatingTest)

}  // namespace limen::test

#include "animated_effects_test.moc"
