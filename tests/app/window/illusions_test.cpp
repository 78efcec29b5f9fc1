// The recipes of docs/illusions.md, gesture for gesture: each is built with mouse and keys alone, and then played.
#include <QCheckBox>

#include "editor/edits/templates/templates.h"
#include "editor/engine/level/warp.h"
#include "editor/io/file_io.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

/// Starts from the `room` template, and counts gestures.
class Builder {
 public:
  Builder() : editor(writeLevel(roomLevel())) {}

  void key(const QString& keys) { ++gestures, editor.press(keys); }
  void click(const glm::dvec3& point, Qt::KeyboardModifiers held = {}, const std::vector<Id>& through = {}) {
    ++gestures, editor.click(editor.pixelOf(point, through), held);
  }
  void drag(const glm::dvec3& from, const glm::dvec3& to, Qt::KeyboardModifiers held = {}) {
    ++gestures, editor.drag(editor.pixelOf(from), editor.pixelOf(to), held);
  }
  /// Degrees to the left and up.
  void look(double left, double up = 0) { ++gestures, steer({-left, -up}, {}); }
  void orbit(double degrees) { ++gestures, steer({degrees / 1.5, 0}, Qt::AltModifier); }
  void clickRow(const QString& text, Qt::KeyboardModifiers held) {
    ++gestures, editor.clickRow("portalsDock", text, held);
  }
  void tick(const QString& property) {
    ++gestures;
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto* box = editor.window().findChild<QCheckBox*>(property);
    QTest::mouseClick(box, Qt::LeftButton, {}, {6, box->height() / 2});
  }

  const Portal& portal(const Id& id) { return *editor.level().portals.find(id); }
  Simulation play() { return {editor.document().geometry(), spawnOf(editor.level())}; }

  /// Checks the count against the manual's, and that undoing everything gives the first file's bytes.
  void finish(const QString& heading) {
    const QString manual = QString::fromStdString(readFile(sourcePath("docs/illusions.md")).value());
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
  void steer(const QPointF& degrees, Qt::KeyboardModifiers held) {
    const QPointF middle = editor.viewport().rect().center();
    editor.drag(middle, middle + degrees / 0.16, held, Qt::RightButton);
  }
};

void face(Simulation& play, const glm::dvec3& target) {
  const PlayerState player = play.player();
  const glm::dvec3 way = target - player.position;
  const glm::dvec3 level = way - player.up * glm::dot(way, player.up);
  play.turn(glm::degrees(
      std::atan2(glm::dot(glm::cross(player.forward, level), player.up), glm::dot(player.forward, level))));
}

bool walkUntil(Simulation& play, const std::function<bool(const PlayerState&)>& done) {
  play.walk({0, 1});
  for (int tick = 0; tick < 30 * kTicksPerSecond && !done(play.player()); ++tick) play.tick();
  play.walk({0, 0});
  return done(play.player());
}

/// Up to its front, and then straight through.
bool walkThrough(Simulation& play, const Portal& portal) {
  const glm::dvec3 before = portal.position + frontOf(portal) * (portal.size.y * 0.6);
  const int crossings = play.player().crossings;
  face(play, before);
  walkUntil(play, [&](const PlayerState& player) { return glm::dot(before - player.position, player.forward) <= 0; });
  face(play, portal.position);
  return walkUntil(play, [&](const PlayerState& player) { return player.crossings > crossings; });
}

}  // namespace

class IllusionsTest : public QObject {
  Q_OBJECT

 private slots:
  void aHutIsBiggerInside() {
    Builder build;
    build.key("2");
    build.drag({-1.5, 0, 0}, {1.5, 0, -3});
    build.key("P");
    build.click({0, 1.2, 0});
    build.key("N");

    EditorFixture& editor = build.editor;
    QCOMPARE(editor.level().objects.find("main-box")->size, glm::dvec3(3));
    editor.press("F5");
    // Further in than the hut is deep.
    QVERIFY(editor.holdUntil(Qt::Key_W,
                             [&] { return editor.player().space == "space-503" && editor.player().position.z < 2; }));
    editor.press("Esc");
    QVERIFY(build.gestures <= 6);
    build.finish("Bigger inside");
  }

  void threeRoomsGoRoundACorner() {
    Builder build;
    build.key("P");
    build.click({0, 1.2, -8});
    build.look(-90);
    build.click({6, 1.2, 5});
    for (int room = 0; room < 2; ++room) {
      build.key("N");
      build.key("J");
      // It stands in the new room, facing the door that it came by. The next door is a right turn from there.
      build.look(90);
      const glm::dvec3 eye = build.editor.viewState().camera().position();
      const glm::dvec3 ahead = build.editor.viewState().camera().forward();
      build.click(eye + ahead * 5.0);
    }
    build.clickRow("main-portal", Qt::ControlModifier);
    build.key("Ctrl+L");

    Simulation play = build.play();
    for (int lap = 0; lap < 2; ++lap) {
      for (const Id door : {"main-portal-2", "space-411-portal-2", "space-239-portal-2"}) {
        QCOMPARE(play.player().space, build.portal(door).space);
        QVERIFY2(walkThrough(play, build.portal(door)), door.c_str());
      }
    }
    QCOMPARE(play.player().space, "main");
    build.finish("A short loop");
  }

  void stairsRiseForEver() {
    Builder build;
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
    Builder build;
    build.key("2");
    build.drag({1, 0, 1}, {4, 0, -3});
    build.key("U");
    build.drag({1, 1.5, -2.6}, {1.675, 1.5, -2.6}, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(build.editor.level().objects.find("main-box")->taper, glm::dvec2(0.5));
    build.key("P");
    build.click({2.5, 1.2, 1});
    build.key("N");
    build.click({5, 1.2, -7}, {}, {"main-portal"});
    build.look(-20);
    build.orbit(200);
    build.drag({2.75, 0, -3}, {2.25, 1.25, -3}, Qt::ControlModifier);

    Simulation play = build.play();
    QVERIFY(walkThrough(play, build.portal("main-portal")));
    QVERIFY(walkThrough(play, build.portal("space-503-portal-2")));
    QCOMPARE(play.player().space, "main");
    QCOMPARE(play.player().scale, 0.5);
    QVERIFY(walkUntil(play, [](const PlayerState& player) { return player.position.z < -5; }));
    build.finish("A shrinking tunnel");
  }

  void aWallBecomesTheFloor() {
    Builder build;
    build.key("P");
    build.click({0, 1.2, -8});
    build.tick("carry_gravity");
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
    Builder build;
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
};

LIMEN_TEST(IllusionsTest)

}  // namespace limen::test

#include "illusions_test.moc"
