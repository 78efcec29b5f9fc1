// Rule triggers, conditions and actions.

#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_cases.h"

namespace limen::test {

class RulesTest : public QObject {
  Q_OBJECT

  static Level yardWith(const std::vector<std::string>& rules) { return levelOf(RuleCase{"", rules}.levelText()); }
  static PlayFixture yard(const std::vector<std::string>& rules) { return {yardWith(rules), {0, 0, 10}}; }
  static int count(PlayFixture& game, const std::string& name = "n") {
    const std::map<std::string, int>& counters = game.simulation().ruleState().counters;
    return counters.contains(name) ? counters.at(name) : 0;
  }
  static Id linkOf(PlayFixture& game, const Id& portal) {
    return activeLinkOf(*game.simulation().level().portals.find(portal));
  }
  static PlayFixture& turnRound(PlayFixture& game) { return game.play({{.seconds = 0.3, .turn = 180}}); }
  static void press(PlayFixture& game) { game.play({{.seconds = 0.05, .turn = 90, .grab = true}, {.turn = -90}}); }

  /// A plate at the origin, and the player on another at x = 5. Both count the travellers that `who` selects.
  static PlayFixture platesWith(const std::string& body, const std::string& who) {
    std::string rules;
    for (const auto& [name, when] : std::map<std::string, std::string>{{"on", "step-on, object: plate"},
                                                                       {"off", "step-off, object: plate"},
                                                                       {"player", "step-on, object: other"}})
      rules += "  r-" + name + ": {" + counting(("event: " + when).append(", ").append(who), "n_" + name) + "}\n";
    return {levelOf(R"(limen: 1
spaces:
  here:
    objects:
      floor: {shape: box, position: [0, -0.5, 0], size: [100, 1, 100]}
      plate: {shape: box, position: [0, 0.05, 0], size: [2, 0.1, 2]}
      other: {shape: box, position: [5, 0.05, 0], size: [2, 0.1, 2]}
      key: {)" + body +
                    "}\nrules:\n" + rules),
            {5, 0.1, 0}};
  }

 private slots:
  void theSharedCasesHold_data() {
    QTest::addColumn<int>("index");
    int index = 0;
    for (const RuleCase& one : ruleCases()) QTest::newRow(one.name) << index++;
  }

  void theSharedCasesHold() {
    QFETCH(const int, index);
    const RuleCase one = ruleCases()[index];
    PlayFixture game = yard(one.rules);
    game.play(parseWalkInput(one.input).value());
    QCOMPARE(game.simulation().ruleState().counters, one.counters);
    QCOMPARE(game.player().space, one.space);
  }

  void namingABodyIsEnoughForItToCount() {
    PlayFixture game = platesWith("shape: box, position: [0, 0.7, 0], size: [1, 1, 1], body: {}", "body: key");
    QCOMPARE(count(game.wait(2), "n_on"), 1);
    QCOMPARE(count(game, "n_player"), 0);
  }

  void aBouncingBodyStepsOnAPlateOnce() {
    for (const std::string shape : {"sphere", "box"}) {
      PlayFixture game =
          platesWith("shape: " + shape + ", position: [0, 3, 0], size: [1, 1, 1], body: {bounce: 0.7}", "who: body");
      QCOMPARE(count(game.wait(8), "n_on"), 1);
      QCOMPARE(count(game, "n_off"), 0);
    }
  }

  void aBodyThatBouncesAwayStepsOff() {
    PlayFixture game = platesWith(
        "shape: sphere, position: [0, 2, -2], size: [0.5, 0.5, 0.5], body: {bounce: 0.7, velocity: [0, 0, 3.5]}",
        "who: body");
    QCOMPARE(count(game.wait(2), "n_on"), 1);
    QCOMPARE(count(game, "n_off"), 1);
  }

  void aVolumeReportsEnteringAndLeaving() {
    PlayFixture game = yard({counting("event: enter, volume: porch"), counting("event: leave, volume: porch", "out")});
    QCOMPARE(count(game.walk(0.5)), 0);
    QCOMPARE(count(game.walk(0.6)), 1);
    QCOMPARE(count(game, "out"), 0);
    QCOMPARE(count(game.walk(0.6), "out"), 1);
    QCOMPARE(count(game), 1);
  }

