// Picking, camera navigation and redrawing, in the real viewport.
#include <QWheelEvent>

#include "editor/ui/viewport/mouse_look.h"
#include "tests/ui/viewport/idle_wait.h"

namespace limen::test {

class ViewportTest : public QObject {
  Q_OBJECT

 private slots:
  void aClickSelectsAndOutlinesThroughAPortal() {
    EditorFixture editor(kShedLevel);
    const QColor outline(255, 204, 38);
    QCOMPARE(pixelsOfColor(editor.grabFrame(), outline, 12), 0);
    editor.click(editor.pixelOf({2.5, 0.5, 0}, {"door"}));
    QVERIFY((editor.selection() == Selection{{Kind::object, "chest"}}));
    QVERIFY(pixelsOfColor(editor.grabFrame(), outline, 12) > 100);
  }

  void statisticsArePaintedInTheCornerWhileTheyAreOn() {
    EditorFixture editor(kShedLevel);
    const QImage plain = editor.grabFrame();
    editor.choose("view.statistics");
    const QImage timed = editor.grabFrame();
    const QRect upperHalf(0, 0, plain.width(), plain.height() / 2);
    QVERIFY(differingPixels(timed, plain) > 20000);
    QCOMPARE(timed.copy(upperHalf), plain.copy(upperHalf));
    editor.choose("view.statistics");
    QCOMPARE(editor.grabFrame(), plain);
  }

  void aPortalIsSelectedByItsOutline() {
    EditorFixture editor(kShedLevel);
    editor.click(editor.pixelOf({1, 1.5, 0}));
    QVERIFY((editor.selection() == Selection{{Kind::portal, "door"}}));
    editor.click(editor.pixelOf({1.3, 1.5, 0}), Qt::ControlModifier);
    QVERIFY((editor.selection() == Selection{{Kind::portal, "door"}, {Kind::object, "shed"}}));
  }

  void theCameraFliesThroughAPortal() {
    EditorFixture editor(kShedLevel);
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.camera().space() == "hall"; }));
    COMPARE_NEAR(editor.camera().forward(), glm::dvec3(-1, 0, 0), 1e-9);
  }

  void panningAndOrbitingKeepThePointUnderThePointer() {
    EditorFixture editor(kShedLevel);
    const glm::dvec3 anchor(1.25, 2, 0);
    const QPointF to = editor.pixelOf(anchor) + QPointF(40, 25);
    editor.drag(editor.pixelOf(anchor), to, {}, Qt::MiddleButton);
    QVERIFY(QLineF(editor.pixelOf(anchor), to).length() < 0.01);

    const glm::dvec3 eye = editor.camera().position();
    editor.drag(to, to - QPointF(50, 0), Qt::AltModifier, Qt::RightButton);
    QVERIFY(glm::distance(editor.camera().position(), eye) > 0.3);
    QVERIFY(QLineF(editor.pixelOf(anchor), to).length() < 0.01);
  }

  void theRightButtonLooksAndTheWheelDollies() {
    EditorFixture editor(kShedLevel);
    const glm::dvec3 eye = editor.camera().position();
    const QPointF middle = editor.viewport().rect().center();
    editor.drag(middle, middle + QPointF(80, 0), {}, Qt::RightButton);
    QCOMPARE(editor.camera().position(), eye);
    QVERIFY(editor.camera().forward().x > 0.2);
    QWheelEvent wheel(middle, middle, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&editor.viewport(), &wheel);
    COMPARE_NEAR(glm::normalize(editor.camera().position() - eye), editor.camera().forward(), 0.01);
  }

  void framingGoesToTheSelectionsSpace() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "chest");
    editor.press("F");
    QCOMPARE(editor.camera().space(), "hall");
    QVERIFY(QLineF(editor.pixelOf({2, 0.5, 0}), QRectF(editor.viewport().rect()).center()).length() < 1);
  }

  void itDrawsOnlyWhenSomethingChanges() {
    EditorFixture editor(kShedLevel);
    QVERIFY(becomesIdle(editor));
    const QSignalSpy frames(&editor.viewState(), &ViewState::frameDrawn);
    editor.mouseMove({20, 200});
    editor.mouseMove({25, 200});
    drainEvents();
    QCOMPARE(frames.count(), 0);
    editor.press("F7");
    QTRY_COMPARE(frames.count(), 1);
  }

  void movementKeysUsePhysicalPositionsAndReleaseOnFocusLoss() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {5, 2, 9}, {5, 2, 0});
    QKeyEvent frenchZ(QEvent::KeyPress, Qt::Key_Z, {}, 25, 0, 0, "z");
    QCoreApplication::sendEvent(&editor.viewport(), &frenchZ);
    QTRY_VERIFY(editor.camera().position().z < 8.9);
    editor.clickRow("levelDock", "lawn");
    const glm::dvec3 stopped = editor.camera().position();
    QVERIFY(becomesIdle(editor));
    QCOMPARE(editor.camera().position(), stopped);
  }

  void mouseLookTurnsAlikeWhetherOrNotThePointerCanBeMoved() {
    const auto turned = [](bool canBeMoved) {
      MouseLook mouseLook;
      QPointF pointer(500, 400);
      mouseLook.begin(pointer);
      double degrees = 0;
      for (int step = 0; step < 100; ++step) {
        pointer.rx() += 7;
        const MouseLook::Step result = mouseLook.update(pointer, {500, 400});
        degrees += result.degrees.x;
        if (result.recentre && canBeMoved) pointer = {500, 400};
      }
      return degrees;
    };
    QVERIFY(turned(true) < -90);
    COMPARE_NEAR(turned(false), turned(true), 1e-9);
  }
};

LIMEN_TEST(ViewportTest)

}  // namespace limen::test

#include "viewport_test.moc"
