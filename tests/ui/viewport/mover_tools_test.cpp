// Doors, lifts, ghosts, pivots, the preview slider and picking a rule's target, in the real window.
#include <QSlider>
#include <QToolButton>

#include "editor/checks/problems.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class MoverToolsTest : public QObject {
  Q_OBJECT

  /// A wall at z = 0 has a doorway at x = 0 and a portal at x = 5. A landing 3 m high stands at x = −8.
  static constexpr const char* kWallLevel = R"(limen: 1
spawn: {space: here, position: [0, 0, 5]}
spaces:
  here:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [40, 1, 40]}
      wall: {shape: box, position: [4, 1.5, -0.1], size: [14, 3, 0.2]}
      doorway: {shape: box, position: [0, 1.1, -0.1], size: [1.2, 2.2, 0.4], cut: true, only: [wall]}
      landing: {shape: box, position: [-8, 1.5, -3], size: [6, 3, 6]}
    portals:
      gate: {position: [5, 1.1, 0], size: [1.2, 2.2], link: exit}
  hall:
    objects:
      room: {shape: room, position: [0, 2, 0], size: [12, 4, 12]}
    portals:
      exit: {position: [0, 1.1, -6], size: [1.2, 2.2], link: gate}
)";

  static void clickWith(EditorFixture& editor, const QString& command, const glm::dvec3& point) {
    editor.lookFrom("here", point + glm::dvec3(0.5, 0.6, 6), point);
    editor.choose(command);
    editor.click(editor.pixelOf(point));
  }
  static void aimAndUse(PlayFixture& game, const glm::dvec3& target) {
    const glm::dvec3 direction = glm::normalize(target - glm::dvec3(game.simulation().eye(1).pose[3]));
    const double turn = glm::degrees(std::atan2(-direction.x, -direction.z));
    const double look = glm::degrees(std::asin(direction.y));
    game.play({{.seconds = 0.1, .turn = turn, .look = look, .grab = true}, {.turn = -turn, .look = -look}});
  }
  static const Action& firstAction(EditorFixture& editor) { return editor.level().rules.inOrder().at(0)->then.at(0); }

 private slots:
  void aDoorFitsItsOpeningAndComesWired_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<double>("x");
    for (const char* type : {"sliding", "hinged"}) {
      for (const char* activation : {"Use", "Approach", "Button"}) {
        const QString command = QString("add.door.") + type + activation;
        QTest::addRow("%s in a doorway", qPrintable(command)) << command << 0.0;
        QTest::addRow("%s in a portal", qPrintable(command)) << command << 5.0;
      }
    }
  }

  void aDoorFitsItsOpeningAndComesWired() {
    QFETCH(const QString, command);
    QFETCH(const double, x);
    EditorFixture editor(kWallLevel);
    const std::string before = editor.text();
    clickWith(editor, command, {x, 1.1, 0});
    QCOMPARE(glm::dvec2(editor.selectedObject().size()), glm::dvec2(1.2, 2.2));
    const std::vector<Problem> problems = checkLevel(editor.level());
    QVERIFY2(problems.empty(), problems.empty() ? "" : problems[0].message.c_str());

    PlayFixture game(editor.level(), {x, 0, 5});
    if (!command.endsWith("Approach")) {
      QVERIFY(game.walk(2).player().position.z > 0);
      game.walk(0.35, {0, -1}).wait(0.3);
      aimAndUse(game, game.object(command.endsWith("Use") ? "here-door" : "here-button").position);
    }
    const PlayerState player = game.wait(1).walk(2.5).player();
    QVERIFY(x == 0 ? player.position.z < -2 : player.space == "hall");
    editor.press("Ctrl+Z");
    QCOMPARE(editor.text(), before);
  }

  void aLiftRisesToTheLandingAboveTheWallThatIsClicked() {
    for (const QString activation : {"use", "approach", "button"}) {
      EditorFixture editor(kWallLevel);
      clickWith(editor, "add.lift." + activation, {-8, 1, 0});
      PlayFixture game(editor.level(), {-8, 0.2, 1});
      if (activation != "approach")
        aimAndUse(game, activation == "use" ? glm::dvec3(-8, 0.2, 0.5) : game.object("here-button").position);
      COMPARE_NEAR(game.wait(3).player().position.y, 3, 0.01);
      COMPARE_NEAR(game.walk(1).wait(1).player().position.y, 3, 0.01);
    }
  }

  void aLiftOnApproachRisesWhereverThePlayerStandsOnIt() {
    EditorFixture editor(kWallLevel);
    clickWith(editor, "add.lift.approach", {-8, 1, 0});
    for (const double x : {-8.0, -7.3})
      QVERIFY(PlayFixture(editor.level(), {x, 0, 4}).walk(1.2).wait(2).player().position.y > 2.9);
    COMPARE_NEAR(PlayFixture(editor.level(), {-8, 0, 2.35}).wait(1).object("here-lift").position.y, 0.1, 1e-9);
  }

  void aDoorFollowsItsOpeningWithItsButton() {
    for (const Ref& opening : {Ref{Kind::object, "doorway"}, Ref{Kind::portal, "gate"}}) {
      EditorFixture editor(kWallLevel);
      const double x = opening.kind == Kind::portal ? 5 : 0;
      clickWith(editor, "add.door.slidingButton", {x, 1.1, 0});
      const glm::dvec3 door = editor.object("here-door").position;
      const glm::dvec3 button = editor.object("here-button").position;
      editor.document().select({opening});
      editor.fillField("propertiesDock", "position", QString::number(x + 1), 0);
      editor.fillField("propertiesDock", "size", "2", 0);
      editor.document().select({{Kind::object, "wall"}});
      editor.fillField("propertiesDock", "position", "-3.1", 2);
      COMPARE_NEAR(editor.object("here-door").position - door, glm::dvec3(1, 0, -3), 1e-6);
      COMPARE_NEAR(editor.object("here-button").position - button, glm::dvec3(1.4, 0, -3), 1e-6);
      QCOMPARE(editor.object("here-door").size().x, 2);
      COMPARE_NEAR(firstAction(editor).as<MoveAction>()->offset, glm::dvec3(-2, 0, 0), 1e-6);
    }
  }

  void aLiftIsDuplicatedAndCutWithItsButtonsAndRules() {
    EditorFixture editor(kWallLevel);
    clickWith(editor, "add.lift.button", {-8, 1, 0});
    const std::size_t objects = editor.level().objects.size();
    editor.press("Ctrl+D");
    QCOMPARE(editor.level().objects.size(), objects + 4);
    QCOMPARE(editor.level().rules.inOrder().at(5)->then.at(0).as<MoveAction>()->object, "here-lift-2");
    editor.press("Ctrl+Z");
    editor.press("Ctrl+X");
    QTRY_VERIFY(editor.level().rules.empty());
    editor.press("Ctrl+Shift+V");
    QTRY_COMPARE(editor.level().rules.size(), 3);
    QCOMPARE(editor.level().objects.size(), objects);
    QVERIFY(checkLevel(editor.level()).empty());
  }

  void draggingAGhostChangesEveryRuleThatSendsTheMoverThere() {
    EditorFixture editor(kWallLevel);
    clickWith(editor, "add.lift.button", {-8, 1, 0});
    editor.lookFrom("here", {-8, 3, 12}, {-8, 3, 1});
    editor.drag(editor.pixelOf({-8, 2.9, 1}), editor.pixelOf({-8, 4.9, 1}));
    std::vector<double> heights;
    for (const Rule* rule : editor.level().rules.inOrder())
      heights.push_back(rule->then.at(0).as<MoveAction>()->offset.y);
    QCOMPARE(heights, (std::vector{4.8, 0.0, 4.8}));
    editor.press("Ctrl+Z");
    COMPARE_NEAR(firstAction(editor).as<MoveAction>()->offset, glm::dvec3(0, 2.8, 0), 1e-6);
  }

  void aHingedDoorsGhostAndPivotAreDragged() {
    EditorFixture editor(kWallLevel);
    clickWith(editor, "add.door.hingedUse", {5, 1.1, 0});
    const glm::dvec3 hinge = editor.selectedObject().position + editor.selectedObject().pivot();
    editor.lookFrom("here", hinge + glm::dvec3(1, 4, 4), hinge);
    editor.drag(editor.pixelOf(hinge + glm::dvec3(0, 0, 1.2)), editor.pixelOf(hinge + glm::dvec3(0.85, 0, 0.85)));
    QCOMPARE(firstAction(editor).as<TurnAction>()->angles, glm::dvec3(0, -45, 0));
    editor.lookFrom("here", hinge + glm::dvec3(0.6, 0, 5), hinge);
    editor.drag(editor.pixelOf(hinge), editor.pixelOf(hinge + glm::dvec3(1.2, 0, 0)));
    QCOMPARE(editor.object("here-door").pivot(), glm::dvec3(0.6, 0, 0));
  }

  void theSliderPreviewsAMotionWithoutEditingTheLevel() {
    EditorFixture editor(kWallLevel);
    clickWith(editor, "add.door.slidingButton", {0, 1.1, 0});
    editor.choose("view.flat");
    const std::string text = editor.text();
    const QImage closed = editor.grabFrame();
    auto& slider = editor.child<QSlider>("motionPreview");
    QVERIFY(slider.isVisible());
    QTest::keyClick(&slider, Qt::Key_End);
    QVERIFY(differingPixels(editor.grabFrame(), closed) > 2000);
    QCOMPARE(editor.text(), text);
    QTest::keyClick(&slider, Qt::Key_Home);
    QCOMPARE(differingPixels(editor.grabFrame(), closed), 0);
  }

  void aRulesTargetIsPickedInTheViewport() {
    EditorFixture editor(kRulesYard + std::string("  r: {then: [{do: hide, object: plate}]}\n"));
    editor.lookFrom("here", {4, 2, 6}, {4, 1, 0});
    editor.document().select({{Kind::rule, "r"}});
    editor.child<QToolButton>("pick.object").click();
    editor.click(editor.pixelOf({4, 1, 0.5}));
    QCOMPARE(firstAction(editor).as<ObjectAction>()->object, "statue");
    QCOMPARE(editor.selection(), (Selection{{Kind::rule, "r"}}));
  }

  void wiringANewButtonReplacesItsPlaceholderRule() {
    EditorFixture editor(kWallLevel);
    editor.lookFrom("here", {0, 2, 8}, {0, 0, 4});
    editor.choose("add.button");
    QCOMPARE(firstAction(editor).type(), ActionType::message);
    editor.document().select({{Kind::object, "here-button"}, {Kind::portal, "gate"}});
    editor.press("Ctrl+Alt+R");
    QCOMPARE(editor.level().rules.size(), 1);
    QCOMPARE(firstAction(editor).type(), ActionType::close);
  }

  void aNewBallHasRollingResistance() {
    EditorFixture editor(kWallLevel);
    editor.choose("add.ball");
    QVERIFY(editor.selectedObject().body().value_or(Body()).rollingResistance > 0);
  }
};

LIMEN_TEST(MoverToolsTest)

}  // namespace limen::test

#include "mover_tools_test.moc"