  void aFastBodyDoesNotTunnelThroughAThinVolume() {
    Level level =
        yardWith({counting("event: enter, volume: porch, who: body"), counting("event: enter, volume: porch", "player"),
                  counting("event: enter, volume: porch, who: body, body: crate", "crate")});
    level.volumes.edit("porch", [](Volume& porch) { porch.size.z = 0.01; });
    PlayFixture game(with(level, {ball("shot", {1.5, 1, 9}, {0, 0, -55}, 0.1)}), {0, 0, 10});
    QCOMPARE(count(game.wait(0.2)), 1);
    QCOMPARE(count(game, "player") + count(game, "crate"), 0);
  }

  void aCrossingHasADirectionAndANumber() {
    PlayFixture game =
        yard({counting("event: cross, portal: door"), counting("event: cross, portal: door, direction: out", "out"),
              counting("event: cross, portal: door, direction: either, nth: 3", "third")});
    const auto counts = [&] { return std::vector{count(game), count(game, "out"), count(game, "third")}; };
    game.walk(3);
    QCOMPARE(counts(), (std::vector{1, 0, 0}));
    game.walk(1.2, {0, -1});
    QCOMPARE(counts(), (std::vector{1, 1, 0}));
    game.walk(1.2).walk(1.2, {0, -1}).walk(1.2);
    QCOMPARE(counts(), (std::vector{3, 2, 1}));
  }

  void aButtonMustBeAimedAtAndInRange() {
    PlayFixture game = yard({counting("event: press, object: button")});
    QCOMPARE(count(game.play({{.seconds = 0.1, .grab = true}})), 0);
    press(game);
    QCOMPARE(count(game), 1);
    press(game.walk(1, {1, 0}).wait(0.2));
    QCOMPARE(count(game), 1);
  }

  void aPlateStaysDownWhileAnythingIsOnIt() {
    const std::vector rules{counting("event: step-on, object: plate, who: anyone"),
                            counting("event: step-off, object: plate, who: anyone", "off")};
    PlayFixture alone = yard(rules);
    QCOMPARE(count(alone.walk(1.8)), 1);
    QCOMPARE(count(alone, "off"), 0);
    QCOMPARE(count(alone.walk(0.5), "off"), 1);
    PlayFixture loaded(with(yardWith(rules), {crate("load", {0.8, 0.4, 3})}), {0, 0, 10});
    QCOMPARE(count(loaded.wait(0.5)), 1);
    QCOMPARE(count(loaded.walk(2.3)), 1);
    QCOMPARE(count(loaded, "off"), 0);
  }

  void objectsBecomeVisibleAndInvisible() {
    PlayFixture game =
        yard({counting("event: in-sight, object: statue"), counting("event: out-of-sight, object: statue", "out")});
    QCOMPARE(count(game.wait(0.1)), 1);
    QCOMPARE(count(game, "out"), 0);
    QCOMPARE(count(turnRound(game), "out"), 1);
    QCOMPARE(count(turnRound(game)), 2);
  }

  void aTimerEndsOnTime() {
    PlayFixture game = yard({"then: [{do: timer, name: fuse, seconds: 2}]",
                             "when: {event: timer, name: fuse}, then: [{do: finish, text: Boom}]"});
    QVERIFY(!game.wait(1.9).simulation().ruleState().finishedAt);
    COMPARE_NEAR(game.wait(1).simulation().ruleState().finishedAt.value_or(0), 2.0, 1.5 * kTick);
    QCOMPARE(game.simulation().takeNotices(), std::vector<std::string>{"Boom"});
  }

  void twoRulesMakeAToggle() {
    const std::string pressed = "when: {event: press, object: button}, ";
    PlayFixture game = yard({pressed + "if: not n, then: [{do: set, name: n}]",
                             pressed + "if: n, then: [{do: set, name: n, value: 0}]",
                             pressed + "once: true, then: [{do: add, name: ever}]"});
    for (const int expected : {1, 0, 1}) {
      press(game);
      QCOMPARE(count(game), expected);
    }
    QCOMPARE(count(game, "ever"), 1);
  }

  void conditionsCompareAndCombine() {
    const auto evaluate = [](const char* text) -> std::string {
      const Condition condition(text);
      if (!condition.error().empty()) return condition.error();
      return condition.evaluate([](const std::string& name) { return name == "laps" ? 2 : 0; }) ? "yes" : "no";
    };
    for (const char* text :
         {"", "laps", "laps>=2 and not lit", "lit or laps = 2", "laps != 3", "lit and lit or laps < 3"})
      QCOMPARE(evaluate(text), "yes");
    for (const char* text : {"lit", "laps > 2", "laps and lit", "not laps <= 2", "laps != 2"})
      QCOMPARE(evaluate(text), "no");
    QCOMPARE(evaluate("laps >"), "needs a number at its end");
    QCOMPARE(evaluate("laps lit"), "needs 'and' or 'or' in place of 'lit'");
  }

