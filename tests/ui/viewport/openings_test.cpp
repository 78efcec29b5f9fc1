// Doorways, shared walls and the context menu, in the real window.
#include <QDockWidget>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include "editor/checks/problems.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/level_overlay.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/io/yaml/level_text_helpers.h"

namespace limen::test {

class OpeningsTest : public QObject {
  Q_OBJECT

  static constexpr const char* kTwoRooms = R"(limen: 1
spawn: {position: [0, 0, 0]}
spaces:
  main:
    objects:
      near: {shape: room, position: [0, 2, 0], size: [8, 4, 8]}
      far: {shape: room, position: [0, 2, -7.4], size: [6, 4, 6]}
)";

  static void addFromContextMenu(EditorFixture& editor, const glm::dvec3& point, const QString& command) {
    const QPointF pixel = editor.pixelOf(point);
    editor.mouseMove(pixel);
    editor.click(pixel, {}, Qt::RightButton);
    QWidget* menu = QApplication::activePopupWidget();
    QVERIFY(menu);
    // As in Qt, the menu closes before its action triggers.
    menu->hide();
    editor.window().commands()[command]->trigger();
    delete menu;
  }

 private slots:
  void aDoorwayListsItsWallsAndLeavesWhatIsPutInItAlone() {
    EditorFixture editor(kTwoRooms);
    editor.lookFrom("main", {0, 2, 1}, {0, 1, -4});
    editor.press("O");
    editor.click(editor.pixelOf({0, 1, -4}));
    const Object doorway = editor.selectedObject();
    QVERIFY(doorway.cutTargets() == (std::vector<Id>{"near", "far"}));

    editor.press("2");
    editor.mouseDown(editor.pixelOf({-1, 0, -3.75}));
    editor.mouseMove(editor.pixelOf({0.5, 0, -4.25}));
    editor.enter("2 0.75 2");
    const Id box = editor.selectedObject().id;
    QCOMPARE(editor.document().geometry().csgOf(editor.selectedObject())->solids.size(), 1);
    editor.fillField("propertiesDock", "position", "2.5", 0);
    QVERIFY(editor.object(doorway.id) == doorway);
    editor.press("Ctrl+Z");

    editor.document().select({refOf(doorway)});
    auto* list = editor.window().findChild<QPushButton*>("only");
    QCOMPARE(list->text(), "near, far");
    emit list->menu()->aboutToShow();
    QAction* last = list->menu()->actions().last();
    QCOMPARE(last->text(), box.c_str());
    last->trigger();
    QVERIFY(editor.selectedObject().cutTargets() == (std::vector<Id>{"near", "far", box}));
  }

  void checkingAnObjectKeepsTheHolesOfAnAutomaticCut() {
    EditorFixture editor(std::string(kTwoRooms) +
                         "      way: {shape: box, position: [0, 1, -4.2], size: [1, 2, 1], cut: true}\n"
                         "      door: {shape: box, position: [0, 1, -4.2], size: [0.9, 1.9, 0.1]}\n");
    editor.document().select({{Kind::object, "way"}});
    QMenu* menu = editor.child<QPushButton>("only").menu();
    emit menu->aboutToShow();
    menu->actions().last()->trigger();
    QVERIFY(editor.selectedObject().cutTargets() == (std::vector<Id>{"near", "far", "door"}));
  }

  void aPortalDoesNotFollowWhatIsPutBehindItLater() {
    EditorFixture editor(R"(limen: 1
spaces:
  main:
    objects:
      older: {shape: box, position: [9, 1.5, -0.5], size: [2, 3, 1]}
      wall: {shape: box, position: [0, 1.5, -0.1], size: [6, 3, 0.2]}
    portals:
      flush: {position: [0, 1.25, 0], size: [1, 2]}
      free: {position: [20, 1.25, 0], size: [1, 2]}
)");
    const auto moveTo = [&](const Id& object, const char* x) {
      editor.document().select({{Kind::object, object}});
      editor.fillField("propertiesDock", "position", x, 0);
    };
    for (const char* x : {"0", "5", "20", "30"}) moveTo("older", x);
    QCOMPARE(editor.portal("flush").position.x, 0);
    QCOMPARE(editor.portal("free").position.x, 20);
    moveTo("wall", "-3");
    QCOMPARE(editor.portal("flush").position.x, -3);
    QVERIFY(levelOf(editor.text()).portals.find("flush")->mountedOn == std::vector<Id>{"wall"});

    editor.document().select({{Kind::portal, "free"}});
    editor.fillField("propertiesDock", "position", "30", 0);
    moveTo("older", "32");
    QCOMPARE(editor.portal("free").position.x, 32);
  }

  void aStairwellLeavesItsStairsWhole() {
    EditorFixture editor(std::string(kTwoRooms) +
                         "      stairs: {shape: stairs, position: [0, 2.1, -1], size: [1, 4.2, 4]}\n");
    editor.lookFrom("main", {3, 1, 3}, {0, 4, 0});
    editor.press("8");
    editor.drag(editor.pixelOf({-1, 4, 1}), editor.pixelOf({1, 4, -3}));
    QVERIFY(editor.selectedObject().cutTargets() == std::vector<Id>{"near"});
  }

