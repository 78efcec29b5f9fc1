// The Problems, Loops, Map, Unfolded Plan and Budget docks, in the real window.
#include <QCheckBox>
#include <QDockWidget>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include "editor/document/background_checker.h"
#include "editor/edits/templates/templates.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/docks/budget/view_tree_page.h"
#include "editor/ui/docks/budget/worst_views_page.h"
#include "editor/ui/docks/map_panel.h"
#include "editor/ui/docks/unfolded_plan_panel.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/large_levels.h"

namespace limen::test {

class AnalysisDocksTest : public QObject {
  Q_OBJECT

  static QString problemCount(EditorFixture& editor) { return editor.child<QToolButton>("problemCount").text(); }
  static void clickButton(EditorFixture& editor, const QString& button) {
    QTest::mouseClick(&editor.child<QPushButton>(button), Qt::LeftButton);
  }
  static std::string levelWithHoveringExit() { return replaced(kShedLevel, "[6, 1.25, 0]", "[5.98, 1.25, 0]"); }

  static void dragOn(PanZoomView& view, const glm::dvec2& from, const glm::dvec2& to, bool releases = true) {
    const QPoint end = view.pixelOf(to).toPoint();
    QTest::mousePress(&view, Qt::LeftButton, {}, view.pixelOf(from).toPoint());
    QTest::mouseMove(&view, end);
    if (releases) QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
  }

  template <class Panel>
  static Panel& openDock(EditorFixture& editor, const QString& command) {
    editor.choose(command);
    QCoreApplication::processEvents();
    Panel& panel = editor.child<Panel>();
    if (!QTest::qWaitFor([&] { return panel.isUpToDate(); }, 30000)) qFatal("the dock was not refreshed");
    return panel;
  }

 private slots:
  void selectingAProblemRevealsItAndItsFixIsOneUndoStep() {
    EditorFixture editor(levelWithHoveringExit());
    QTRY_COMPARE(problemCount(editor), "1 problem");
    QTest::mouseClick(&editor.child<QToolButton>("problemCount"), Qt::LeftButton);
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    QCOMPARE(editor.camera().space(), "hall");
    QVERIFY(editor.selection() == (Selection{{Kind::portal, "way-out"}}));

    QCOMPARE(editor.child<QPushButton>("fixProblem").text(), "Lay Flush");
    clickButton(editor, "fixProblem");
    QCOMPARE(editor.portal("way-out").position.x, 6);
    QTRY_COMPARE(problemCount(editor), "No problems");
    editor.press("Ctrl+Z");
    QTRY_COMPARE(problemCount(editor), "1 problem");
    QVERIFY(!editor.document().file().isModified());
  }

  void aFixKeepsAnEditThatCameAfterTheCheck() {
    EditorFixture editor(levelWithHoveringExit());
    QTRY_COMPARE(problemCount(editor), "1 problem");
    const auto& checker = *editor.document().findChild<BackgroundChecker*>();
    editor.choose("inspect.problems");
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    editor.fillField("propertiesDock", "position", "1", 2);
    QVERIFY(!checker.isUpToDate());
    clickButton(editor, "fixProblem");
    QCOMPARE(editor.portal("way-out").position, glm::dvec3(6, 1.25, 1));
  }

  void anIntendedProblemIsSavedAndCanBeUnmarked() {
    EditorFixture editor(levelWithHoveringExit());
    editor.choose("inspect.problems");
    QTRY_COMPARE(problemCount(editor), "1 problem");
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    clickButton(editor, "intendProblem");
    QTRY_COMPARE(problemCount(editor), "No problems");
    QVERIFY(editor.text().find("intended_problems: portal-hovers") != std::string::npos);
    QCOMPARE(editor.listIn("problemsDock").model()->rowCount(), 0);

    editor.child<QCheckBox>("showIntended").click();
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    clickButton(editor, "intendProblem");
    QTRY_COMPARE(problemCount(editor), "1 problem");
  }

  void aDragPreviewIsCheckedInTheBackground() {
    EditorFixture editor(kShedLevel);
    QTRY_COMPARE(problemCount(editor), "No problems");
    const auto& checker = *editor.document().findChild<BackgroundChecker*>();
    Draft draft = editor.document().draft();
    draft.level.objects.edit("chest", [](Object& chest) {
      chest.position = {5.3, 2, 0};
      chest.edit().size = {1, 4, 4};
    });
    QVERIFY(editor.document().preview().show(draft));
    QVERIFY(!checker.isUpToDate() && checker.problems().empty());
    QTRY_COMPARE(problemCount(editor), "1 problem");
    editor.document().preview().cancel();
    QTRY_COMPARE(problemCount(editor), "No problems");
  }

  void aLoopsRowSelectsItsPortals() {
    EditorFixture editor(writeLevel(shortLoopLevel(3)));
    editor.choose("inspect.loops");
    QTRY_COMPARE(editor.listIn("loopsDock").model()->rowCount(), 1);
    editor.clickRow("loopsDock", "turns 90° left");
    QCOMPARE(ofKind(editor.selection(), Kind::portal).size(), 3U);
  }