  void aRelinkedDoorLeadsElsewhereAndBack() {
    PlayFixture game =
        yard({"when: {event: enter, volume: porch}, then: [{do: relink, portal: door, to: attic-door}]"});
    QCOMPARE(game.walk(3).player().space, "attic");
    QCOMPARE(game.walk(1.2, {0, -1}).player().space, "here");
  }

  void aClosedDoorIsSolidUntilItIsOpened() {
    PlayFixture game = yard({"then: [{do: close, portal: door}, {do: timer, name: t, seconds: 4}]",
                             "when: {event: timer, name: t}, then: [{do: open, portal: door}]"});
    COMPARE_NEAR(game.walk(3.9).player().position.z, 0.3, 0.05);
    QCOMPARE(linkOf(game, "hall-door"), "");
    QCOMPARE(game.walk(1).player().space, "hall");
  }

  void anObjectIsSolidOnlyWhileItIsShown() {
    QVERIFY(yard({}).walk(2, {0, -1}).player().position.z > 16);
    COMPARE_NEAR(yard({"then: [{do: show, object: ghost}]"}).walk(2, {0, -1}).player().position.z, 13.2, 0.05);
    PlayFixture game = yard({"then: [{do: hide, object: lawn}]"});
    QVERIFY(game.wait(1).player().position.y < -3);
    QVERIFY(game.body().position.y < -3);
  }

  void aSleepingBodyFallsWhenItsFloorGoes() {
    PlayFixture game = yard({"when: {event: press, object: button}, then: [{do: hide, object: lawn}]"});
    press(game.wait(2));
    QVERIFY(game.wait(1).body().position.y < -3);
  }

  void anObjectIsNotPutWhereThePlayerIs() {
    for (const char* action :
         {"do: show, object: ghost", "do: move, object: statue, offset: [-4, 0, 14]",
          "do: move, object: statue, offset: [-4, 0, 14], seconds: 0.001",
          "do: hide, object: statue}, {do: move, object: statue, offset: [-4, 0, 14]}, {do: show, object: statue"}) {
      PlayFixture game(yardWith({std::string("then: [{") + action + "}]"}), {0, 0, 14});
      COMPARE_NEAR(game.wait(1).player().position, glm::dvec3(0, 0, 14), 0.01);
      QCOMPARE(game.simulation().ruleState().pendingRules, std::vector<Id>{"r0"});
      QVERIFY(game.walk(0.5).simulation().ruleState().pendingRules.empty());
    }
  }

  void openingOneEndCancelsThePendingCloseOfTheOther() {
    PlayFixture game(yardWith({"then: [{do: close, portal: door}, {do: timer, name: t, seconds: 0.5}]",
                               "when: {event: timer, name: t}, then: [{do: open, portal: hall-door}]"}),
                     {0, 0, 0.1});
    QCOMPARE(linkOf(game.wait(1).walk(1), "door"), "hall-door");
  }

  void aPendingRuleCountsEachTimeItWasTriggered() {
    PlayFixture game = yard(
        {"when: {event: press, object: button}, unseen: true, then: [{do: hide, object: plate}, {do: add, name: n}]"});
    for (int times = 0; times < 3; ++times) press(game.wait(0.1));
    QCOMPARE(count(game), 0);
    QCOMPARE(count(turnRound(game)), 3);
  }

  void spheresAndBodiesOcclude() {
    const Level level = yardWith({counting("event: in-sight, object: statue")});
    Object globe = ball("globe", {1.2, 1.5, 7}, {}, 3);
    for (const Object& occluder : {globe, crate("chest", {1.2, 1.5, 7}, {}, glm::dvec3(3))}) {
      PlayFixture game(with(level, {occluder}), {0, 0, 10});
      QCOMPARE(count(game.wait(0.2)), 0);
      QCOMPARE(count(game.walk(1.2, {1, 0})), 1);
    }
    globe.edit().body.reset();
    PlayFixture game(with(level, {globe}), {0, 0, 10});
    QCOMPARE(count(game.wait(0.2)), 0);
  }