  void aSharedWallIsPushedAsOne() {
    EditorFixture editor(kTwoRooms);
    editor.lookFrom("main", {3, 2, 2}, {0, 1, -4});
    editor.press("O");
    editor.click(editor.pixelOf({0, 1, -4}));
    const Id doorway = editor.selectedObject().id;
    editor.press("U");
    editor.drag(editor.pixelOf({-2, 2, -4}), editor.pixelOf({-2, 2, -5}));
    COMPARE_NEAR(boundsOf(editor.object("near")).min.z, -5.2, 1e-6);
    COMPARE_NEAR(boundsOf(editor.object("far")).max.z, -5.2, 1e-6);
    COMPARE_NEAR(boundsOf(editor.object("far")).min.z, -10.6, 1e-6);
    COMPARE_NEAR(editor.object(doorway).position.z, -5.2, 1e-6);
    QVERIFY(checkLevel(editor.level()).empty());
    QCOMPARE(editor.document().history().count(), 2);
  }

  void aRampOnACeilingHasItsBaseThere() {
    EditorFixture editor(kTwoRooms);
    editor.lookFrom("main", {0, 1, 3.5}, {0, 4, 0});
    editor.press("3");
    editor.drag(editor.pixelOf({-0.5, 4, 1}), editor.pixelOf({0.5, 4, -2}));
    const Object& ramp = editor.selectedObject();
    COMPARE_NEAR(transformPoint(poseOf(ramp), {0, -ramp.size().y / 2, 0}), glm::dvec3(0, 4, -0.5), 1e-6);
  }

  void theContextMenuAddsWhereTheClickWas() {
    EditorFixture editor(kTwoRooms);
    editor.lookFrom("main", {0, 2, 3.5}, {0, 2, -4});
    for (const char* name : {"box", "sphere", "cut", "crate", "light", "spot", "emitter", "spawn", "probe", "volume",
                             "button", "plate", "portal"}) {
      for (const glm::dvec3& point : {glm::dvec3(2, 0, -2), glm::dvec3(-2, 1.5, -4), glm::dvec3(1.5, 4, -2)}) {
        addFromContextMenu(editor, point, QString("add.") + name);
        const Aabb box = boundsOf(editor.level(), editor.selection().at(0));
        QVERIFY2(glm::distance(glm::dvec2(box.centre().x, box.centre().z), glm::dvec2(point.x, point.z)) < 1.1, name);
        const Aabb room = boundsOf(editor.object("near")).grown(-0.199);
        QVERIFY2(QString(name) == "cut" || (room.contains(box.min) && room.contains(box.max)), name);
        editor.press("Ctrl+Z");
      }
    }
    addFromContextMenu(editor, {-2, 1.5, -4}, "portal.addPair");
    COMPARE_NEAR(boundsOf(editor.level(), editor.selection(), "main").centre(), glm::dvec3(-2, 1.25, -4), 1e-6);
    editor.choose("add.box");
    COMPARE_NEAR(editor.selectedObject().position.x, 0, 1e-9);
  }

  void keysGoToTheViewportWhenADockCloses() {
    for (const char* name : {"levelDock", "portalsDock", "budgetDock", "propertiesDock"}) {
      EditorFixture editor(kTwoRooms);
      auto* dock = editor.window().findChild<QDockWidget*>(name);
      auto* field = dock->findChild<QLineEdit*>();
      (field ? field : dock->widget())->setFocus();
      dock->close();
      QCOMPARE(QApplication::focusWidget(), &editor.viewport());
    }
  }

  void aLabelSaysWhatEnteringDoes() {
    const Level level = findTemplate("shrinking-tunnel")->make(1);
    QCOMPARE(describeLink(Geometry(level), *level.portals.find("tunnel-end")),
             "tunnel-end ⇄ small-mouth · entering shrinks you ×0.5");
    QCOMPARE(describeLink(Geometry(level), *level.portals.find("small-mouth")),
             "small-mouth ⇄ tunnel-end · entering grows you ×2");
  }

  void aNewRoomHasAGridInPlay() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.press("F5");
    // Count the grid lines that a pixel row crosses on the far wall, above the crosshair.
    const QImage image = editor.grabFrame();
    int edges = 0;
    for (int x = image.width() * 2 / 5; x < image.width() * 3 / 5; ++x) {
      const int y = image.height() * 9 / 20;
      edges += std::abs(qGreen(image.pixel(x, y)) - qGreen(image.pixel(x + 1, y))) > 3 ? 1 : 0;
    }
    QVERIFY2(edges >= 6, qPrintable(QString::number(edges)));
  }
};

LIMEN_TEST(OpeningsTest)

}  // namespace limen::test

#include "openings_test.moc"
