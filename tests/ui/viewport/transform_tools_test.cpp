// Dragging, the gizmo, box selection and repeating, in the real viewport.
#include <QProcess>

#include "editor/engine/level/warp.h"
#include "editor/tools/select_tool.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {
namespace {

/// The second link rotates, rolls, and scales by a half.
constexpr const char* kTwoPortalsDeep = R"(limen: 1
materials: {green: {color: "#00ff00"}}
spaces:
  first:
    portals:
      a: {position: [0, 2, 0], size: [6, 4], link: b}
  second:
    portals:
      b: {position: [0, 2, 0], rotation: [0, 180, 0], size: [6, 4]}
      c: {position: [0, 2, -1], size: [6, 4], link: d}
  third:
    objects:
      tile: {shape: box, position: [-1.5, 0.01, -1.5], size: [0.16, 0.02, 0.16], faces: {top: green}}
    portals:
      d: {position: [0, 1, 0], rotation: [0, -140, 12], size: [3, 2]}
)";

glm::dvec2 middleOfGreen(const QImage& image) {
  glm::dvec3 sum(0);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.pixelColor(x, y) == Qt::green) sum += glm::dvec3(x + 0.5, y + 0.5, 1);
    }
  }
  return glm::dvec2(sum) / sum.z;
}

}  // namespace

class TransformToolsTest : public QObject {
  Q_OBJECT

  static QPointF inHall(EditorFixture& editor, const glm::dvec3& point) { return editor.pixelOf(point, {"door"}); }

  static glm::dvec3 handleOf(EditorFixture& editor, Gizmo::Handle::Type type, Face side) {
    const auto gizmo = dynamic_cast<SelectTool&>(editor.toolState().tool()).gizmo(editor.viewport().toolContext());
    for (const Gizmo::Handle& handle : gizmo.value().handles()) {
      if (handle.type == type && handle.side == side) return handle.anchor;
    }
    qFatal("the gizmo has no such handle");
  }

  static void selectTheChest(EditorFixture& editor) {
    editor.lookFrom("yard", {0.4, 2.2, 1}, {0, 0.5, -4});
    editor.click(inHall(editor, {2.5, 0.5, 0}));
  }

 private slots:
  void aBoxBeyondTwoPortalsStaysUnderThePointer() {
    EditorFixture editor(kTwoPortalsDeep);
    const double scale = qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble();
    QCOMPARE(editor.viewport().devicePixelRatioF(), scale);
    for (const char* command : {"snap.enabled", "view.flat", "view.marks"}) editor.choose(command);
    editor.lookFrom("first", {0, 3.5, 2}, {0, 0, -5});
    const glm::dvec3 first = editor.object("tile").position;
    const QPointF from = editor.pixelOf(first + glm::dvec3(0, 0.01, 0), {"a", "c"});
    editor.mouseDown(from);
    for (const QPointF step : {QPointF(30, 10), QPointF(-83.5, 41.25), QPointF(61, -28)}) {
      const QPointF pointer = from + step;
      editor.mouseMove(pointer);
      COMPARE_NEAR(middleOfGreen(editor.grabFrame()) / scale, glm::dvec2(pointer.x(), pointer.y()), 1);
    }
    editor.mouseUp(from + QPointF(61, -28));
    const Object& tile = editor.object("tile");
    QCOMPARE(tile.space, "third");
    COMPARE_NEAR(tile.position.y, first.y, 1e-6);
    QCOMPARE(editor.document().history().count(), 1);
  }

  void aBoxStaysUnderThePointerAtOtherDisplayScales() {
    for (const char* scale : {"1.5", "2"}) {
      QProcess again;
      QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
      environment.insert("QT_SCALE_FACTOR", scale);
      again.setProcessEnvironment(environment);
      again.start(QCoreApplication::applicationFilePath(),
                  {"ui/viewport/transform_tools", "aBoxBeyondTwoPortalsStaysUnderThePointer"});
      QVERIFY(again.waitForFinished(300000));
      const QByteArray report = again.readAllStandardOutput();
      QVERIFY2(again.exitCode() == 0 && report.contains("3 passed"), report.constData());
    }
  }

  void escCancelsADragAndATypedDistanceEndsOne() {
    EditorFixture editor(kShedLevel);
    selectTheChest(editor);
    const std::string before = editor.text();
    const QPointF corner = inHall(editor, {2.5, 0.1, 0.4});
    editor.mouseDown(corner);
    editor.mouseMove(inHall(editor, {2.5, 0.1, 1.4}));
    QCOMPARE(editor.object("chest").position, glm::dvec3(2, 0.5, 1));
    editor.press("Esc");
    editor.mouseUp(corner);
    QCOMPARE(editor.text(), before);
    editor.mouseDown(corner);
    editor.mouseMove(inHall(editor, {2.5, 0.1, 1.4}));
    editor.enter("0.6*3");
    QCOMPARE(editor.object("chest").position, glm::dvec3(2, 0.5, 1.8));
  }

