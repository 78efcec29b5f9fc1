// What the README and the manual promise, with their pictures.
#include <QDockWidget>
#include <QMenu>

#include "editor/checks/problems.h"
#include "editor/edits/templates/templates.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/docks/budget/worst_views_page.h"
#include "editor/ui/docks/map_panel.h"
#include "editor/ui/docks/unfolded_plan_panel.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/viewport/portal_preview.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/suite.h"

namespace limen::test {

class ManualTest : public QObject {
  Q_OBJECT

 private slots:
  void theHutOpensAndF5WalksIn() {
    EditorFixture editor;
    editor.window().resize(1440, 860);
    QVERIFY(editor.open(QString::fromStdString(sourcePath("samples/hut.yaml").string())));
    editor.lookFrom("garden", {0.3, 1.6, 4.9}, {0, 1.9, 0});
    editor.clickRow("portalsDock", "hut-door");
    editor.illustrate("window");

    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    editor.press("Esc");
    QVERIFY(!editor.playController().playSession());
    QVERIFY(!editor.document().file().isModified());
  }

  void theCourtOpensFromTheMenuWithItsModels() {
    EditorFixture editor;
    editor.window().resize(1440, 860);
    QMenu samples;
    editor.window().files().fillSamples(samples);
    for (QAction* sample : samples.actions()) {
      if (sample->text() == "Three gravities") sample->trigger();
    }
    editor.document().assets().finish();
    QVERIFY(editor.level().objects.find("star")->file.asset);
    QVERIFY(checkAssetsAlone(editor.level()).empty());
    editor.lookFrom("court", {20.5, 3, 14.5}, {13, 3.5, 4});
    auto* materials = editor.window().findChild<QDockWidget*>("materialsDock");
    materials->raise();
    editor.window().resizeDocks({materials}, {480}, Qt::Vertical);
    editor.document().select({{Kind::material, "coral-paving"}});
    editor.illustrate("art");
  }

  void theHallIsShownInFourViews() {
    EditorFixture editor(*readFile(sourcePath("samples/hut.yaml")));
    editor.window().resize(1440, 860);
    editor.press("Alt+8");
    editor.lookFrom("hall", {2.5, 2, -9}, {0, 2, 0});
    editor.clickRow("portalsDock", "hall-door");
    editor.illustrate("views");
    QCOMPARE(editor.window().views().preview().caption(), "Shows garden");
  }

  void aCrateRestsInTheHutsDoor() {
    EditorFixture editor(QString::fromStdString(*readFile(sourcePath("samples/hut.yaml")))
                             .replace("      lawn:",
                                      "      crate: {shape: box, position: [0, 0.4, 0.1], rotation: [0, 25, 0], "
                                      "size: [0.6, 0.6, 0.6], body: {}}\n      lawn:")
                             .toStdString());
    editor.window().resize(1440, 860);
    editor.lookFrom("garden", {0.5, 1.65, 2.2}, {0, 0.9, 0});
    editor.press("Shift+F5");
    editor.press("X");
    QTRY_VERIFY(editor.playController().playSession()->simulation().seconds() > 0.5);
    editor.illustrate("play");
    QCOMPARE(editor.playController().playSession()->simulation().placements(1).front().id, "crate");
    COMPARE_NEAR(editor.playController().playSession()->simulation().bodies().front().position.y, 0.3, 0.02);
  }

  void aHutWithMistakesListsThem() {
    Level level = findTemplate("bigger-inside")->make(1);
    level.portals.edit("hall-door", [](Portal& door) {
      door.position += glm::dvec3(0, 0.25, -0.04);
      door.size.x = 2;
    });
    level.objects.edit("hall-globe", [](Object& globe) { globe.material = "brass"; });
    level.spaces.put({{"attic"}});
    EditorFixture editor(writeLevel(level));
    editor.window().resize(1440, 860);
    editor.choose("inspect.problems");
    QTRY_COMPARE(editor.listIn("problemsDock").model()->rowCount(), 5);
    editor.clickRow("problemsDock", "portal 'hall-door' hovers 4 cm off 'hall-walls'");
    editor.illustrate("problems");
  }

