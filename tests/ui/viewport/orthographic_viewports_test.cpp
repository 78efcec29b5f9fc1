// View layouts, the grid, the portal preview, the up direction and bookmarks, in the real window.
#include <QStatusBar>
#include <QWheelEvent>

#include "editor/tools/overlays/view_guides.h"
#include "editor/ui/viewport/portal_preview.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "tests/ui/viewport/idle_wait.h"

namespace limen::test {

class OrthographicViewportsTest : public QObject {
  Q_OBJECT

  using enum Projection;

  static VisibleViewports shown(EditorFixture& editor) {
    VisibleViewports layout;
    for (Viewport* viewport : editor.window().viewportLayout().viewports()) {
      if (viewport->isVisible()) layout.insert(viewport->camera().projection());
    }
    return layout;
  }

  static Viewport& use(EditorFixture& editor, Projection projection) {
    editor.useViewport(editor.window().viewportLayout().viewport(projection));
    return editor.viewport();
  }

  static void wheel(EditorFixture& editor, const QPointF& pixel, int notches) {
    QWheelEvent event(pixel, pixel, {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&editor.viewport(), &event);
  }

  static int pixelsOfGrid(EditorFixture& editor) {
    editor.choose("view.flat");  // lit mode also draws the grid on surfaces
    const QImage with = editor.grabFrame();
    editor.choose("view.grid");
    const QImage without = editor.grabFrame();
    editor.choose("view.grid");
    return differingPixels(with, without);
  }

 private slots:
  void keysChooseTheLayoutAndItIsRemembered() {
    {
      EditorFixture editor(kShedLevel);
      QVERIFY(shown(editor) == VisibleViewports{perspective});
      editor.press("Alt+3");
      QVERIFY(shown(editor) == VisibleViewports{front});
      QVERIFY(use(editor, front).hasFocus());
      editor.press("Alt+8");
      QCOMPARE(shown(editor).size(), 4U);
      editor.press("Alt+7");
    }
    EditorFixture editor(kShedLevel, true);
    QVERIFY((shown(editor) == VisibleViewports{perspective, side}));
    editor.choose("window.reset");
    QVERIFY(shown(editor) == VisibleViewports{perspective});
  }

  void playTakesThePerspectiveViewAndGivesTheLayoutBack() {
    EditorFixture editor(kShedLevel);
    editor.press({"Alt+2", "F5"});
    QVERIFY(shown(editor) == VisibleViewports{perspective});
    QVERIFY(editor.viewport().hasFocus());
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    editor.press("Esc");
    QVERIFY(shown(editor) == VisibleViewports{top});
    QVERIFY(use(editor, top).hasFocus());

    editor.press("Alt+5");
    const QSize size = editor.viewport().size();
    editor.press({"F5", "Esc"});
    QCOMPARE(editor.viewport().size(), size);
  }

  void everyViewShowsAndPicksInsideARoom() {
    EditorFixture editor(kShedLevel);
    editor.press({"Alt+8", "F7"});
    // Delete the portal, which would hide the chest in the side viewport.
    editor.clickRow("portalsDock", "way-out");
    editor.press("Del");
    editor.lookFrom("hall", {2, 6, 12}, {2, 0.5, 0});
    for (const Projection projection : {perspective, top, front, side}) {
      QCOMPARE(use(editor, projection).camera().space(), "hall");
      editor.document().select({});
      QVERIFY(pixelsOfColor(editor.grabFrame(), Qt::red) > 50);
      editor.click(editor.pixelOf({2, 0.5, 0}));
      QVERIFY((editor.selection() == Selection{{Kind::object, "chest"}}));
      editor.document().select({});
      editor.choose("view.cutAway");
      QCOMPARE(pixelsOfColor(editor.grabFrame(), Qt::red), 0);
      editor.choose("view.cutAway");
    }
  }

  void theGridFollowsTheSnapStepAndTheZoom() {
    EditorFixture editor(kShedLevel);
    editor.press("Alt+2");
    Viewport& view = use(editor, top);
    const glm::dvec3 anchor(2, 0, 3);
    const QPointF pixel = editor.pixelOf(anchor);
    wheel(editor, pixel, 8);
    QVERIFY(QLineF(editor.pixelOf(anchor), pixel).length() < 0.01);
    QCOMPARE(gridStepOf(view.toolContext()), editor.toolState().snapping().grid);
    const int fine = pixelsOfGrid(editor);
    Snapping snapping = editor.toolState().snapping();
    snapping.grid = 1;
    editor.toolState().setSnapping(snapping);
    const int coarse = pixelsOfGrid(editor);
    QVERIFY(coarse > 1000 && fine > 3 * coarse);

    wheel(editor, pixel, -20);
    const double spacing = gridStepOf(view.toolContext()) / view.toolContext().camera.pixelSizeAt({});
    QVERIFY(gridStepOf(view.toolContext()) > 1 && spacing >= 10 && spacing < 20);
  }

  void theGroundGridShowsOnlyWhereThereIsNoFloor() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {8, 3, 8}, {8, 0, 7.5});
    QCOMPARE(pixelsOfGrid(editor), 0);
    editor.lookFrom("yard", {25, 3, 8}, {25, 0, 7.5});
    QVERIFY(pixelsOfGrid(editor) > 1000);
  }

