// Tests the checks that involve rules.
#include "tests/checks/check_levels.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/rule_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class RuleChecksTest : public QObject {
  Q_OBJECT

  static Level levelWithRule(const std::string& rules) {
    return levelOf(kValidLevel + ("rules:\n  r: {" + rules + "}"));
  }

 private slots:
  void aRuleThatCannotWorkIsAProblem() {
    QCOMPARE(problemsOf(levelWithRule("when: {event: press, object: chest}, if: n, then: [{do: add, name: n}]")), "");
    QCOMPARE(problemsOf(levelWithRule("when: {event: press}, then: [{do: finish}]")), "incomplete-rule r");
    QCOMPARE(problemsOf(levelWithRule("then: [{do: relink, portal: door}]")), "incomplete-rule r");
    QCOMPARE(problemsOf(levelWithRule("")), "incomplete-rule r");
    QCOMPARE(problemsOf(levelWithRule("if: lap, then: [{do: add, name: laps}]")), "unset-name r");
    QCOMPARE(problemsOf(levelWithRule("when: {event: timer, name: t}, then: [{do: finish}]")), "unset-name r");
    QCOMPARE(problemsOf(levelWithRule("when: {event: enter, volume: gone}, then: [{do: finish}]")), "missing-volume r");
    QCOMPARE(problemsOf(levelWithRule("then: [{do: open, portal: gone}]")), "missing-portal r");
    QCOMPARE(problemsOf(levelWithRule("then: [{do: hide, object: gone}]")), "missing-object r");
  }

  void motionThatHasNoEffectIsAProblem() {
    const auto problemsWith = [](const std::function<void(Object&)>& change) {
      Level level = levelOf(kValidLevel);
      level.objects.edit("chest", change);
      return problemsOf(level);
    };
    QCOMPARE(problemsWith([](Object& chest) { chest.edit().spin.y = 10; }), "");
    QCOMPARE(problemsWith([](Object& chest) { chest.edit().hinge.emplace(); }), "ineffective-motion chest");
    QCOMPARE(problemsWith([](Object& chest) { chest.parent = "gone"; }), "missing-object chest");
  }

  void aGunNeedsSomethingToShootAt() {
    Level level = levelOf(kValidLevel + std::string("gun: {}"));
    QCOMPARE(problemsOf(level), "idle-gun gun");
    level.materials.put(*levelOf(kGunRange).materials.find("white"));
    QCOMPARE(problemsOf(level), "");
  }

  void aSpaceThatOnlyARuleLeadsToIsReached() {
    Level level = levelWithRule("then: [{do: relink, portal: hatch, to: steps}]");
    for (const char* id : {"hatch", "steps"}) level.portals.edit(id, [](Portal& portal) { portal.link.clear(); });
    QCOMPARE(problemsOf(level), "");
    level.rules.erase("r");
    QVERIFY(problemsOf(level).contains("unreachable-space cellar"));
  }

  void aLinkThatARuleMakesIsCheckedAsAnyOther() {
    const Level level = levelWithRule("then: [{do: relink, portal: door, to: steps, both_ways: false}]");
    const Problem problem = checkLevel(level).at(0);
    QCOMPARE(problem.code, "unequal-proportions");
    QVERIFY2(problem.message.find("by rule r") != std::string::npos, problem.message.c_str());
    QVERIFY(findEntry(level, problem.ref));
  }

  void anObjectThatARuleHidesMayBlockAnExit() {
    Level level = levelWithRule("then: [{do: hide, object: chest}]");
    level.objects.edit("chest", [](Object& chest) { chest.position.x = 5.1; });
    QCOMPARE(problemsOf(level), "");
  }

  void theLastSpaceNeedsNoWayOut() {
    Level level = levelWithRule("when: {event: cross, portal: hatch}, then: [{do: finish}]");
    level.portals.edit("steps", [](Portal& steps) { steps.link.clear(); });
    QCOMPARE(problemsOf(level), "unlinked-portal steps");
  }
};

LIMEN_TEST(RuleChecksTest)

}  // namespace limen::test

#include "rule_checks_test.moc"
