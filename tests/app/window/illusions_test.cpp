// The recipes of docs/illusions.md, gesture for gesture: each is built with mouse and keys alone, and then played.
#include <QCheckBox>
#include <QInputDialog>

#include "editor/checks/problems.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/warp.h"
#include "editor/io/file_io.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {
namespace {

/// Starts from the `room` template, and counts gestures.
class RecipeBuilder {
 public:
  RecipeBuilder() : editor(writeLevel(roomLevel())) {}

  void key(const QString& keys) { ++gestures, editor.press(keys); }
  void click(const glm::dvec3& point, Qt::KeyboardModifiers modifiers = {}, const std::vector<Id>& through = {}) {
    ++gestures, editor.click(editor.pixelOf(point, through), modifiers);
  }
  void drag(const glm::dvec3& from, const glm::dvec3& to, Qt::KeyboardModifiers modifiers = {}) {
    ++gestures, editor.drag(editor.pixelOf(from), editor.pixelOf(to), modifiers);
  }
  /// Degrees to the left and up.
  void look(double left, double up = 0) { ++gestures, rightDrag({-left, -up}, {}); }
  void orbit(double degrees) { ++gestures, rightDrag({degrees / 1.5, 0}, Qt::AltModifier); }
  void clickRow(const QString& text, Qt::KeyboardModifiers modifiers) {
    ++gestures, editor.clickRow("portalsDock", text, modifiers);
  }
  void toggleProperty(const QString& property) {
    ++gestures;
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto* box = editor.window().findChild<QCheckBox*>(property);
    QTest::mouseClick(box, Qt::LeftButton, {}, {6, box->height() / 2});
  }
  void choose(const QString& command) { ++gestures, editor.choose(command); }
  /// Chooses a command that asks for a number, and accepts the one that it offers.
  void chooseAndAccept(const QString& command) {
    editor.whenDialogShows([](QWidget* dialog) {
      if (qobject_cast<QInputDialog*>(dialog)) QTest::keyClick(dialog, Qt::Key_Return);
      return qobject_cast<QInputDialog*>(dialog) != nullptr;
    });
    ++gestures, choose(command);
  }

  const Portal& portal(const Id& id) { return editor.portal(id); }
  Simulation play() { return {editor.document().geometry(), spawnOf(editor.level())}; }

  /// Checks the count against the manual's, and that undoing everything gives the first file's bytes.
  void finish(const QString& heading) {
    const QString manual = QString::fromStdString(sourceText("docs/illusions.md"));
    QVERIFY(gestures <= 20);
    QVERIFY2(manual.contains(QString("## %1: %2 gestures").arg(heading).arg(gestures)), QByteArray::number(gestures));
    const std::string first = readFile(editor.pathOf("level.yaml").toStdString()).value();
    QVERIFY(editor.text() != first);
    editor.viewport().setFocus();
    while (editor.document().history().canUndo()) editor.press("Ctrl+Z");
    editor.press("Ctrl+S");
    QCOMPARE(readFile(editor.pathOf("level.yaml").toStdString()).value(), first);
  }

  EditorFixture editor;
  int gestures = 0;

 private:
  void rightDrag(const QPointF& degrees, Qt::KeyboardModifiers modifiers) {
    const QPointF middle = editor.viewport().rect().center();
    editor.drag(middle, middle + degrees / 0.16, modifiers, Qt::RightButton);
  }
};

void turnTowards(Simulation& simulation, const glm::dvec3& target) {
  const PlayerState player = simulation.player();
  const glm::dvec3 offset = target - player.position;
  const glm::dvec3 horizontal = offset - player.up * glm::dot(offset, player.up);
  simulation.turn(glm::degrees(
      std::atan2(glm::dot(glm::cross(player.forward, horizontal), player.up), glm::dot(player.forward, horizontal))));
}

bool walkUntil(Simulation& simulation, const std::function<bool(const PlayerState&)>& done) {
  simulation.walk({0, 1});
  for (int tick = 0; tick < 30 * kTicksPerSecond && !done(simulation.player()); ++tick) simulation.tick();
  simulation.walk({0, 0});
  return done(simulation.player());
}

/// Walks to a point in front of the portal, and then straight through it.
bool walkThrough(Simulation& simulation, const Portal& portal) {
  const glm::dvec3 before = portal.position + frontOf(portal) * (portal.size.y * 0.6);
  const int crossings = simulation.player().crossings;
  turnTowards(simulation, before);
  walkUntil(simulation,
            [&](const PlayerState& player) { return glm::dot(before - player.position, player.forward) <= 0; });
  turnTowards(simulation, portal.position);
  return walkUntil(simulation, [&](const PlayerState& player) { return player.crossings > crossings; });
}

}  // namespace

class IllusionsTest : public QObject {
  Q_OBJECT

 private slots:
  void aHutIsBiggerInside() {
    RecipeBuilder build;
    build.key("2");
    build.drag({-1.5, 0, 0}, {1.5, 0, -3});
    build.key("P");
    build.click({0, 1.2, 0});
    build.key("N");

    EditorFixture& editor = build.editor;
    QCOMPARE(editor.object("main-box").size(), glm::dvec3(3));
    editor.press("F5");
    // Further in than the hut is deep.
    QVERIFY(editor.holdUntil(Qt::Key_W,
                             [&] { return editor.player().space == "porch" && editor.player().position.z < 2; }));
    editor.press("Esc");
    QVERIFY(build.gestures <= 6);
    build.finish("Bigger inside");
  }