  void portalViewsCanBeSwitchedOff() {
    EditorFixture editor(kShedLevel);
    editor.press("F7");
    QVERIFY(pixelsOfColor(editor.grabFrame(), Qt::red) > 100);
    editor.press("F10");
    QCOMPARE(pixelsOfColor(editor.grabFrame(), Qt::red), 0);
    QVERIFY(pixelsOfColor(editor.grabFrame(), QColor(0xff8c1a)) > 5000);
  }

  void thePreviewShowsTheViewThroughTheSelectedPortal() {
    EditorFixture editor(kShedLevel);
    editor.press("F7");
    PortalPreview& preview = editor.window().viewportLayout().preview();
    QVERIFY(!preview.isVisible());
    editor.clickRow("portalsDock", "door");
    QVERIFY(preview.isVisible());
    QVERIFY(pixelsOfColor(preview.grabFramebuffer(), Qt::red) > 100);
    editor.clickRow("portalsDock", "way-out");
    QCOMPARE(preview.caption(), "Shows yard");
    QCOMPARE(pixelsOfColor(preview.grabFramebuffer(), Qt::red), 0);
    editor.choose("portal.unlink");
    QVERIFY(!preview.isVisible());
    editor.press("Ctrl+Z");
    QVERIFY(preview.isVisible());
    editor.press("F4");
    QVERIFY(!preview.isVisible());
  }

