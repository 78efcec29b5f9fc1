#include "editor/io/yaml/script_reader.h"

#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

class ScriptReaderTest : public QObject {
  Q_OBJECT
 private slots:
  void stepsAreRoundedToWholeTicksAndWalkOnlyWhileTheyLast() {
    const auto script = readScript("- {turn: 90, look: -10}\n- {walk: [0, 1], seconds: 0.503}\n- {seconds: 0.5}", "s");
    PlayFixture fixture(lawn(), {0, 0, 0});
    QCOMPARE(fixture.play(script.value()).history().size(), 120);
    COMPARE_NEAR(fixture.player().position, glm::dvec3(-2, 0, 0), 1e-3);
  }

  void everyErrorIsReportedWithItsLocation() {
    const auto script = readScript("- {walk: [0, 2]}\n- {seconds: -1, fly: true}\n- 7\n- {turn: left}", "s.yaml");
    QCOMPARE(linesOf(script.error()),
             "s.yaml:1:10: 'walk' must be [right, forward], each from -1 to 1\n"
             "s.yaml:2:13: 'seconds' must be from 0 to 86400, not '-1'\n"
             "s.yaml:2:17: 'fly' is not a key of a step, which has walk, seconds, turn, look, jump, run, crouch, grab, "
             "throw and fire\n"
             "s.yaml:3:3: a step must be a map such as {seconds: 1}, not '7'\n"
             "s.yaml:4:10: 'turn' must be a finite number, not 'left'");
  }

  void aScriptAcceptsTheSameYamlAsALevel() {
    const auto script =
        readScript("\xEF\xBB\xBF- &go {Walk: ['0', 1e0], seconds: \"2\"}\r\n- {<<: *go, RUN: True}\r\n", "s.yaml");
    QCOMPARE(script.value().size(), 2U);
    QCOMPARE(script->back().walk, glm::dvec2(0, 1));
    QCOMPARE(script->back().seconds, 2.0);
    QVERIFY(script->back().run);
    QCOMPARE(linesOf(readScript("- {walk: [0, x]}\n- {secnds: 1}\n- {turn: .nan}\n", "s.yaml").error()),
             "s.yaml:1:14: 'walk' must be a finite number, not 'x'\n"
             "s.yaml:2:4: 'secnds' is not a key of a step; did you mean 'seconds'?\n"
             "s.yaml:3:10: 'turn' must be a finite number, not '.nan'");
  }

  void aScriptIsAList() {
    QCOMPARE(linesOf(readScript("seconds: 1", "s.yaml").error()),
             "s.yaml:1:1: a script must be a list of steps, not a map");
  }
};

LIMEN_TEST(ScriptReaderTest)
#include "script_reader_test.moc"
