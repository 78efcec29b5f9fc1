// Play mode and probes, in the real window.
#include "editor/ui/viewport/play_status.h"
#include "tests/ui/viewport/idle_wait.h"

namespace limen::test {
namespace {

const QColor kTrajectoryColor = QColor::fromRgbF(colors::kTrajectory.r, colors::kTrajectory.g, colors::kTrajectory.b);

std::string shedWithCrate() {
  const QString crate = "      crate: {shape: box, position: [0, 0.9, 2.5], size: [0.5, 1.8, 0.5], body: {}}\n";
  return replaced(kShedLevel, "      shed:", crate + "      shed:");
}

}  // namespace

class PlayModeTest : public QObject {
  Q_OBJECT

 private slots:
  void pauseStopsTimeAndAStepPlaysOneTick() {
    EditorFixture editor(kShedLevel);
    editor.press({"F5", "P"});
    const double paused = editor.playSession().simulation().seconds();
    QVERIFY(becomesIdle(editor));
    editor.playSession().advance(1);
    QCOMPARE(editor.playSession().simulation().seconds(), paused);
    QVERIFY(playStatusText(editor.playSession()).contains("Paused"));
    QTest::keyPress(&editor.viewport(), Qt::Key_W);
    editor.press(".");
    QTest::keyRelease(&editor.viewport(), Qt::Key_W);
    COMPARE_NEAR(editor.playSession().simulation().seconds(), paused + kTick, 1e-9);
    QVERIFY(editor.player().velocity.z < 0);
    editor.choose("play.pause");
    QTRY_VERIFY(editor.playSession().simulation().seconds() > paused + 0.1);
  }

  void itPausesAndStepsWhileRunningOrCrouching() {
    EditorFixture editor(kShedLevel);
    editor.press({"F5", "Shift+P"});
    QVERIFY(editor.playSession().isPaused());
    const double paused = editor.playSession().simulation().seconds();
    editor.press("Ctrl+.");
    COMPARE_NEAR(editor.playSession().simulation().seconds(), paused + kTick, 1e-9);
    editor.press({"Esc", "Ctrl+A", "Ctrl+X"});
    QVERIFY(editor.document().file().isModified());
  }

  void freeFlightKeepsCarriedGravity() {
    const std::string carrying = replaced(kShedLevel, "link: way-out", "link: way-out, carry_gravity: true");
    EditorFixture editor(replaced(carrying, "  hall:\n", "  hall:\n    gravity: [0, 9, 0]\n"));
    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    editor.press({"V", "V"});
    editor.playSession().advance(2);
    COMPARE_NEAR(editor.player().position.y, 0, 0.01);
  }

  void slowMotionPlaysAFifthOfTheTime() {
    EditorFixture editor(kShedLevel);
    editor.press({"F5", "T"});
    const double before = editor.playSession().simulation().seconds();
    editor.playSession().advance(1);
    COMPARE_NEAR(editor.playSession().simulation().seconds() - before, 0.2, 1.01 * kTick);
  }

  void theHudFollowsThePlayerAndRestartResetsIt() {
    EditorFixture editor(kShedLevel);
    editor.press("F5");
    QCOMPARE(playStatusText(editor.playSession()), "yard · 0.0 m/s · scale ×1");
    QTest::keyPress(&editor.viewport(), Qt::Key_Shift);
    QVERIFY(editor.holdUntil(Qt::Key_W,
                             [&] { return playStatusText(editor.playSession()) == "hall · 7.0 m/s · scale ×1"; }));
    QTest::keyRelease(&editor.viewport(), Qt::Key_Shift);
    editor.press("R");
    COMPARE_NEAR(editor.player().position, glm::dvec3(0, 0, 4), 1e-3);
    QVERIFY(editor.holdUntil(Qt::Key_C, [&] { return editor.player().height < 1.11; }));
    QVERIFY(editor.holdUntil(Qt::Key_Left, [&] { return editor.player().forward.x < -0.2; }));
  }