  void theCourtIsMapped() {
    EditorFixture editor;
    editor.window().resize(1440, 860);
    QVERIFY(editor.open(QString::fromStdString(sourcePath("samples/relativity.yaml").string())));
    editor.choose("inspect.map");
    QTRY_COMPARE(editor.window().findChild<MapPanel*>()->map().cards.size(), editor.level().spaces.size());
    editor.illustrate("map");
  }

  void theShortLoopUnfoldsOverItself() {
    EditorFixture editor(writeLevel(shortLoopLevel(3)));
    editor.window().resize(1440, 860);
    editor.lookFrom("room-1", {2.2, 1.65, -0.9}, {-3, 1.4, 2});
    editor.choose("inspect.plan");
    QTRY_VERIFY(!editor.window().findChild<UnfoldedPlanPanel*>()->plan().overlaps.empty());
    editor.illustrate("plan");
  }

  void theStairsAreShownByDepthWithTheirLoopAndViews() {
    EditorFixture editor(writeLevel(findTemplate("endless-stairs")->make(1)));
    editor.window().resize(1440, 860);
    editor.lookFrom("stairwell", {0.5, 1.65, 3.5}, {0, 3.6, -4});
    for (const char* command : {"inspect.loops", "inspect.views", "view.depth"}) editor.choose(command);
    QTRY_COMPARE(editor.listIn("loopsDock").model()->index(0, 0).data(), "rises 2 m, runs on 8 m");
    editor.illustrate("loops");
    QVERIFY(pixelsOfColor(editor.picture(), QColor(96, 140, 214)) > 100);
  }

  void theHutsWorstViewIsShownByOverdraw() {
    EditorFixture editor(*readFile(sourcePath("samples/hut.yaml")));
    editor.window().resize(1440, 860);
    for (const char* command : {"view.overdraw", "inspect.worstView"}) editor.choose(command);
    QTRY_VERIFY_WITH_TIMEOUT(!editor.window().findChild<WorstViewsPage*>()->isSearching(), 60000);
    editor.illustrate("worst-view");
    QCOMPARE(editor.window().findChild<QTreeWidget*>("worstViews")->topLevelItemCount(), 2);
  }

  void theGalleryShowsItsRules() {
    EditorFixture editor;
    editor.window().resize(1440, 860);
    QVERIFY(editor.open(QString::fromStdString(sourcePath("samples/behind-you.yaml").string())));
    editor.document().assets().finish();
    editor.lookFrom("gallery", {1.7, 2.2, -11.5}, {0, 1.3, 0});
    editor.choose("rule.list");
    editor.clickRow("rulesDock", "to-autumn");
    editor.choose("rule.preview");
    editor.illustrate("rules");
    QCOMPARE(editor.document().geometry().linkOverrides().at("gallery-door"), "autumn-door");
  }

  void aWallSendsTheGunsWalkAstray() {
    const QString wall = "      barrier: {shape: box, position: [0, 11, -21], size: [7, 2, 0.2], material: amber}\n";
    EditorFixture editor(QString::fromStdString(*readFile(sourcePath("samples/gun-and-fling.yaml")))
                             .replace("      skylight:", wall + "      skylight:")
                             .toStdString());
    editor.window().resize(1440, 860);
    editor.choose("walk.test");
    QTRY_VERIFY(editor.listIn("walksDock").model()->index(0, 1).data().toString().contains("against 'barrier'"));
    editor.clickRow("walksDock", "solution");
    QTRY_VERIFY(editor.viewState().trailTick());
    editor.lookFrom("chamber", {5.5, 14, -21.5}, {0, 11.5, -14});
    editor.illustrate("walks");
  }

  void theFlingsProbeLandsOnTheMesa() {
    EditorFixture editor(*readFile(sourcePath("samples/fling.yaml")));
    editor.window().resize(1440, 860);
    editor.lookFrom("desert", {16, 20, 10}, {-2, 7, -14});
    editor.document().select({{Kind::probe, "dive"}});
    editor.illustrate("probe");
    const Trajectory& arc = editor.viewState().arcs().at("dive");
    QCOMPARE(arc.end, Trajectory::End::landed);
    COMPARE_NEAR(arc.endPose[3].y, 8.9, 0.1);
  }
};

LIMEN_TEST(ManualTest)

}  // namespace limen::test

#include "manual_test.moc"
