// What the checks know of rules.
#include "editor/checks/problems.h"
#include "tests/checks/check_levels.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/rule_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class RuleChecksTest : public QObject {
  Q_OBJECT

  static Level soundWith(const std::string& rules) { return levelOf(kSoundLevel + ("rules:\n  r: {" + rules + "}")); }
  static std::string codesOf(const Level& level) {
    std::string codes;
    for (const Problem& problem : checkLevel(level))
      codes += (codes.empty() ? "" : "; ") + problem.code + " " + problem.id;
    return codes;
  }

 private slots:
  void aRuleThatCannotWorkIsAProblem() {
    QCOMPARE(codesOf(soundWith("when: {event: press, object: chest}, if: n, then: [{do: add, name: n}]")), "");
    QCOMPARE(codesOf(soundWith("when: {event: press}, then: [{do: finish}]")), "incomplete-rule r");
    QCOMPARE(codesOf(soundWith("then: [{do: relink, portal: door}]")), "incomplete-rule r");
    QCOMPARE(codesOf(soundWith("")), "incomplete-rule r");
    QCOMPARE(codesOf(soundWith("if: lap, then: [{do: add, name: laps}]")), "unset-name r");
    QCOMPARE(codesOf(soundWith("when: {event: timer, name: t}, then: [{do: finish}]")), "unset-name r");
    QCOMPARE(codesOf(soundWith("when: {event: enter, volume: gone}, then: [{do: finish}]")), "missing-volume r");
    QCOMPARE(codesOf(soundWith("then: [{do: open, portal: gone}]")), "missing-portal r");
    QCOMPARE(codesOf(soundWith("then: [{do: hide, object: gone}]")), "missing-object r");
  }

  void aGunNeedsSomethingToShootAt() {
    Level level = levelOf(kSoundLevel + std::string("gun: {}"));
    QCOMPARE(codesOf(level), "idle-gun gun");
    level.materials.put(*levelOf(kGunRange).materials.find("white"));
    QCOMPARE(codesOf(level), "");
  }

  void aSpaceThatOnlyARuleLeadsToIsReached() {
    Level level = soundWith("then: [{do: relink, portal: hatch, to: steps}]");
    for (const char* id : {"hatch", "steps"}) level.portals.edit(id, [](Portal& portal) { portal.link.clear(); });
    QCOMPARE(codesOf(level), "");
    level.rules.erase("r");
    QVERIFY(codesOf(level).find("unreachable-space cellar") != std::string::npos);
  }

  void aLinkThatARuleMakesIsCheckedAsAnyOther() {
    const Level level = soundWith("then: [{do: relink, portal: door, to: steps, both_ways: false}]");
    const Problem problem = checkLevel(level).at(0);
    QCOMPARE(problem.code, "unequal-proportions");
    QVERIFY2(problem.message.find("by rule r") != std::string::npos, problem.message.c_str());
    QVERIFY(findEntry(level, problem.ref));
  }

  void whatARuleTakesAwayMayBlockAnExit() {
    Level level = soundWith("then: [{do: hide, object: chest}]");
    level.objects.edit("chest", [](Object& chest) { chest.position.x = 5.1; });
    QCOMPARE(codesOf(level), "");
  }

  void theLastSpaceNeedsNoWayOut() {
    Level level = soundWith("when: {event: cross, portal: hatch}, then: [{do: finish}]");
    level.portals.edit("steps", [](Portal& steps) { steps.link.clear(); });
    QCOMPARE(codesOf(level), "unlinked-portal steps");
  }
};

LIMEN_TEST(RuleChecksTest)

}  // namespace limen::test

#include "rule_checks_test.moc"
