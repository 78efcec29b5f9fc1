// The Godot add-on plays rules, movers, the gun and whole samples as Limen does, and fits into a game of one's own.
#include <QCoreApplication>
#include <QJsonDocument>

#include "editor/engine/gameplay/script_player.h"
#include "tests/runtimes/external_programs.h"
#include "tests/runtimes/godot_levels.h"
#include "tests/support/rule_cases.h"
#include "tests/support/suite.h"

namespace limen::test {

class GodotPlayTest : public QObject {
  Q_OBJECT

  /// Plays each level with its input, in one run of Godot.
  static QJsonArray playAll(const std::vector<std::string>& levels, const std::vector<std::string>& inputs) {
    const ExportedLevel exported("room", "godot");
    exported.addLevels(levels);
    QJsonArray jobs;
    for (const std::string& input : inputs) {
      jobs << QJsonObject{{"scene", QString("res://levels/%1.tscn").arg(jobs.size())},
                          {"script", scriptAsJson(parseWalkInput(input).value())}};
    }
    return exported.run(jobs);
  }

  template <class Case>
  static void addRows(const std::vector<Case>& cases, const QJsonArray& results) {
    QTest::addColumn<int>("index");
    QTest::addColumn<QJsonObject>("result");
    for (int index = 0; index < std::ssize(cases); ++index)
      QTest::newRow(cases[index].name) << index << results[index].toObject();
  }

 private slots:
  void theSharedRuleCasesHold_data() {
    std::vector<std::string> levels;
    std::vector<std::string> inputs;
    for (const RuleCase& one : ruleCases()) {
      levels.push_back(one.levelText());
      inputs.emplace_back(one.input);
    }
    addRows(ruleCases(), playAll(levels, inputs));
  }

  void theSharedRuleCasesHold() {
    QFETCH(const int, index);
    QFETCH(const QJsonObject, result);
    const RuleCase one = ruleCases()[index];
    QJsonObject counters;
    for (const auto& [name, value] : one.counters) counters[name.c_str()] = value;
    QCOMPARE(result["counters"].toObject(), counters);
    QCOMPARE(result["player"]["space"].toString(), one.space);
  }

  void travellersEndWhereLimensDo_data() {
    std::vector<std::string> levels;
    std::vector<std::string> inputs;
    for (const PlayCase& one : playCases()) {
      levels.push_back(one.level);
      inputs.emplace_back(one.input);
    }
    addRows(playCases(), playAll(levels, inputs));
  }

  void travellersEndWhereLimensDo() {
    QFETCH(const int, index);
    QFETCH(const QJsonObject, result);
    const PlayCase one = playCases()[index];
    const Level level = loadTestLevel(one.level);
    Simulation simulation(Geometry(level), spawnOf(level));
    playScript(simulation, parseWalkInput(one.input).value());
    qInfo("%.4f m from Limen", glm::distance(vectorOf(result["player"]["position"]), simulation.player().position));
    COMPARE_NEAR(vectorOf(result["player"]["position"]), simulation.player().position, 0.1);
    QCOMPARE(result["player"]["crossings"].toInt(), simulation.player().crossings);
    for (const BodyState& body : simulation.bodies())
      COMPARE_NEAR(vectorOf(result["bodies"][body.id.c_str()]["position"]), body.position, 0.3);
  }

  void keptWalksFinishTheSamples() {
    const std::vector<std::string> samples{"behind-you.yaml", "crane.yaml", "gun-and-fling.yaml", "lamplighter.yaml"};
    std::vector<std::string> inputs(samples.size());
    std::ranges::transform(samples, inputs.begin(),
                           [](const std::string& name) { return loadTestLevel(name).walks.inOrder().at(0)->input; });
    const QJsonArray results = playAll(samples, inputs);
    for (int index = 0; index < std::ssize(samples); ++index)
      QVERIFY2(results[index]["finished"].isDouble(), samples[index].c_str());
  }

  /// example_checks.gd has the checks, and prints an error for each that fails.
  void theExampleProjectWorks() {
    const ExportFolder folder;
    std::filesystem::copy(sourcePath("resources/godot/example"), folder / "game");
    const QString project = (folder / "game").c_str();
    runProgram(QCoreApplication::applicationDirPath() + "/limen",
               {"export", project + "/arena.yaml", "--format", "godot", "-o", project});
    runGodot(project, {"--headless", "--import"});
    const QString results = (folder / "passed.json").c_str();
    runGodot(project, {"--windowed", "--resolution", "160x120", "--fixed-fps", "30", "-s",
                       runtimeFile("example_checks.gd"), "--", results});
    QCOMPARE(folder.json("passed.json")["checks"].toInt(), 28);
  }

  void godotsEditorOpensALevelWithoutErrors() {
    const ExportedLevel exported("hut.yaml", "godot");
    const QString errors =
        runProgram(runtimeFile("godot"), {"--headless", "--path", exported.pathOf("project"), "--editor",
                                          "--quit-after", "200", "res://levels/hut.tscn"})
            .errors;
    QVERIFY2(!errors.contains("ERROR"), qPrintable(errors));
  }

  void aPlayerOutsideTheWorldGetsOneMessage() {
    const ExportedLevel exported("room", "godot");
    exported.folder().write("project/alone.tscn", R"([gd_scene format=3]
[ext_resource type="Script" path="res://addons/limen/player.gd" id="player"]
[node name="Alone" type="CharacterBody3D"]
script = ExtResource("player"))");
    const QString errors = runProgram(runtimeFile("godot"), {"--headless", "--path", exported.pathOf("project"),
                                                             "--quit-after", "30", "res://alone.tscn"})
                               .errors;
    QVERIFY2(errors.count("ERROR") == 1 && errors.contains("must be under a LimenWorld"), qPrintable(errors));
  }
};

LIMEN_TEST(GodotPlayTest)

}  // namespace limen::test

#include "godot_play_test.moc"