  void aCrateIsPickedUpWithAKeyAndThrownWithAClick() {
    EditorFixture editor(shedWithCrate());
    editor.press({"F5", "E"});
    QCOMPARE(editor.player().heldBody, "crate");
    QVERIFY(playStatusText(editor.playSession()).contains("Holding crate"));
    editor.click(editor.viewport().rect().center());
    QTRY_COMPARE(editor.playSession().simulation().bodies()[0].space, "hall");
    editor.press("E");
    QCOMPARE(editor.player().heldBody, "");
  }

  void freeFlightMovesThePlayerUnlessPlayIsPaused() {
    EditorFixture editor(kShedLevel);
    editor.press("F5");
    const auto flyToTheHall = [&] {
      editor.press("V");
      return editor.holdUntil(Qt::Key_W, [&] { return editor.playSession().flyCamera()->space() == "hall"; });
    };
    editor.press("P");
    QVERIFY(flyToTheHall());
    editor.press("V");
    QCOMPARE(editor.player().space, "yard");
    editor.press("P");
    QVERIFY(flyToTheHall());
    QCOMPARE(editor.player().space, "yard");
    editor.press("V");
    QCOMPARE(editor.player().space, "hall");
  }

  void aKeyShowsTheColliders() {
    EditorFixture editor(shedWithCrate());
    editor.press({"F5", "P"});
    const QColor staticColor = QColor::fromRgbF(0.1F, 0.35F, 1);
    QCOMPARE(pixelsOfColor(editor.grabFrame(), staticColor, 20), 0);
    editor.press("X");
    QVERIFY(pixelsOfColor(editor.grabFrame(), staticColor, 20) > 100);
  }

  void tabFreesThePointerAndTheMouseThenTurnsNothing() {
    EditorFixture editor(kShedLevel);
    editor.press({"F5", "Tab"});
    QVERIFY(editor.viewport().hasFocus());
    QVERIFY(editor.hint().startsWith("Click in the view"));
    const glm::dvec3 forward = editor.player().forward;
    editor.mouseMove({10, 10});
    editor.mouseMove({90, 10});
    QCOMPARE(editor.player().forward, forward);
  }

  void aProbesTrajectoryRunsThroughAPortalAndFollowsADrag() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 1.6, 8}, {0, 1.6, 0});
    QCOMPARE(pixelsOfColor(editor.grabFrame(), kTrajectoryColor, 20), 0);
    editor.choose("add.probe");
    const Id probe = editor.selection().at(0).key;
    QCOMPARE(editor.viewState().trajectories().at(probe).legs.back().space, "hall");
    QVERIFY(pixelsOfColor(editor.grabFrame(), kTrajectoryColor, 20) > 50);

    editor.lookFrom("yard", {0, 5, 8}, {0, 1, 0});
    editor.document().select({{Kind::object, "shed"}});
    editor.mouseDown(editor.pixelOf({1.3, 3, -1.8}));
    editor.mouseMove(editor.pixelOf({3, 3, -1.8}));
    editor.mouseMove(editor.pixelOf({5.3, 3, -1.8}));
    QCOMPARE(editor.viewState().trajectories().at(probe).legs.back().space, "yard");
    editor.press("Esc");
    editor.mouseUp({});
    QCOMPARE(editor.viewState().trajectories().at(probe).legs.back().space, "hall");

    editor.document().select({});
    editor.click(editor.pixelOf(editor.level().probes.find(probe)->position));
    QCOMPARE(editor.selection(), (Selection{{Kind::probe, probe}}));
    editor.press("Ctrl+D");
    QCOMPARE(editor.viewState().trajectories().size(), 2);
    editor.press({"Ctrl+Z", "Ctrl+Z"});
    QVERIFY(editor.viewState().trajectories().empty());
  }
};

LIMEN_TEST(PlayModeTest)

}  // namespace limen::test

#include "play_mode_test.moc"