  void aBodyIsHiddenMovedAndShown() {
    PlayFixture game = yard({"then: [{do: hide, object: crate}]",
                             "when: {event: press, object: button}, then: [{do: move, object: crate, offset: [2, 0, "
                             "0]}, {do: show, object: crate}]"});
    QVERIFY(game.wait(0.1).simulation().bodies().empty());
    press(game);
    COMPARE_NEAR(game.wait(0.5).body().position, glm::dvec3(10, 0.3, 3), 0.01);
  }

  void aPlayerWhoFallsOffRespawnsAtTheCheckpoint() {
    PlayFixture game = yard({"when: {event: enter, volume: porch}, then: [{do: checkpoint, volume: porch}]"});
    game.walk(1).walk(8, {1, 0}).wait(5);
    QCOMPARE(game.player().respawns, 1);
    COMPARE_NEAR(game.player().position, glm::dvec3(0, 0, 6), 0.05);
  }

  void aPortalChangeWaitsForTravellersInIt_data() {
    QTest::addColumn<QString>("action");
    QTest::newRow("close") << "do: close, portal: door";
    QTest::newRow("close the far end") << "do: close, portal: hall-door";
    QTest::newRow("relink") << "do: relink, portal: door, to: attic-door";
    QTest::newRow("take the far end away") << "do: relink, portal: attic-door, to: hall-door";
  }

  void aPortalChangeWaitsForTravellersInIt() {
    QFETCH(const QString, action);
    const Level level = yardWith({"then: [{" + action.toStdString() + "}]"});
    PlayFixture standing(level, {0, 0, 0.1});
    QCOMPARE(standing.wait(1).simulation().ruleState().pendingRules, std::vector<Id>{"r0"});
    QCOMPARE(linkOf(standing, "door") + " " + linkOf(standing, "hall-door"), "hall-door door");
    QVERIFY(standing.walk(0.5).simulation().ruleState().pendingRules.empty());
    QCOMPARE(standing.player().space, "hall");

    PlayFixture watching(with(level, {crate("wedge", {0, 0.3, -0.1})}), {0, 0, 10});
    QCOMPARE(watching.wait(2).simulation().ruleState().pendingRules, std::vector<Id>{"r0"});
  }

  void aRapidlyRelinkedDoorNeverSplitsThePlayer() {
    VERIFY_PROPERTY([] {
      const std::string seconds = std::to_string(*rc::gen::inRange(0, 30)) + "e-2";
      PlayFixture game(
          yardWith({"then: [{do: timer, name: t}]",
                    "when: {event: timer, name: t}, then: [{do: timer, name: t, seconds: " + seconds + "}]",
                    "when: {event: timer, name: t}, if: not n, then: [{do: set, name: n}, {do: relink, portal: door, "
                    "to: attic-door}]",
                    "when: {event: timer, name: t}, if: n, then: [{do: set, name: n, value: 0}, {do: relink, portal: "
                    "door, to: hall-door}]"}),
          {0, 0, 0.5 + *rc::gen::inRange(0, 100) / 200.0});
      const double input = 0.3 + *rc::gen::inRange(0, 70) / 100.0;
      std::set<Id> linksWhileInside;
      for (int tick = 0; tick < 120; ++tick) {
        const double z = game.walk(kTick, {0, input}).player().position.z;
        RC_ASSERT(std::isfinite(z));
        if (std::abs(z) < 0.29) linksWhileInside.insert(linkOf(game, "door"));
      }
      RC_ASSERT(linksWhileInside.size() == 1U);
    });
  }

  void aNewerActionReplacesAPendingOne() {
    PlayFixture game = yard({"unseen: true, then: [{do: close, portal: door}]",
                             "when: {event: enter, volume: porch}, then: [{do: open, portal: door}]"});
    QCOMPARE(linkOf(turnRound(game.walk(1).wait(0.2)), "door"), "hall-door");
  }

  void rulesThatTriggerEachOtherRunOneRoundPerTick() {
    PlayFixture game = yard({"then: [{do: add, name: a}]", counting("event: count, name: a", "b"),
                             counting("event: count, name: b", "a"),
                             "when: {event: count, name: a}, then: [{do: add, name: big, value: 1000000000}]"});
    game.wait(1);
    QCOMPARE(count(game, "a") + count(game, "b"), kTicksPerSecond);
    QCOMPARE(count(game, "big"), kMaxCounterValue);
  }
};

LIMEN_TEST(RulesTest)

}  // namespace limen::test

#include "rules_test.moc"
