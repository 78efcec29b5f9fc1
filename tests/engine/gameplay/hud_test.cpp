// Prompts, messages and the ending, and how a pressed button looks.

#include "editor/engine/scene/play_scene.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class HudTest : public QObject {
  Q_OBJECT

 private slots:
  void thePromptSaysWhatUseWouldDo() {
    PlayFixture game(levelOf(kBellYard), {0, 0, 0});
    const auto promptAfter = [&](const ScriptStep& step) { return game.play({step}).simulation().prompt(); };
    QVERIFY(promptAfter({.seconds = 0.1}) == (Prompt{Crosshair::unusable, "Out of reach"}));
    QVERIFY(promptAfter({.turn = 90}) == (Prompt{Crosshair::unusable, "Too heavy"}));
    QVERIFY(promptAfter({.turn = 180}) == Prompt());
    QVERIFY(promptAfter({.turn = -90}) == (Prompt{Crosshair::usable, "Pick up"}));
    QVERIFY(promptAfter({.grab = true}) == (Prompt{Crosshair::holding, "Drop"}));
    game.play({{.grab = true}});
    QVERIFY(promptAfter({.walk = {0, 1}, .seconds = 0.4, .turn = 180}) ==
            (Prompt{Crosshair::usable, "Ring <b>the</b> bell"}));
  }

  void aButtonWithoutALabelDoesNotShowItsId() {
    PlayFixture game(levelOf(std::string(kRulesYard) + "  r: {when: {event: press, object: button}}"), {0, 0, 10},
                     {0, 90, 0});
    QCOMPARE(game.simulation().prompt().text, "Press");
  }

  void aButtonThatIsOutOfReachIsNotPressed() {
    PlayFixture game(levelOf(kBellYard), {0, 0, 0});
    game.play({{.seconds = 0.1, .grab = true}});
    QCOMPARE(game.simulation().prompt().text, "Out of reach");
    QVERIFY(game.simulation().ruleState().counters.empty());
    QVERIFY(!game.simulation().lastPress());
  }

  void aPressedButtonLightsUpAndThenLooksAsBefore() {
    RenderFixture fixture(levelOf(kBellYard), renderer::Mode::lit);
    Simulation simulation(fixture.geometry, {"here", {0, 0, -1.5}});
    PlayScene scene(fixture.scene, fixture.geometry);
    const auto imageAfter = [&](const ScriptStep& step) {
      playScript(simulation, {step});
      scene.updateFrame(simulation, 1, fixture.frame);
      return fixture.draw();
    };
    const renderer::RgbImage before = imageAfter({.seconds = 0.5});
    QVERIFY(centrePixel(imageAfter({.seconds = 0.1, .grab = true})).g > centrePixel(before).g + 40);
    QCOMPARE(differences(imageAfter({.seconds = 0.5}), before), 0);
  }

  void aLongerMessageStaysLongerAndOnlyThreeShow() {
    NoticeQueue notices;
    const std::string story(150, 'x');
    for (const std::string& text : {story, std::string("a"), std::string("a")}) notices.add(text);
    QCOMPARE(notices.texts(), (std::vector<std::string>{story, "a"}));
    notices.advance(8);
    for (const char* text : {"b", "cc", "ddd"}) notices.add(text);
    QCOMPARE(notices.texts(), (std::vector<std::string>{story, "cc", "ddd"}));
    notices.advance(5);
    QVERIFY(notices.texts().empty());
  }

  void theClockRoundsToTenths() {
    QCOMPARE(clockText(5.04), "0:05.0");
    QCOMPARE(clockText(59.96), "1:00.0");
    QCOMPARE(clockText(754.3), "12:34.3");
  }
};

LIMEN_TEST(HudTest)

}  // namespace limen::test

#include "hud_test.moc"
