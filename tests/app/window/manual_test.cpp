// Checks what the README and the manual promise. Under `./dev docs` it takes their screenshots.
#include <QDockWidget>
#include <QMenu>
#include <QSlider>

#include "editor/checks/problems.h"
#include "editor/edits/templates/templates.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/docks/budget/worst_views_page.h"
#include "editor/ui/docks/map_panel.h"
#include "editor/ui/docks/unfolded_plan_panel.h"
#include "editor/ui/viewport/portal_preview.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

/// An editor with the window size of the manual's screenshots.
struct ManualEditor : EditorFixture {
  explicit ManualEditor(const std::string& levelText = {}) : EditorFixture(levelText) { window().resize(1440, 860); }
};

class ManualTest : public QObject {
  Q_OBJECT

 private slots:
  void theHutOpensAndF5WalksIn() {
    ManualEditor editor;
    QVERIFY(editor.open(QString::fromStdString(sourcePath("samples/hut.yaml").string())));
    editor.lookFrom("garden", {0.3, 1.6, 4.9}, {0, 1.9, 0});
    editor.clickRow("portalsDock", "hut-door");
    editor.saveScreenshot("window");

    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    editor.press("Esc");
    QVERIFY(!editor.playController().playSession());
    QVERIFY(!editor.document().file().isModified());
  }

  void theCourtOpensFromTheMenuWithItsModels() {
    ManualEditor editor;
    QMenu samples;
    editor.window().files().fillSamples(samples);
    for (QAction* sample : samples.actions()) {
      if (sample->text() == "Three gravities") sample->trigger();
    }
    editor.document().assets().waitForLoads();
    QVERIFY(editor.object("star").file().asset);
    QVERIFY(checkAssetsOnly(editor.level()).empty());
    editor.lookFrom("court", {20.5, 3, 14.5}, {13, 3.5, 4});
    auto* materials = editor.window().findChild<QDockWidget*>("materialsDock");
    materials->raise();
    editor.window().resizeDocks({materials}, {480}, Qt::Vertical);
    editor.document().select({{Kind::material, "coral-paving"}});
    editor.saveScreenshot("art");
  }

  void theHallIsShownInFourViews() {
    ManualEditor editor(sourceText("samples/hut.yaml"));
    editor.press("Alt+8");
    editor.lookFrom("hall", {2.5, 2, -9}, {0, 2, 0});
    editor.clickRow("portalsDock", "hall-door");
    editor.saveScreenshot("views");
    QCOMPARE(editor.window().viewportLayout().preview().caption(), "Shows garden");
  }

  void aCrateRestsInTheHutsDoor() {
    const QString crate =
        "      crate: {shape: box, position: [0, 0.4, 0.1], rotation: [0, 25, 0], size: [0.6, 0.6, 0.6], body: {}}\n";
    ManualEditor editor(replaced(sourceText("samples/hut.yaml"), "      lawn:", crate + "      lawn:"));
    editor.lookFrom("garden", {0.5, 1.65, 2.2}, {0, 0.9, 0});
    editor.press({"Shift+F5", "X"});
    QTRY_VERIFY(editor.playSession().simulation().seconds() > 0.5);
    editor.saveScreenshot("play");
    QCOMPARE(editor.playSession().simulation().placements(1).front().id, "crate");
    COMPARE_NEAR(editor.playSession().simulation().bodies().front().position.y, 0.3, 0.02);
  }

  void aHutWithMistakesListsItsProblems() {
    Level level = findTemplate("bigger-inside")->make(1);
    level.portals.edit("hall-door", [](Portal& door) {
      door.position += glm::dvec3(0, 0.25, -0.04);
      door.size.x = 2;
    });
    level.objects.edit("hall-globe", [](Object& globe) { globe.edit().material = "brass"; });
    level.spaces.put({{"attic"}});
    ManualEditor editor(writeLevel(level));
    editor.choose("inspect.problems");
    QTRY_COMPARE(editor.listIn("problemsDock").model()->rowCount(), 5);
    editor.clickRow("problemsDock", "portal 'hall-door' hovers 4 cm off 'hall-walls'");
    editor.saveScreenshot("problems");
  }

  void theCourtIsMapped() {
    ManualEditor editor;
    QVERIFY(editor.open(QString::fromStdString(sourcePath("samples/relativity.yaml").string())));
    editor.choose("inspect.map");
    QTRY_COMPARE(editor.child<MapPanel>().graph().nodes.size(), editor.level().spaces.size());
    editor.saveScreenshot("map");
  }