  void thePreviewIsDrawnOnlyWhenItIsShownAndChanges() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("portalsDock", "door");
    PortalPreview& preview = editor.window().viewportLayout().preview();
    preview.grabFramebuffer();  // compiles its shaders
    QVERIFY(becomesIdle(editor));
    const QSignalSpy drawn(&preview, &PortalPreview::frameDrawn);
    const QSignalSpy frames(&editor.viewState(), &ViewState::frameDrawn);
    editor.lookFrom("yard", {1, 2, 6}, {0, 1, 0});
    QTRY_VERIFY(!frames.empty());
    QCOMPARE(drawn.count(), 0);
    editor.fillField("propertiesDock", "position", "0.25");
    QTRY_VERIFY(!drawn.empty());
    editor.press("F4");
    const qsizetype before = drawn.count();
    editor.press("Ctrl+Z");
    QVERIFY(becomesIdle(editor));
    QCOMPARE(drawn.count(), before);
  }

  void upComesFromASurfaceAnAxisOrGravity() {
    EditorFixture editor(kShedLevel);
    const glm::dvec3 forward = editor.camera().forward();
    // The chest's +X side, which through the door seems to face +Z.
    editor.mouseMove(editor.pixelOf({2.5, 0.5, 0}, {"door"}));
    editor.press("Y");
    QCOMPARE(editor.camera().up(), glm::dvec3(0, 0, 1));
    COMPARE_NEAR(editor.camera().forward(), forward, 1e-9);
    QCOMPARE(editor.viewport().toolContext().basis[1], editor.camera().up());

    editor.press("Alt+5");
    editor.choose("up.minusX");
    QTRY_VERIFY(!editor.camera().isRolling());
    COMPARE_NEAR(editor.camera().orientation()[1], glm::dvec3(-1, 0, 0), 1e-9);
    COMPARE_NEAR(editor.window().viewportLayout().viewport(top).camera().forward(), glm::dvec3(1, 0, 0), 1e-9);
    editor.press("Shift+Y");
    QCOMPARE(editor.camera().up(), glm::dvec3(0, 1, 0));
  }

  void aBookmarkBringsTheCameraBackAfterSavingAndOpening() {
    EditorFixture editor(kShedLevel);
    editor.press("Ctrl+B");
    editor.lookFrom("hall", {1, 2, 3}, {-2, 1, 0});
    editor.choose("up.plusX");
    QTRY_VERIFY(!editor.camera().isRolling());
    const glm::dmat3 orientation = editor.camera().orientation();
    editor.press("Ctrl+B");
    QVERIFY(editor.window().statusBar()->currentMessage().contains("Ctrl+2"));
    editor.press("Ctrl+S");
    QVERIFY(editor.open(editor.pathOf("level.yaml")));
    editor.press("Ctrl+2");
    QCOMPARE(editor.camera().space(), "hall");
    COMPARE_NEAR(editor.camera().position(), glm::dvec3(1, 2, 3), 1e-9);
    for (int axis = 0; axis < 3; ++axis) COMPARE_NEAR(editor.camera().orientation()[axis], orientation[axis], 1e-3);
    editor.press("Ctrl+1");
    QCOMPARE(editor.camera().space(), "yard");
    QCOMPARE(editor.camera().up(), glm::dvec3(0, 1, 0));
  }

  void bookmarksAreRenamedMovedDeletedAndUndone() {
    EditorFixture editor(kShedLevel);
    const auto& bookmarks = editor.level().bookmarks;
    editor.press({"Ctrl+B", "Ctrl+B"});
    editor.clickRow("levelDock", "shed");
    editor.press("Ctrl+Shift+B");
    const auto rename = [&](const QString& from, const QString& to) {
      editor.clickRow("bookmarksDock", from);
      editor.press("F2");
      editor.enter(to);
    };
    rename("yard-view", "gate");
    QTRY_VERIFY(bookmarks.contains("gate"));
    rename("yard-view-2", "gate");
    QTRY_VERIFY(editor.window().statusBar()->currentMessage().contains("already in use"));
    editor.clickRow("bookmarksDock", "yard-view-2");
    editor.press("Del");
    QCOMPARE(bookmarks.size(), 1U);
    QVERIFY(editor.level().objects.contains("shed"));
    editor.lookFrom("hall", {1, 2, 3}, {0, 0, 0});
    editor.clickRow("bookmarksDock", "gate");
    editor.choose("bookmark.move");
    QCOMPARE(bookmarks.find("gate")->space, "hall");
    for (int step = 0; step < 5; ++step) editor.press("Ctrl+Z");
    QCOMPARE(editor.text(), kShedLevel);
  }

  void invalidBookmarksLeaveTheCameraValid() {
    EditorFixture editor(kShedLevel + std::string("bookmarks:\n  lost: {space: attic}\n"
                                                  "  flat: {space: hall, up: [0, 0, 0]}\n  first: {}\n"));
    editor.press("Ctrl+1");
    QCOMPARE(editor.camera().space(), "yard");
    QVERIFY(editor.window().statusBar()->currentMessage().contains("attic"));
    editor.press("Ctrl+2");
    QCOMPARE(editor.camera().space(), "hall");
    QCOMPARE(editor.camera().up(), glm::dvec3(0, 1, 0));
    editor.press("Ctrl+3");
    QVERIFY(editor.level().spaces.contains(editor.camera().space()));
  }
};

LIMEN_TEST(OrthographicViewportsTest)

}  // namespace limen::test

#include "orthographic_viewports_test.moc"
