// Plans, vertices, clipping, the slice and the tape, in the real window.
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>

#include "editor/engine/geometry/shapes.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class BrushToolsTest : public QObject {
  Q_OBJECT

  /// The shed's chest is a cube of 1 m at [2, 0.5, 0] in the hall. It is seen through the door, from its +X side.
  static void lookAtChest(EditorFixture& editor) {
    editor.lookFrom("yard", {0.6, 1.9, 0.6}, {0, 0.5, -4});
    editor.document().select({{Kind::object, "chest"}});
  }
  static QPointF inHall(EditorFixture& editor, const glm::dvec3& point) { return editor.pixelOf(point, {"door"}); }
  static double volumeOfSelected(EditorFixture& editor) { return volumeOf(solidsOf(editor.selectedObject()).at(0)); }
  static void useTopView(EditorFixture& editor) {
    editor.press("Alt+2");
    QCoreApplication::processEvents();
    editor.useViewport(editor.window().viewportLayout().viewport(Projection::top));
    editor.viewport().setFocus();
  }

 private slots:
  void anLShapedRoomTakesEightGesturesItsGableFourAndAFittedPictureThree() {
    EditorFixture editor(
        "limen: 1\nspaces: {here: {objects: {lawn: {shape: box, position: [0, -0.75, 0], size: [40, 1, 40]}}}}");
    editor.lookFrom("here", {4, 14, 13}, {4, 0, 4});
    editor.press("9");
    for (const glm::dvec2& corner : std::vector<glm::dvec2>{{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 8}, {0, 8}, {0, 0}})
      editor.click(editor.pixelOf({corner.x, -0.25, corner.y}));
    const Object room = editor.selectedObject();
    QCOMPARE(room.shape(), Shape::plan);
    QVERIFY(room.corners() == std::vector<glm::dvec2>({{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 8}, {0, 8}}));

    const Aabb outside = boundsOf(room);
    editor.lookFrom("here", {4, 3, 12}, {4, 3, 0});
    editor.press("0");
    for (const glm::dvec2& corner : std::vector<glm::dvec2>{{0.05, 2.7}, {7.95, 2.7}, {4, 5}, {4, 5}})
      editor.click(editor.pixelOf({corner, 0}));
    const Aabb gable = boundsOf(editor.selectedObject());
    COMPARE_NEAR(gable.min, glm::dvec3(outside.min.x, outside.max.y, outside.min.z), 1e-6);
    COMPARE_NEAR(gable.max, glm::dvec3(outside.max.x, 5, 0), 1e-6);

    editor.lookFrom("here", {2, 1.5, 3}, {2, 1.5, 0});
    editor.press("2");
    editor.drag(editor.pixelOf({1, 1, 0}), editor.pixelOf({3, 2, 0}));
    const Aabb box = boundsOf(editor.selectedObject());
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(editor.write("picture.png", quartersPng()))});
    const QPointF middle = editor.pixelOf({2, 1.5, box.max.z});
    QDragEnterEvent enter(middle.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.viewport(), &enter);
    QCoreApplication::sendEvent(&editor.viewport(), &drop);
    editor.press("Shift+F");
    QTRY_VERIFY(editor.level().materials.find("picture")->texture.asset);
    const QImage frame = editor.grabFrame();
    const auto colorAt = [&](double x, double y) {
      return frame.pixelColor(editor.pixelOf({x, y, box.max.z}).toPoint());
    };
    for (const double x : {1.3, 1.7}) QVERIFY(colorAt(x, 1.75).red() > 2 * colorAt(x, 1.75).green());
    for (const double x : {2.3, 2.7}) QVERIFY(colorAt(x, 1.75).green() > 2 * colorAt(x, 1.75).red());
    for (const double x : {1.3, 1.7}) QVERIFY(colorAt(x, 1.25).blue() > 2 * colorAt(x, 1.25).red());
  }

  void aPlanIsCutAwayAndGetsNeighboursAsARoomDoes() {
    EditorFixture editor(R"(limen: 1
spaces: {here: {objects: {hall: {shape: plan, corners: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 8], [0, 8]]}}}})");
    editor.lookFrom("here", {2, 9, 14}, {2, 0, 4});
    editor.press("2");
    editor.drag(editor.pixelOf({1, 0, 5}), editor.pixelOf({2, 0, 6}));
    COMPARE_NEAR(boundsOf(editor.selectedObject()).min, glm::dvec3(1, 0, 5), 1e-9);
    editor.lookFrom("here", {3, 1.5, 3.5}, {3, 1.5, 0});
    editor.press("1");
    editor.drag(editor.pixelOf({2, 2.5, 0}), editor.pixelOf({4, 0.05, 0}));
    const Object& neighbour = editor.selectedObject();
    COMPARE_NEAR(neighbour.position.z + neighbour.size().z / 2, -0.5, 1e-9);
  }

  void aDoorwayAndTrimStayOnAWallWhoseCornerIsTypedFarAway() {
    EditorFixture editor(R"(limen: 1
spaces:
  here:
    objects:
      hall: {shape: plan, corners: [[0, 0], [8, 0], [8, -9], [11, -9], [11, -13], [0, -13]]}
      doorway: {shape: box, position: [8.1, 1.25, -8], rotation: [0, -90, 0], size: [1.5, 2.5, 0.2], cut: true}
)");
    editor.document().select({{Kind::object, "hall"}});
    editor.choose("brush.trim");
    const Id trim = editor.selectedObject().id;
    editor.document().select({{Kind::object, "hall"}});
    editor.fillField("propertiesDock", "corners", "0 0; 3 -2.75; 8 -9; 11 -9; 11 -13; 0 -13");
    const glm::dvec3 along = glm::normalize(glm::dvec3(5, 0, -6.25));
    const glm::dvec3 doorway = editor.object("doorway").position - glm::dvec3(3, 1.25, -2.75);
    COMPARE_NEAR(glm::length(glm::cross(doorway, along)), 0.1, 1e-5);
    QVERIFY(glm::dot(doorway, along) <= std::hypot(5, 6.25) - 0.75 + 1e-5);
    QCOMPARE(std::ranges::count(editor.object(trim).corners(), glm::dvec2(3, -2.75)), 1);
    COMPARE_NEAR(glm::distance(editor.object(trim).corners().front(), editor.object(trim).corners().back()), 1.5, 1e-5);
  }

  void aQuakeMapIsImportedFromTheFileMenu() {
    EditorFixture editor;
    QStringList files{editor.write("yard.map", sourceText("tests/io/import/yard.map")), editor.pathOf("yard.yaml")};
    QString report;
    editor.whenDialogShows([&](QWidget* dialog) {
      if (auto* box = qobject_cast<QMessageBox*>(dialog)) report = box->text() + box->informativeText();
      if (qobject_cast<QFileDialog*>(dialog)) dialog->findChild<QLineEdit*>("fileNameEdit")->setText(files.takeFirst());
      if (qobject_cast<QFileDialog*>(dialog) || !report.isEmpty() ||
          (dialog && dialog->objectName() == "importOptions"))
        qobject_cast<QDialog*>(dialog)->accept();
      return !report.isEmpty();
    });
    editor.window().commands()["file.import"]->trigger();
    QTRY_VERIFY(report.contains("'stone'"));
    QCOMPARE(editor.level().objects.size(), 6U);
  }

  void aVertexIsDraggedThroughAPortalInOneUndoStep() {
    EditorFixture editor(kShedLevel);
    lookAtChest(editor);
    editor.press("B");
    editor.drag(inHall(editor, {2.5, 1, 0.5}), inHall(editor, {2.5, 1.5, 0.5}));
    QCOMPARE(editor.object("chest").shape(), Shape::brush);
    COMPARE_NEAR(boundsOf(editor.object("chest")).max, glm::dvec3(2.5, 1.5, 0.5), 1e-9);
    QCOMPARE(editor.object("chest").material(), "red");
    editor.press("Ctrl+Z");
    QCOMPARE(editor.text(), kShedLevel);
  }

  void aDragThatWouldFlattenABrushSaysWhy() {
    EditorFixture editor(kShedLevel);
    lookAtChest(editor);
    editor.press("B");
    editor.mouseDown(inHall(editor, {2, 1, 0}));
    editor.mouseMove(inHall(editor, {2, 0, 0}));
    QVERIFY2(editor.hint().contains("would leave no solid"), qPrintable(editor.hint()));
    editor.mouseUp(inHall(editor, {2, 0, 0}));
    QCOMPARE(editor.text(), kShedLevel);
  }

  void aBoxSelectsTheVerticesOfSeveralBrushes() {
    EditorFixture editor(R"(limen: 1
spaces:
  here:
    objects:
      lawn: {shape: box, position: [0, -1.5, 0], size: [16, 1, 16]}
      a: {shape: box, size: [2, 2, 2]}
      b: {shape: box, position: [3, 0, 0], size: [2, 2, 2]}
)");
    useTopView(editor);
    editor.document().select({{Kind::object, "a"}, {Kind::object, "b"}});
    editor.press("B");
    editor.drag(editor.pixelOf({-2, 0, -2}), editor.pixelOf({5, 0, -0.5}));
    editor.drag(editor.pixelOf({1, 0, -1}), editor.pixelOf({1, 0, -3}));
    for (const char* id : {"a", "b"}) COMPARE_NEAR(volumeOf(solidsOf(editor.object(id))[0]), 16, 1e-9);
  }

  void twoPointsClipAndTabChoosesTheSides() {
    EditorFixture editor(kShedLevel);
    lookAtChest(editor);
    editor.press("K");
    editor.click(inHall(editor, {2.5, 0.25, 0.25}));
    editor.click(inHall(editor, {2.5, 0.75, 0.25}));
    editor.press({"Tab", "Tab", "Return"});
    QCOMPARE(editor.selection().size(), 2U);
    COMPARE_NEAR(std::abs(volumeOfSelected(editor) - 0.5), 0.25, 1e-9);
  }

  void clipKeepsTheLargerPartWhicheverWayTheLineRuns() {
    for (const double first : {0.25, 0.75}) {
      EditorFixture editor(kShedLevel);
      lookAtChest(editor);
      editor.press("K");
      editor.click(inHall(editor, {2.5, first, 0.25}));
      editor.click(inHall(editor, {2.5, 1 - first, 0.25}));
      editor.press("Return");
      COMPARE_NEAR(volumeOfSelected(editor), 0.75, 1e-9);
    }
  }

  void aBrushIsStretchedByItsSizeField() {
    EditorFixture editor(kShedLevel);
    lookAtChest(editor);
    editor.choose("brush.convert");
    const glm::dvec3 centre = boundsOf(editor.selectedObject()).centre();
    editor.fillField("propertiesDock", "brush_size", "3", 1);
    COMPARE_NEAR(boundsOf(editor.selectedObject()).size(), glm::dvec3(1, 3, 1), 1e-9);
    COMPARE_NEAR(boundsOf(editor.selectedObject()).centre(), centre, 1e-9);
    editor.fillField("propertiesDock", "brush_size", "0", 1);
    COMPARE_NEAR(volumeOfSelected(editor), 3, 1e-9);
  }

  void aFaceIsExtrudedAndASideIsSheared() {
    EditorFixture editor(kShedLevel);
    lookAtChest(editor);
    editor.press("U");
    editor.drag(inHall(editor, {2, 1, 0}), inHall(editor, {2, 1.5, 0}), Qt::AltModifier);
    QCOMPARE(editor.level().objects.size(), 5U);
    COMPARE_NEAR(volumeOfSelected(editor), 0.5, 1e-9);
    editor.press("Shift+T");
    editor.drag(inHall(editor, {2.5, 1.25, 0}), inHall(editor, {2.5, 1.25, 0.5}));
    COMPARE_NEAR(volumeOfSelected(editor), 0.5, 1e-9);
    COMPARE_NEAR(boundsOf(editor.selectedObject()).max.z, 1, 1e-9);
  }

  void theTapeMeasuresThroughAPortal() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 2, 5}, {0, 0, 0});
    editor.press("Shift+M");
    editor.click(editor.pixelOf({0, 0, 1}));
    editor.click(inHall(editor, {4, 0, 0}));
    QVERIFY2(editor.hint().startsWith("3 m"), qPrintable(editor.hint()));
  }

  void pickingAndDrawingHeedTheSlice() {
    EditorFixture editor(R"(limen: 1
spaces:
  here:
    objects:
      floor: {shape: box, position: [0, 0.5, 0], size: [10, 1, 10]}
      roof: {shape: box, position: [0, 5, 0], size: [10, 1, 10]}
)");
    editor.lookFrom("here", {0, 2.5, 0}, {0, 2, -1});
    useTopView(editor);
    editor.click(editor.pixelOf({3, 0, 3}));
    QCOMPARE(editor.selectedObject().id, "roof");
    editor.press({"Escape", "Alt+Z"});
    editor.click(editor.pixelOf({3, 0, 3}));
    QCOMPARE(editor.selectedObject().id, "floor");
    editor.press("2");
    editor.drag(editor.pixelOf({1, 0, 1}), editor.pixelOf({3, 0, 3}));
    COMPARE_NEAR(boundsOf(editor.selectedObject()).min, glm::dvec3(1, 1, 1), 1e-9);
    const QImage shaded = editor.grabFrame();
    editor.press("Shift+F7");
    QVERIFY(differingPixels(editor.grabFrame(), shaded) > 10000);
  }
};

LIMEN_TEST(BrushToolsTest)

}  // namespace limen::test

#include "brush_tools_test.moc"