  void threeRoomsGoRoundACorner() {
    RecipeBuilder build;
    build.key("P");
    build.click({0, 1.2, -8});
    build.look(90);
    build.click({-6, 1.2, 5});
    for (int room = 0; room < 2; ++room) {
      build.key("N");
      build.key("J");
      // The camera is in the new room, facing the door that it came through. The next door is a right turn from there.
      build.look(90);
      const glm::dvec3 eye = build.editor.camera().position();
      const glm::dvec3 ahead = build.editor.camera().forward();
      build.click(eye + ahead * 5.0);
    }
    build.clickRow("main-portal", Qt::ControlModifier);
    build.key("Ctrl+L");

    Simulation play = build.play();
    for (int lap = 0; lap < 2; ++lap) {
      for (const Id door : {"main-portal-2", "pantry-portal-2", "alcove-portal-2"}) {
        QCOMPARE(play.player().space, build.portal(door).space);
        QVERIFY2(walkThrough(play, build.portal(door)), door.c_str());
      }
    }
    QCOMPARE(play.player().space, "main");
    build.finish("A short loop");
  }

  void stairsRiseForEver() {
    RecipeBuilder build;
    build.key("4");
    build.drag({-1.5, 0, -4}, {1.5, 0, -8});
    build.key("P");
    build.click({0, 3.4, -8});
    build.look(180);
    build.click({0, 1.2, 8}, Qt::ControlModifier);

    Simulation play = build.play();
    for (int lap = 1; lap <= 3; ++lap) {
      QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.position.y > 1.99; }));
      QVERIFY(walkUntil(play, [&](const PlayerState& player) { return player.crossings == lap; }));
      COMPARE_NEAR(play.player().position.y, 0, 0.01);
    }
    build.finish("Endless stairs");
  }

  void aTunnelShrinksThePlayer() {
    RecipeBuilder build;
    build.key("2");
    build.drag({1, 0, 1}, {4, 0, -3});
    build.key("U");
    build.drag({1, 1.5, -2.6}, {1.675, 1.5, -2.6}, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(build.editor.object("main-box").taper(), glm::dvec2(0.5));
    build.key("P");
    build.click({2.5, 1.2, 1});
    build.key("N");
    build.click({5, 1.2, -7}, {}, {"main-portal"});
    build.look(-20);
    build.orbit(200);
    build.drag({2.75, 0, -3}, {2.25, 1.25, -3}, Qt::ControlModifier);

    Simulation play = build.play();
    QVERIFY(walkThrough(play, build.portal("main-portal")));
    QVERIFY(walkThrough(play, build.portal("porch-portal-2")));
    QCOMPARE(play.player().space, "main");
    QCOMPARE(play.player().scale, 0.5);
    QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.position.z < -5; }));
    build.finish("A shrinking tunnel");
  }

  void aWallBecomesTheFloor() {
    RecipeBuilder build;
    build.key("P");
    build.click({0, 1.2, -8});
    build.toggleProperty("carry_gravity");
    build.click({4.75, 1.2, -8}, Qt::ControlModifier);
    build.key("Shift+X");

    Simulation play = build.play();
    QVERIFY(walkThrough(play, build.portal("main-portal")));
    QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.position.z > 0; }));
    COMPARE_NEAR(play.player().up, glm::dvec3(-1, 0, 0), 1e-6);
    COMPARE_NEAR(play.player().position.x, 6, 0.01);
    QVERIFY(play.player().onGround);
    build.finish("A walk on the wall");
  }

  void aFallBecomesAFling() {
    RecipeBuilder build;
    build.key("P");
    build.drag({-1.5, 0, -3.5}, {1.5, 0, -6.5});
    build.click({4, 4, -8}, Qt::ControlModifier);
    build.key("4");
    build.drag({-1, 0, 3}, {1, 0, -2});

    Simulation play = build.play();
    QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.crossings == 1; }));
    // Out of the wall, much faster than anyone walks.
    QVERIFY(play.player().velocity.z > 7);
    build.finish("A fling");
  }

  void aPillarHasThreeRoomsAroundIt() {
    RecipeBuilder build;
    build.key("2");
    build.drag({-1, 0, 0}, {1, 0, -2});
    build.chooseAndAccept("illusion.pillar");

    QVERIFY(checkLevel(build.editor.level()).empty());
    QCOMPARE(build.editor.level().spaces.size(), 3U);
    Simulation play = build.play();
    QVERIFY(walkThrough(play, build.editor.selectedPortal()));
    QCOMPARE(play.player().space, "main-2");
    build.finish("A pillar with rooms around it");
  }

  void aTunnelIsLongerInside() {
    RecipeBuilder build;
    build.key("2");
    build.drag({-1.5, 0, 1}, {1.5, 0, -3});
    build.chooseAndAccept("illusion.tunnel");

    QVERIFY(checkLevel(build.editor.level()).empty());
    Simulation play = build.play();
    QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.crossings == 2; }));
    // 5 m to its mouth, and four times its 4 m inside.
    COMPARE_NEAR(play.seconds() * 4, 21, 0.5);
    build.finish("A tunnel longer inside");
  }

  void aBoxHasAWorldBehindEachFace() {
    RecipeBuilder build;
    build.key("2");
    build.drag({-1.5, 0, 0}, {1.5, 0, -3});
    build.choose("illusion.worldBox");

    QVERIFY(checkLevel(build.editor.level()).empty());
    Simulation play = build.play();
    QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.space == "main-box-front"; }));
    build.finish("A box of worlds");
  }

  void aHouseContainsItself() {
    RecipeBuilder build;
    build.click({0, 2, -8});
    build.choose("illusion.house");

    QVERIFY(checkLevel(build.editor.level()).empty());
    Simulation play = build.play();
    QVERIFY(walkThrough(play, build.editor.selectedPortal()));
    QCOMPARE(play.player().scale, 0.25);
    build.finish("A house that contains itself");
  }
};

LIMEN_TEST(IllusionsTest)

}  // namespace limen::test

#include "illusions_test.moc"
