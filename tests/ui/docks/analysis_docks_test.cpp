// The docks that explain a level, in the real window.
#include <QCheckBox>
#include <QDockWidget>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

#include "editor/document/background_checker.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/warp.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/docks/budget/view_tree_page.h"
#include "editor/ui/docks/budget/worst_views_page.h"
#include "editor/ui/docks/map_panel.h"
#include "editor/ui/docks/unfolded_plan_panel.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/large_levels.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class InspectionTest : public QObject {
  Q_OBJECT

  template <class Widget>
  static Widget& part(EditorFixture& editor, const QString& name = {}) {
    auto* widget = editor.window().findChild<Widget*>(name);
    if (!widget) qFatal("the window has no %s", qPrintable(name));
    return *widget;
  }

  static QString countIn(EditorFixture& editor) { return part<QToolButton>(editor, "problemCount").text(); }
  static void push(EditorFixture& editor, const QString& button) {
    QTest::mouseClick(&part<QPushButton>(editor, button), Qt::LeftButton);
  }
  static std::string shedBut(const QString& before, const QString& after) {
    return QString(kShedLevel).replace(before, after).toStdString();
  }
  static std::string hoveringExit() { return shedBut("[6, 1.25, 0]", "[5.98, 1.25, 0]"); }

  static void dragOn(PanZoomView& board, const glm::dvec2& from, const glm::dvec2& to, bool releases = true) {
    const QPoint end = board.pixelOf(to).toPoint();
    QTest::mousePress(&board, Qt::LeftButton, {}, board.pixelOf(from).toPoint());
    QTest::mouseMove(&board, end);
    if (releases) QTest::mouseRelease(&board, Qt::LeftButton, {}, end);
  }

  template <class Panel>
  static Panel& opened(EditorFixture& editor, const QString& command) {
    editor.choose(command);
    QTest::qWait(300);
    return part<Panel>(editor);
  }

 private slots:
  void choosingAProblemGoesToItAndItsFixIsOneUndoStep() {
    EditorFixture editor(hoveringExit());
    QTRY_COMPARE(countIn(editor), "1 problem");
    QTest::mouseClick(&part<QToolButton>(editor, "problemCount"), Qt::LeftButton);
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    QCOMPARE(editor.viewState().camera().space(), "hall");
    QVERIFY(editor.selection() == (Selection{{Kind::portal, "way-out"}}));

    QCOMPARE(part<QPushButton>(editor, "fixProblem").text(), "Lay Flush");
    push(editor, "fixProblem");
    QCOMPARE(editor.level().portals.find("way-out")->position.x, 6);
    QTRY_COMPARE(countIn(editor), "No problems");
    editor.press("Ctrl+Z");
    QTRY_COMPARE(countIn(editor), "1 problem");
    QVERIFY(!editor.document().file().isModified());
  }

  void aFixKeepsAnEditThatCameAfterTheCheck() {
    EditorFixture editor(hoveringExit());
    QTRY_COMPARE(countIn(editor), "1 problem");
    const auto& inspector = *editor.document().findChild<BackgroundChecker*>();
    editor.choose("inspect.problems");
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    editor.fill("propertiesDock", "position", "1", 2);
    QVERIFY(!inspector.isUpToDate());
    push(editor, "fixProblem");
    QCOMPARE(editor.level().portals.find("way-out")->position, glm::dvec3(6, 1.25, 1));
  }

  void anIntendedProblemIsSavedAndCanBeTakenUpAgain() {
    EditorFixture editor(hoveringExit());
    editor.choose("inspect.problems");
    QTRY_COMPARE(countIn(editor), "1 problem");
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    push(editor, "intendProblem");
    QTRY_COMPARE(countIn(editor), "No problems");
    QVERIFY(editor.text().find("intended_problems: portal-hovers") != std::string::npos);
    QCOMPARE(editor.listIn("problemsDock").model()->rowCount(), 0);

    part<QCheckBox>(editor, "showIntended").click();
    editor.clickRow("problemsDock", "portal 'way-out' hovers 2 cm off 'walls'");
    push(editor, "intendProblem");
    QTRY_COMPARE(countIn(editor), "1 problem");
  }

  void aDragIsCheckedAsItGoesButNeverInItsSteps() {
    EditorFixture editor(kShedLevel);
    QTRY_COMPARE(countIn(editor), "No problems");
    const auto& inspector = *editor.document().findChild<BackgroundChecker*>();
    Draft draft = editor.document().draft();
    draft.level.objects.edit("chest", [](Object& chest) {
      chest.position = {5.3, 2, 0};
      chest.size = {1, 4, 4};
    });
    QVERIFY(editor.document().preview().show(draft));
    QVERIFY(!inspector.isUpToDate() && inspector.problems().empty());
    QTRY_COMPARE(countIn(editor), "1 problem");
    editor.document().preview().cancel();
    QTRY_COMPARE(countIn(editor), "No problems");
  }

  void aLoopsRowSelectsItsPortals() {
    EditorFixture editor(writeLevel(shortLoopLevel(3)));
    editor.choose("inspect.loops");
    QTRY_COMPARE(editor.listIn("loopsDock").model()->rowCount(), 1);
    editor.clickRow("loopsDock", "turns 90° left");
    QCOMPARE(ofKind(editor.selection(), Kind::portal).size(), 3U);
  }

  void theMapLinksByADragAndGoesByADoubleClick() {
    EditorFixture editor(QString(kShedLevel).remove(", link: door").remove(", link: way-out").toStdString());
    auto& map = opened<MapPanel>(editor, "inspect.map");
    dragOn(map, map.map().ports.at("door").place, map.map().ports.at("way-out").place);
    QCOMPARE(editor.level().portals.find("way-out")->link, "door");
    QTRY_COMPARE(map.map().edges.size(), 1U);

    QTest::mouseDClick(map.window()->windowHandle(), Qt::LeftButton, {},
                       map.mapTo(map.window(), map.pixelOf(map.map().cards.at(1).corner + 0.5).toPoint()));
    QCOMPARE(editor.viewState().camera().space(), "hall");
    editor.press("Ctrl+Z");
    QTRY_VERIFY(map.map().edges.empty());
  }

  void theMapShowsThePlayersSpace() {
    EditorFixture editor(kShedLevel);
    auto& map = opened<MapPanel>(editor, "inspect.map");
    const auto isLit = [&](std::size_t card) {
      const SpaceGraphLayout::Card& box = map.map().cards.at(card);
      const QColor color =
          map.grab().toImage().pixelColor(map.pixelOf(box.corner + glm::dvec2(box.size.x - 1.2, 0.5)).toPoint());
      return color.green() > color.blue() + 40;
    };
    QVERIFY(!isLit(0));
    editor.press("F5");
    QTRY_VERIFY(isLit(0) && !isLit(1));
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    QTRY_VERIFY(!isLit(0) && isLit(1));
  }

  void thePlanMovesAThingBeyondAPortalAsItIsSeen() {
    EditorFixture editor(kShedLevel);
    auto& plan = opened<UnfoldedPlanPanel>(editor, "inspect.plan");
    // The chest lies 4 m behind the door. Further in is the hall's −X, and right is its −Z.
    dragOn(plan, {0, -4}, {1, -6});
    QVERIFY(editor.selection() == (Selection{{Kind::object, "chest"}}));
    QCOMPARE(editor.level().objects.find("chest")->position, glm::dvec3(0, 0.5, -1));
    QCOMPARE(editor.document().history().count(), 1);

    QTest::qWait(200);
    dragOn(plan, {1, -6}, {3, -6}, false);
    QCOMPARE(editor.level().objects.find("chest")->position.z, -3);
    QTest::keyClick(&plan, Qt::Key_Escape);
    QTest::mouseRelease(&plan, Qt::LeftButton);
    QCOMPARE(editor.level().objects.find("chest")->position.z, -1);

    QTest::mouseClick(&plan, Qt::LeftButton, {}, plan.pixelOf({-3, -9}).toPoint());
    QVERIFY(editor.selection() == (Selection{{Kind::object, "walls"}}));
  }

  void theTreeOfViewsSaysWhyAPortalStaysClosed() {
    Level level = findTemplate("wall-walk")->make(1);
    level.settings.recursion.maxDepth = 2;
    EditorFixture editor(writeLevel(level));
    editor.choose("inspect.views");
    const auto& tree = part<QTreeWidget>(editor, "viewTree");
    QTRY_COMPARE(tree.topLevelItemCount(), 1);
    const QTreeWidgetItem* first = tree.findItems("floor-end", Qt::MatchRecursive).at(0);
    QVERIFY(first->parent() == tree.topLevelItem(0));
    QCOMPARE(first->text(ViewTreePage::kMask), "1");
    QVERIFY(first->text(ViewTreePage::kPixels).toInt() > 100 && first->text(ViewTreePage::kTriangles).toInt() > 0);
    const auto closed = [&](const char* why) {
      return tree.findItems(why, Qt::MatchRecursive, ViewTreePage::kTriangles);
    };
    QVERIFY(closed("too deep").at(0)->toolTip(0).contains("Max depth is 2"));
    editor.fill("budgetDock", "recursion.max_views", "1");
    QTRY_VERIFY(!closed("too many").empty());
  }

  void theSearchEndsAtTheWorstViewUnlessItIsCancelled() {
    Level level = rowOfRooms(12);
    plantHallOfMirrors(level, "room-7");
    EditorFixture editor(writeLevel(level));
    const auto& page = part<WorstViewsPage>(editor);
    editor.choose("inspect.worstView");
    QVERIFY(page.findChild<QProgressBar*>()->isVisible());
    push(editor, "findWorstView");
    QTRY_COMPARE(part<QLabel>(editor, "searchState").text(), "Cancelled");
    QCOMPARE(editor.viewState().camera().space(), "room-0");

    push(editor, "findWorstView");
    QTRY_VERIFY_WITH_TIMEOUT(!page.isSearching(), 60000);
    QCOMPARE(editor.viewState().camera().space(), "room-7");
    QCOMPARE(part<QTreeWidget>(editor, "worstViews").topLevelItemCount(), 12);
  }
};

LIMEN_TEST(InspectionTest)

}  // namespace limen::test

#include "analysis_docks_test.moc"