  void theShortLoopUnfoldsOverItself() {
    ManualEditor editor(writeLevel(shortLoopLevel(3)));
    editor.lookFrom("room-1", {2.2, 1.65, -0.9}, {-3, 1.4, 2});
    editor.choose("inspect.plan");
    QTRY_VERIFY(!editor.child<UnfoldedPlanPanel>().plan().overlaps.empty());
    editor.saveScreenshot("plan");
  }

  void theStairsAreShownByDepthWithTheirLoopAndViews() {
    ManualEditor editor(writeLevel(findTemplate("endless-stairs")->make(1)));
    editor.lookFrom("stairwell", {0.5, 1.65, 3.5}, {0, 3.6, -4});
    for (const char* command : {"inspect.loops", "inspect.views", "view.depth"}) editor.choose(command);
    QTRY_COMPARE(editor.listIn("loopsDock").model()->index(0, 0).data(), "rises 2 m, runs on 8 m");
    editor.saveScreenshot("loops");
    QVERIFY(pixelsOfColor(editor.grabFrame(), QColor(96, 140, 214)) > 100);
  }

  void theHutsWorstViewIsShownByOverdraw() {
    ManualEditor editor(sourceText("samples/hut.yaml"));
    for (const char* command : {"view.overdraw", "inspect.worstView"}) editor.choose(command);
    QTRY_VERIFY_WITH_TIMEOUT(!editor.child<WorstViewsPage>().isSearching(), 60000);
    editor.saveScreenshot("worst-view");
    QCOMPARE(editor.child<QTreeWidget>("worstViews").topLevelItemCount(), 2);
  }

  void theGalleryShowsItsRules() {
    ManualEditor editor;
    QVERIFY(editor.open(QString::fromStdString(sourcePath("samples/behind-you.yaml").string())));
    editor.document().assets().waitForLoads();
    editor.lookFrom("gallery", {1.7, 2.2, -11.5}, {0, 1.3, 0});
    editor.choose("rule.list");
    editor.clickRow("rulesDock", "to-autumn");
    editor.choose("rule.preview");
    editor.saveScreenshot("rules");
    QCOMPARE(editor.document().geometry().linkOverrides().at("gallery-door"), "autumn-door");
  }

  void theCranesGateShowsItsGhostAndPreview() {
    ManualEditor editor(sourceText("samples/crane.yaml"));
    editor.lookFrom("yard", {4.2, 3.2, -16}, {1.5, 1.2, -11});
    editor.document().select({{Kind::object, "left-leaf"}});
    editor.document().assets().waitForLoads();
    editor.waitUntilIdle();
    auto& slider = editor.child<QSlider>("motionPreview");
    slider.setValue(slider.maximum() * 2 / 5);
    editor.saveScreenshot("movers");
    QVERIFY(slider.isVisible() && slider.value() > 0);
  }

  void aWallMakesTheGunSamplesWalkFail() {
    const QString wall = "      barrier: {shape: box, position: [0, 11, -21], size: [7, 2, 0.2], material: amber}\n";
    ManualEditor editor(
        replaced(sourceText("samples/gun-and-fling.yaml"), "      skylight:", wall + "      skylight:"));
    editor.choose("walk.test");
    QTRY_VERIFY(editor.listIn("walksDock").model()->index(0, 1).data().toString().contains("against 'barrier'"));
    editor.clickRow("walksDock", "solution");
    QTRY_VERIFY(editor.viewState().trailTick());
    editor.lookFrom("chamber", {5.5, 14, -21.5}, {0, 11.5, -14});
    editor.saveScreenshot("walks");
  }

  void theFlingsProbeLandsOnTheMesa() {
    ManualEditor editor(sourceText("samples/fling.yaml"));
    editor.lookFrom("desert", {16, 20, 10}, {-2, 7, -14});
    editor.document().select({{Kind::probe, "dive"}});
    editor.saveScreenshot("probe");
    const Trajectory& arc = editor.viewState().trajectories().at("dive");
    QCOMPARE(arc.end, Trajectory::End::landed);
    COMPARE_NEAR(arc.endPose[3].y, 8.9, 0.1);
  }
};

LIMEN_TEST(ManualTest)

}  // namespace limen::test

#include "manual_test.moc"