  void theMapLinksPortalsByDragAndMovesTheCameraByDoubleClick() {
    EditorFixture editor(QString(kShedLevel).remove(", link: door").remove(", link: way-out").toStdString());
    auto& map = openDock<MapPanel>(editor, "inspect.map");
    dragOn(map, map.graph().ports.at("door").position, map.graph().ports.at("way-out").position);
    QCOMPARE(editor.portal("way-out").link, "door");
    QTRY_COMPARE(map.graph().edges.size(), 1U);

    QTest::mouseDClick(map.window()->windowHandle(), Qt::LeftButton, {},
                       map.mapTo(map.window(), map.pixelOf(map.graph().nodes.at(1).position + 0.5).toPoint()));
    QCOMPARE(editor.camera().space(), "hall");
    editor.press("Ctrl+Z");
    QTRY_VERIFY(map.graph().edges.empty());
  }

  void theMapShowsThePlayersSpace() {
    EditorFixture editor(kShedLevel);
    auto& map = openDock<MapPanel>(editor, "inspect.map");
    const auto isHighlighted = [&](std::size_t card) {
      const SpaceGraphLayout::Node& box = map.graph().nodes.at(card);
      const QColor color =
          map.grab().toImage().pixelColor(map.pixelOf(box.position + glm::dvec2(box.size.x - 1.2, 0.5)).toPoint());
      return color.green() > color.blue() + 40;
    };
    QVERIFY(!isHighlighted(0));
    editor.press("F5");
    QTRY_VERIFY(isHighlighted(0) && !isHighlighted(1));
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    QTRY_VERIFY(!isHighlighted(0) && isHighlighted(1));
  }

  void thePlanMovesAnObjectBeyondAPortalInUnfoldedCoordinates() {
    EditorFixture editor(kShedLevel);
    auto& plan = openDock<UnfoldedPlanPanel>(editor, "inspect.plan");
    // The chest lies 4 m behind the door. Further in is the hall's −X, and right is its −Z.
    dragOn(plan, {0, -4}, {1, -6});
    QVERIFY(editor.selection() == (Selection{{Kind::object, "chest"}}));
    QCOMPARE(editor.object("chest").position, glm::dvec3(0, 0.5, -1));
    QCOMPARE(editor.document().history().count(), 1);

    QTRY_VERIFY(plan.isUpToDate());
    dragOn(plan, {1, -6}, {3, -6}, false);
    QCOMPARE(editor.object("chest").position.z, -3);
    QTest::keyClick(&plan, Qt::Key_Escape);
    QTest::mouseRelease(&plan, Qt::LeftButton);
    QCOMPARE(editor.object("chest").position.z, -1);

    QTest::mouseClick(&plan, Qt::LeftButton, {}, plan.pixelOf({-3, -9}).toPoint());
    QVERIFY(editor.selection() == (Selection{{Kind::object, "walls"}}));
  }

  void theViewTreeShowsWhyAPortalIsClosed() {
    Level level = findTemplate("wall-walk")->make(1);
    level.settings.recursion.maxDepth = 2;
    EditorFixture editor(writeLevel(level));
    editor.choose("inspect.views");
    const auto& tree = editor.child<QTreeWidget>("viewTree");
    QTRY_COMPARE(tree.topLevelItemCount(), 1);
    const QTreeWidgetItem* first = tree.findItems("floor-end", Qt::MatchRecursive).at(0);
    QVERIFY(first->parent() == tree.topLevelItem(0));
    QCOMPARE(first->text(ViewTreePage::kMask), "1");
    QVERIFY(first->text(ViewTreePage::kPixels).toInt() > 100 && first->text(ViewTreePage::kTriangles).toInt() > 0);
    const auto closed = [&](const char* why) {
      return tree.findItems(why, Qt::MatchRecursive, ViewTreePage::kTriangles);
    };
    QVERIFY(closed("too deep").at(0)->toolTip(0).contains("Max depth is 2"));
    editor.fillField("budgetDock", "recursion.max_views", "1");
    QTRY_VERIFY(!closed("too many").empty());
  }

  void theSearchEndsAtTheWorstViewUnlessItIsCancelled() {
    Level level = rowOfRooms(12);
    addHallOfMirrors(level, "room-7");
    EditorFixture editor(writeLevel(level));
    const auto& page = editor.child<WorstViewsPage>();
    editor.choose("inspect.worstView");
    QVERIFY(page.findChild<QProgressBar*>()->isVisible());
    clickButton(editor, "findWorstView");
    QTRY_COMPARE(editor.child<QLabel>("searchState").text(), "Cancelled");
    QCOMPARE(editor.camera().space(), "room-0");

    clickButton(editor, "findWorstView");
    QTRY_VERIFY_WITH_TIMEOUT(!page.isSearching(), 60000);
    QCOMPARE(editor.camera().space(), "room-7");
    QCOMPARE(editor.child<QTreeWidget>("worstViews").topLevelItemCount(), 12);
  }
};

LIMEN_TEST(AnalysisDocksTest)

}  // namespace limen::test

#include "analysis_docks_test.moc"
