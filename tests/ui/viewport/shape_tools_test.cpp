// Drawing shapes, portals and doorways, and pushing faces, in the real viewport.
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/warp.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class ShapeToolsTest : public QObject {
  Q_OBJECT

  static constexpr const char* kOneRoom =
      "limen: 1\nspaces: {a: {objects: {r: {shape: room, position: [0, 2, 0], size: [12, 4, 12]}}}}\n";

 private slots:
  void everyShapeIsDrawnThroughAPortalOnTheFarFloor() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 2, 1.2}, {0, 0.5, -3});
    const std::array shapes{Shape::room,     Shape::box,  Shape::ramp,  Shape::stairs,
                            Shape::cylinder, Shape::arch, Shape::sphere};
    for (std::size_t index = 0; index <= shapes.size(); ++index) {
      editor.press(QString::number(index + 1));
      editor.drag(editor.pixelOf({4.5, 0, 0.5}, {"door"}), editor.pixelOf({3.5, 0, -0.5}, {"door"}));
      const Object& object = editor.selectedObject();
      const bool isCut = index == shapes.size();
      QCOMPARE(object.space, "hall");
      QCOMPARE(object.shape(), isCut ? Shape::box : shapes[index]);
      QCOMPARE(object.cut(), isCut);
      COMPARE_NEAR(object.position, glm::dvec3(4, isCut ? -0.1 : object.size().y / 2, 0), 1e-9);
      QCOMPARE(editor.document().history().count(), 1);
      editor.press("Ctrl+Z");
    }
  }

  void aShapeIsDrawnOnTheGridOfAnEmptySpace() {
    EditorFixture editor("limen: 1\nspaces: {void: {}}\n");
    editor.lookFrom("void", {0, 5, 8}, {0, 0, 0});
    editor.press("1");
    editor.drag(editor.pixelOf({-2.1, 0, -1.9}), editor.pixelOf({2, 0, 3.05}));
    QCOMPARE(editor.selectedObject().size(), glm::dvec3(4, 3, 5));
    QCOMPARE(editor.selectedObject().rotation, glm::dvec3(0));
  }

  void altSetsTheHeightAndTypedExpressionsSetEverySize() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.press("2");
    editor.mouseDown(editor.pixelOf({-1, 0, 0}));
    editor.mouseMove(editor.pixelOf({1, 0, 1}));
    editor.mouseMove(editor.pixelOf({1, 0, 1}), Qt::AltModifier);
    editor.mouseMove(editor.pixelOf({1, 0.75, 1}), Qt::AltModifier);
    QCOMPARE(editor.selectedObject().size(), glm::dvec3(2, 0.75, 1));
    editor.enter("3 1,5 2*0.7");
    QCOMPARE(editor.selectedObject().size(), glm::dvec3(3, 1.4, 1.5));
    QCOMPARE(editor.selectedObject().position, glm::dvec3(0.5, 0.7, 0.75));
    QVERIFY(!editor.document().preview().isActive());
  }

  void stairsStayClimbableWhenPulledHigher() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.lookFrom("main", {4, 4, 5}, {0, 1, 0});
    editor.press("4");
    editor.drag(editor.pixelOf({-1, 0, 2}), editor.pixelOf({1, 0, -2}));
    editor.press("U");
    editor.drag(editor.pixelOf({0, 2, -1.8}), editor.pixelOf({0, 3.5, -1.8}));
    const Object& stairs = editor.selectedObject();
    QCOMPARE(stairs.size(), glm::dvec3(2, 3.5, 4));
    QVERIFY(stairs.size().y / stairs.steps() <= editor.level().settings.player.stepHeight);
  }

  void aWallIsPushedFromInsideAndItsPortalAndDoorwayFollow() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.press("P");
    editor.drag(editor.pixelOf({-1, 2.5, -8}), editor.pixelOf({1, 0, -7}));
    QCOMPARE(editor.selectedPortal().position, glm::dvec3(0, 1.25, -8));
    QCOMPARE(editor.selectedPortal().size.y, 2.5);
    editor.press("O");
    editor.click(editor.pixelOf({-3, 1, -8}));
    QCOMPARE(editor.selectedObject().position, glm::dvec3(-3, 1.25, -8.1));
    editor.press("Esc");
    editor.drag(editor.pixelOf({5, 1, -8}), editor.pixelOf({5, 1, -11}), Qt::ShiftModifier);
    QCOMPARE(editor.object("main-room").size(), glm::dvec3(12, 5, 19));
    QCOMPARE(editor.portal("main-portal").position, glm::dvec3(0, 1.25, -11));
    QCOMPARE(editor.object("main-doorway").position, glm::dvec3(-3, 1.25, -11.1));
  }

  void aNeighbouringRoomIsReachedByADoorwayThroughBothWalls() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.press("1");
    editor.drag(editor.pixelOf({-2, 3, -8}), editor.pixelOf({2, 0.05, -8}));
    QCOMPARE(editor.selectedObject().position.z + editor.selectedObject().size().z / 2, -8.5);
    editor.press("O");
    editor.click(editor.pixelOf({0, 1, -8}));
    QCOMPARE(editor.selectedObject().size().z, 0.5);
    Simulation play(editor.document().geometry(), spawnOf(editor.level()));
    play.walk({0, 1});
    for (int tick = 0; tick < 6 * kTicksPerSecond; ++tick) play.tick();
    COMPARE_NEAR(play.player().position, glm::dvec3(0, 0, -12.2), 0.02);
  }

  void portalsLieOnFloorsAndCeilingsOrStandFree() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.press("P");
    editor.drag(editor.pixelOf({-1, 0, 0}), editor.pixelOf({1, 0, -3}));
    COMPARE_NEAR(frontOf(editor.selectedPortal()), glm::dvec3(0, 1, 0), 1e-12);
    QCOMPARE(editor.selectedPortal().size, glm::dvec2(2, 3));
    editor.click(editor.pixelOf({0, 5, -3}), Qt::ControlModifier);
    COMPARE_NEAR(frontOf(editor.selectedPortal()), glm::dvec3(0, -1, 0), 1e-12);
    QCOMPARE(editor.selectedPortal().link, "main-portal");
    editor.click(editor.pixelOf({3, 0, 0}), Qt::ShiftModifier);
    QCOMPARE(editor.selectedPortal().position, glm::dvec3(3, 1.25, 0));
    QCOMPARE(editor.selectedPortal().rotation, glm::dvec3(0));
  }

  void twoClicksLinkPortalsAcrossSpaces() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 1.6, 2}, {0, 1.6, 0});
    editor.press("P");
    editor.click(editor.pixelOf({-6, 1.5, 2}, {"door"}));
    editor.lookFrom("yard", {5, 1.6, -1}, {0, 1.6, -1});
    editor.click(editor.pixelOf({1.5, 1.5, -1}));
    editor.press({"Ctrl+Shift+A", "L"});
    editor.click(editor.pixelOf({1.5, 1.5, -1}));
    editor.lookFrom("yard", {0, 1.6, 2}, {0, 1.6, 0});
    editor.click(editor.pixelOf({-6, 1.5, 2}, {"door"}));
    QCOMPARE(editor.portal("yard-portal").link, "hall-portal");
    QCOMPARE(editor.portal("hall-portal").link, "yard-portal");
  }

  void aRolledPortalStaysOnItsWall() {
    EditorFixture editor(writeLevel(roomLevel()));
    const Object room = *editor.level().objects.inOrder().front();
    editor.lookFrom(room.space, {room.size().x / 2 - 2, 1.5, 0}, {room.size().x / 2 - 2, 1.5, -1});
    editor.press("P");
    editor.click(editor.pixelOf({room.size().x / 2 - 0.3, 1, -room.size().z / 2}));
    editor.choose("portal.roll");
    QCOMPARE(editor.selectedPortal().position.x + editor.selectedPortal().size.y / 2, room.size().x / 2);
  }

  void stairsLeaveRoomForADoorUnderTheCeiling() {
    EditorFixture editor(kOneRoom);
    editor.lookFrom("a", {0, 3.5, 5.5}, {0, 0, -1});
    editor.press("4");
    editor.drag(editor.pixelOf({-1, 0, 1}), editor.pixelOf({1, 0, -5}));
    QCOMPARE(editor.selectedObject().size(), glm::dvec3(2, 4 - 2.5, 6));
  }

  void theTopViewPushesAWallByItsEdge() {
    EditorFixture editor(kOneRoom);
    editor.window().viewportLayout().setVisibleViewports({Projection::top});
    editor.useViewport(editor.window().viewportLayout().viewport(Projection::top));
    editor.grabFrame();
    editor.press("U");
    editor.drag(editor.pixelOf({0, 0, 0}), editor.pixelOf({0, 0, 2}));
    QCOMPARE(editor.document().history().count(), 0);
    editor.drag(editor.pixelOf({6, 0, 1}), editor.pixelOf({4, 0, 1}));
    QCOMPARE(editor.object("r").size(), glm::dvec3(10, 4, 12));
    QCOMPARE(editor.object("r").position, glm::dvec3(-1, 2, 0));
  }

  void thePortalMenuFlipsRollsAndMatches() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("portalsDock", "door");
    editor.choose("portal.flip");
    QCOMPARE(editor.portal("door").position, glm::dvec3(0, 1.25, -2));
    COMPARE_NEAR(frontOf(editor.portal("door")), glm::dvec3(0, 0, -1), 1e-12);
    editor.choose("portal.roll");
    QCOMPARE(editor.portal("door").position.y, 1.0);
    editor.fillField("propertiesDock", "size", "1.5", 1);
    editor.choose("portal.matchSize");
    QCOMPARE(editor.portal("way-out").size, glm::dvec2(2, 1.5));
    QCOMPARE(editor.portal("way-out").position.y, 0.75);
    for (const char* command : {"portal.twoSided", "portal.frame", "outline.polygon"}) editor.choose(command);
    const Portal& exit = editor.portal("way-out");
    QVERIFY(exit.twoSided && exit.frame > 0 && exit.points.size() >= 3);
  }
};

LIMEN_TEST(ShapeToolsTest)

}  // namespace limen::test

#include "shape_tools_test.moc"
