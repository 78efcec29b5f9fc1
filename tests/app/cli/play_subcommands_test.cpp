// `limen play` and `test`.
#include <QRegularExpression>

#include "tests/app/cli/command_line_fixture.h"
#include "tests/support/export_folder.h"

namespace limen::test {

class PlaySubcommandsTest : public QObject, CommandLineFixture {
  Q_OBJECT

 private slots:
  void init() { resetFolder(); }

  void playPrintsWhereThePlayerEndsUp() {
    const QJsonObject state = runExpecting(0, "play shed.yaml --script walk.yaml").json();
    QCOMPARE(state["seconds"].toDouble(), 2);
    QCOMPARE(state["bodies"], QJsonValue(QJsonObject()));
    const QJsonValue player = state["player"];
    QCOMPARE(player["space"].toString(), "hall");
    QCOMPARE(player["crossings"].toInt(), 1);
    QCOMPARE(player["scale"].toDouble(), 1);
    COMPARE_NEAR(vectorOf(player["position"]), glm::dvec3(4, 0, 0), 0.1);
    COMPARE_NEAR(vectorOf(player["velocity"]), glm::dvec3(0), 1e-6);
    COMPARE_NEAR(vectorOf(player["up"]), glm::dvec3(0, 1, 0), 1e-6);
    COMPARE_NEAR(vectorOf(player["forward"]), glm::dvec3(1, 0, 0), 1e-6);
  }

  void playUsesTheStartOptionsAndListsBodies() {
    writeShedWith("material: red", "material: red, body: {mass: 5}");
    const QJsonObject state =
        run("play shed.yaml --script walk.yaml --space=hall --position=-5,0,2 --rotation=0,-90,0").json();
    COMPARE_NEAR(vectorOf(state["player"]["position"]), glm::dvec3(1, 0, 2), 0.1);
    const QJsonValue chest = state["bodies"]["chest"];
    QCOMPARE(chest.toObject().keys(), QStringList({"crossings", "position", "scale", "space", "velocity"}));
    QCOMPARE(chest["space"].toString(), "hall");
    COMPARE_NEAR(vectorOf(chest["position"]), glm::dvec3(2, 0.5, 0), 0.01);
  }

  void theTraceHasALineForEveryTickAndIsTheSameEachTime() {
    const RunResult result = run("play shed.yaml --script walk.yaml --trace first.jsonl");
    const QStringList lines = read("first.jsonl").split('\n', Qt::SkipEmptyParts);
    QCOMPARE(lines.size(), 240);
    QCOMPARE(QJsonDocument::fromJson(lines.first().toUtf8())["seconds"].toDouble(), 1.0 / 120);
    QCOMPARE(lines.last() + '\n', result.output);
    QCOMPARE(run("play shed.yaml --script walk.yaml --trace second.jsonl").status, 0);
    QCOMPARE(read("second.jsonl"), read("first.jsonl"));
  }

  void everyScriptErrorHasALocation() {
    write("walk.yaml", "- {walk: [0, 2]}\n- {fly: true}\n");
    const RunResult result = runExpecting(1, "play shed.yaml --script walk.yaml");
    QCOMPARE(result.output, "");
    QVERIFY2(result.errors.startsWith("walk.yaml:1:10: ") && result.errors.contains("\nwalk.yaml:2:4: "),
             qPrintable(result.errors));
  }

  void testPassesOnTheSamplesAndNamesTheWallThatBlocksAWalk() {
    const QString sample = sourcePath("samples/gun-and-fling.yaml").c_str();
    const RunResult passing = runExpecting(0, "test " + sample + " " + sourcePath("samples/behind-you.yaml").c_str());
    QCOMPARE(passing.output.count(": ok: walk "), 2);

    const QString wall = "      barrier: {shape: box, position: [0, 12, -21], size: [12, 4, 0.2]}\n";
    write("walled.yaml", QString::fromStdString(sourceText("samples/gun-and-fling.yaml"))
                             .replace("      skylight:", wall + "      skylight:"));
    const RunResult walled = runExpecting(1, "test walled.yaml");
    QVERIFY2(walled.output.contains(QRegularExpression(
                 "^walled.yaml:\\d+:3: failed: .* in 'chamber' at \\[.*, 10, -20.6\\], against 'barrier'")),
             qPrintable(walled.output));
    QCOMPARE(run("test gone.yaml").status, 1);
    QVERIFY(run("test shed.yaml").errors.contains("keeps no walks"));
  }
};

LIMEN_TEST(PlaySubcommandsTest)

}  // namespace limen::test

#include "play_subcommands_test.moc"
