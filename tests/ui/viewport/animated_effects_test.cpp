// Animated effects in the window, which must stop redrawing when nothing moves.
#include "tests/ui/viewport/idle_wait.h"

namespace limen::test {

class AnimatedEffectsTest : public QObject {
  Q_OBJECT

 private slots:
  void effectsMoveOnlyWhileAnimatedAndVisible() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 1.6, 9}, {0, 1, 0});
    editor.choose("add.emitter");
    QVERIFY(becomesIdle(editor));
    const QImage still = editor.grabFrame();
    editor.choose("view.animate");
    QTRY_VERIFY(differingPixels(still, editor.grabFrame()) > 100);
    const QSignalSpy frames(&editor.viewState(), &ViewState::frameDrawn);
    QTRY_VERIFY(frames.size() > 5);
    editor.lookFrom("yard", {0, 1.6, 19}, {0, 1, 30});
    QVERIFY(becomesIdle(editor));
  }

  void groundFogIsPickedByItsEdgesAndClickedThrough() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 4, 14}, {0, 0, 6});
    editor.choose("add.groundFog");
    const Object fog = editor.selectedObject();
    editor.document().select({});
    editor.click(editor.pixelOf(fog.position + glm::dvec3(1, 0, 0)));
    QVERIFY(editor.selection() != Selection{refOf(fog)});
    editor.click(editor.pixelOf(fog.position + fog.size() * glm::dvec3(0.2, 0.5, -0.5)));
    QCOMPARE(editor.selection(), Selection{refOf(fog)});
    editor.fillField("propertiesDock", "ground_fog.layers", "9");
    QCOMPARE(editor.object(fog.id).groundFog()->layers, 9);
  }

  void theBudgetDockSetsTheCameraError() {
    EditorFixture editor(kShedLevel);
    editor.fillField("budgetDock", "recursion.max_camera_error", "0.2");
    QCOMPARE(editor.document().scene().recursionLimits().maxCameraError, 0.2);
  }
};

LIMEN_TEST(AnimatedEffectsTest)

}  // namespace limen::test

#include "animated_effects_test.moc"