  void whatIsDraggedOutOfAPortalComesIntoThisSpace() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 2.2, 4}, {0, 0.5, 0});
    editor.drag(inHall(editor, {2.5, 0.25, 0}), editor.pixelOf({0.5, 0.25, 1.5}));
    QCOMPARE(editor.object("chest").space, "yard");
    COMPARE_NEAR(editor.object("chest").position, glm::dvec3(0.5, 0.5, 1), 1e-9);
  }

  void theGizmoMovesRotatesAndResizesThroughAPortal() {
    using HandleType = Gizmo::Handle::Type;
    EditorFixture editor(kShedLevel);
    selectTheChest(editor);
    const glm::dvec3 arrow = handleOf(editor, HandleType::arrow, Face::top);
    editor.drag(inHall(editor, arrow), inHall(editor, arrow + glm::dvec3(0, 0.5, 0)) + QPointF(30, 0));
    QCOMPARE(editor.object("chest").position, glm::dvec3(2, 1, 0));

    editor.press("R");
    const glm::dvec3 ring = handleOf(editor, HandleType::ring, Face::top);
    const glm::dvec3 pivot = editor.object("chest").position;
    const glm::dvec3 rotated = pivot + rotationMatrix({0, 31, 0}) * (ring - pivot);
    editor.drag(inHall(editor, ring), inHall(editor, rotated));
    QCOMPARE(editor.object("chest").rotation, glm::dvec3(0, 30, 0));

    editor.press("T");
    const glm::dvec3 front = rotationMatrix({0, 30, 0})[2];
    const glm::dvec3 knob = handleOf(editor, HandleType::knob, Face::front);
    editor.drag(inHall(editor, knob), inHall(editor, knob + front));
    QCOMPARE(editor.object("chest").size(), glm::dvec3(1, 1, 2));
    COMPARE_NEAR(editor.object("chest").position, glm::dvec3(2, 1, 0) + front / 2.0, 1e-6);

    editor.press({"V", "Shift+V"});
    const glm::dvec3 local = handleOf(editor, HandleType::arrow, Face::front);
    editor.drag(inHall(editor, local), inHall(editor, local - front / 2.0));
    COMPARE_NEAR(editor.object("chest").position, glm::dvec3(2, 1, 0), 1e-6);
  }

  void resizingAPortalResizesItsPartnerUnlessShiftScalesTheLink() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("portalsDock", "door");
    editor.choose("tool.resize");
    editor.drag(editor.pixelOf({0, 2.5, 0}), editor.pixelOf({0, 2, 0}));
    QCOMPARE(editor.portal("way-out").size, glm::dvec2(2, 2));
    QCOMPARE(editor.portal("way-out").position.y, 1.0);
    editor.drag(editor.pixelOf({0, 2, 0}), editor.pixelOf({0, 1, 0}), Qt::ShiftModifier);
    QCOMPARE(editor.portal("door").size, glm::dvec2(1, 1));
    QCOMPARE(editor.portal("door").position, glm::dvec3(0, 0.5, 0));
    QCOMPARE(editor.portal("way-out").size, glm::dvec2(2, 2));
  }

  void aPortalSlidesRoundACornerAndStaysOnTheFloor() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {5, 1.6, 4}, {0, 1.2, -1});
    editor.clickRow("portalsDock", "door");
    editor.drag(editor.pixelOf({0, 0.6, 0}), editor.pixelOf({1.5, 0.7, -1}));
    QCOMPARE(editor.portal("door").position, glm::dvec3(1.5, 1.25, -1));
    QCOMPARE(editor.portal("door").rotation, glm::dvec3(0, 90, 0));
  }

  void snapToSurfacePutsObjectsOnTheSurface() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 7, 7}, {0, 1, 0});
    editor.press("2");
    editor.click(editor.pixelOf({3, 0, 2}));
    editor.press({"V", "Shift+G"});
    editor.drag(editor.pixelOf({2.6, 0.1, 2.5}), editor.pixelOf({0.5, 3, -1}));
    QCOMPARE(editor.object("yard-box").position, glm::dvec3(0.5, 3.5, -1));
  }

  void aMarqueeSelectsWhatLiesInsideItThroughPortalsToo() {
    EditorFixture editor(kShedLevel);
    editor.drag(editor.pixelOf({-0.8, 1.6, 0}), editor.pixelOf({0.8, 0.3, 0}));
    QCOMPARE(editor.selection(), Selection({{Kind::object, "chest"}}));
    editor.drag(editor.pixelOf({-1.9, 3.3, 0}), editor.pixelOf({1.9, -0.3, 0}));
    QCOMPARE(editor.selection().size(), 3U);
    QCOMPARE(editor.document().history().count(), 0);
  }

  void aMarqueeReachesThroughAPortalBehindAWallThatIsCutAway() {
    const QString porch = "porch: {shape: room, position: [0, 2, 0.5], size: [8, 4, 3]}\n      lawn:";
    EditorFixture editor(QString(kShedLevel).replace("lawn:", porch).toStdString());
    editor.drag(editor.pixelOf({-0.8, 1.6, 0}), editor.pixelOf({0.8, 0.3, 0}));
    QCOMPARE(editor.selection(), Selection({{Kind::object, "chest"}}));
  }

  void repeatContinuesADuplicateAndItsMoveAndLeavesPortalsBehind() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "shed");
    editor.viewport().setFocus();
    editor.press({"Ctrl+D", "]", "]", "]", "]", "Ctrl+Right", "Ctrl+R", "Ctrl+R"});
    QCOMPARE(editor.level().objects.size(), 7U);
    QCOMPARE(editor.selectedObject().position, glm::dvec3(12, 1.5, -1));
    QCOMPARE(editor.portal("door").position, glm::dvec3(0, 1.25, 0));
  }

  void fourQuarterTurnsGiveTheSameBytes() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "shed");
    editor.fillField("propertiesDock", "rotation", "17.3", 1);
    editor.fillField("propertiesDock", "position", "1/3");
    editor.clickRow("levelDock", "lawn", Qt::ControlModifier);
    editor.viewport().setFocus();
    const std::string before = editor.text();
    for (int turn = 0; turn < 4; ++turn) {
      editor.press(",");
      QCOMPARE(editor.text() == before, turn == 3);
    }
  }
};

LIMEN_TEST(TransformToolsTest)

}  // namespace limen::test

#include "transform_tools_test.moc"
