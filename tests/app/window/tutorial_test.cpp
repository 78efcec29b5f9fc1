// Follows docs/tutorial.md. Under `./dev docs` it takes that page's screenshots.
#include "editor/checks/problems.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/warp.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class TutorialTest : public QObject {
  Q_OBJECT

 private slots:
  void theTutorialEndsInALevelThatPlays() {
    EditorFixture editor(writeLevel(roomLevel()));
    const auto at = [&](double x, double y, double z) { return editor.pixelOf({x, y, z}); };
    const auto inside = [&](double x, double y, double z) { return editor.pixelOf({x, y, z}, {"main-portal"}); };
    const auto dragAndCapture = [&](const QPointF& from, const QPointF& to, const QString& name,
                                    Qt::KeyboardModifiers modifiers = {}) {
      editor.mouseDown(from, modifiers);
      editor.mouseMove(to, modifiers);
      editor.saveScreenshot("tutorial-" + name);
      editor.mouseUp(to, modifiers);
    };
    editor.window().resize(1280, 760);
    QCoreApplication::processEvents();

    editor.lookFrom("main", {3, 3.8, 6.5}, {0, 1, -1});
    editor.press("2");
    dragAndCapture(at(-1.5, 0, -3), at(1.5, 0, 0), "hut");
    QCOMPARE(editor.object("main-box").size(), glm::dvec3(3));

    editor.press("P");
    editor.drag(at(-1, 2.5, 0), at(1, 0.1, 0));
    editor.press("N");
    editor.choose("outline.arch");
    editor.choose("portal.frame");
    editor.lookFrom("main", {0.4, 1.8, 3.4}, {0, 1.3, 0});
    editor.press("V");
    editor.saveScreenshot("tutorial-door");

    editor.lookFrom("main", {0, 1.8, 1.6}, {0, 1.2, -2});
    editor.press("5");
    dragAndCapture(inside(-2.25, 0, 1.5), inside(-1.25, 0, 0.5), "column");
    editor.press("V");
    editor.drag(inside(-1.75, 0.25, 1.5), inside(-1.75, 0.25, -0.5), Qt::ControlModifier);
    editor.press({"Ctrl+R", "Ctrl+R"});
    COMPARE_NEAR(editor.object("porch-cylinder-4").position.z, -5, 0.3);
    editor.press("U");
    dragAndCapture(inside(3.5, 1, -7), inside(3.5, 1, -11), "pull");
    QCOMPARE(editor.object("porch-room").size().z, 18.0);

    editor.press("P");
    editor.click(inside(0, 1.2, -11));
    editor.lookFrom("main", {4, 1.6, -1}, {3.5, 1, -8});
    editor.drag(at(3.5, 0.1, -8), at(4.25, 1.25, -8), Qt::ControlModifier);
    const Portal small = editor.portal("main-portal-2");
    QCOMPARE(warpScale(*exitOf(editor.level(), small), small), 0.5);
    editor.press("V");
    editor.lookFrom("main", {4.6, 1.3, -4.6}, {3.8, 0.8, -8});
    editor.saveScreenshot("tutorial-shrink");

    const std::vector<Problem> problems = checkLevel(editor.level());
    QCOMPARE(problems.size(), 1U);
    QCOMPARE(problems[0].code, "endless-scaling");
    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().scale == 0.5; }));
    QCOMPARE(editor.player().space, "main");
  }
};

LIMEN_TEST(TutorialTest)

}  // namespace limen::test

#include "tutorial_test.moc"
