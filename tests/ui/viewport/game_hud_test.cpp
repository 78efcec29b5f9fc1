// The player's HUD, the ending and full screen, in the real window.
#include "editor/ui/viewport/game_hud.h"

#include <QDockWidget>
#include <QMenuBar>

#include "tests/app/window/editor_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class GameHudTest : public QObject {
  Q_OBJECT

  static bool finish(EditorFixture& editor) {
    return editor.holdUntil(Qt::Key_D, [&] { return editor.playSession().showsEnding(); });
  }

 private slots:
  void theCrosshairReactsToAButton() {
    EditorFixture editor(kBellYard);
    editor.press("F5");
    const auto whiteAroundCentre = [&] {
      const QImage frame = editor.grabFrame();
      return pixelsOfColor(frame.copy(QRect(frame.rect().center() - QPoint(12, 12), QSize(24, 24))), 0xf2f4f8, 12);
    };
    const int outOfReach = whiteAroundCentre();
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.playSession().simulation().prompt().showsKey(); }));
    QVERIFY(whiteAroundCentre() > outOfReach + 30);
  }

  void theEndingFreesThePointerAndPlaysAgain() {
    EditorFixture editor(kBellYard);
    editor.press("F5");
    QVERIFY(finish(editor));
    QTRY_COMPARE(QWidget::mouseGrabber(), nullptr);
    const QRectF button = playAgainRect(editor.viewport().rect());
    QVERIFY(pixelsOfColor(editor.grabFrame().copy(button.toRect()), 0xff8c1a) > 5000);
    editor.click(button.center());
    COMPARE_NEAR(editor.player().position, glm::dvec3(0), 0.01);
    QCOMPARE(QWidget::mouseGrabber(), &editor.viewport());

    QVERIFY(finish(editor));
    QTRY_COMPARE(QWidget::mouseGrabber(), nullptr);
    QVERIFY(QTest::qWaitFor([&] {
      editor.click({5, 5});
      return !editor.playSession().showsEnding();
    }));
    QVERIFY(editor.player().position.x > 3);
  }

  void playFillsTheScreenAndTheLayoutComesBack() {
    EditorFixture editor(kBellYard);
    const QRect viewport(editor.viewport().mapTo(&editor.window(), QPoint()), editor.viewport().size());
    editor.press("F11");
    QVERIFY(!editor.window().isFullScreen());
    editor.press("F5");
    QVERIFY(editor.window().isFullScreen());
    QTRY_COMPARE(editor.viewport().size(), editor.window().size());
    editor.press("Esc");
    QVERIFY(!editor.window().isFullScreen());
    QVERIFY(editor.window().menuBar()->isVisible());
    QTRY_COMPARE(QRect(editor.viewport().mapTo(&editor.window(), QPoint()), editor.viewport().size()), viewport);
    QVERIFY(editor.child<QDockWidget>("problemsDock").isHidden());
  }
};

LIMEN_TEST(GameHudTest)

}  // namespace limen::test

#include "game_hud_test.moc"
