// `limen new`, `check`, `schema`, `format`, `import` and `export`.
#include <QJsonArray>
#include <QRegularExpression>

#include "editor/io/yaml/level_file.h"
#include "tests/app/cli/command_line_fixture.h"

namespace limen::test {

class FileSubcommandsTest : public QObject, CommandLineFixture {
  Q_OBJECT

 private slots:
  void init() { resetFolder(); }

  void newWritesTheRoomOrAnotherTemplate() {
    QCOMPARE(run("new plain.yaml").status, 0);
    QVERIFY(read("plain.yaml").contains("main-room: {shape: room"));
    QCOMPARE(run("new loop.yaml --template short-loop --rooms 5").status, 0);
    QCOMPARE(readLevel(read("loop.yaml").toStdString(), "loop")->level.spaces.size(), 5U);
    QCOMPARE(run("check loop.yaml").output, "");
  }

  void importAndExportTakeTheirUnits() {
    write("yard.map", QString::fromStdString(sourceText("tests/io/import/yard.map")));
    QVERIFY(runExpecting(0, "import yard.map -o yard.yaml --units-per-metre 64").errors.contains("warning: "));
    QCOMPARE(readLevel(read("yard.yaml").toStdString(), "yard")->level.settings.spawn->position, glm::dvec3(0.5, 0, 2));
    runExpecting(0, "export yard.yaml -o out.map --units-per-metre 64");
    QVERIFY(read("out.map").contains("32 -128 24"));
    runExpecting(2, "import yard.map -o yard.yaml --units-per-metre 0");
    QVERIFY(runExpecting(1, "import shed.yaml -o yard.yaml").errors.startsWith("shed.yaml:1:1: "));
  }

  void newReplacesAFileOnlyByForce() {
    QVERIFY(runExpecting(1, "new shed.yaml").errors.startsWith("shed.yaml:1:1: the file exists"));
    QCOMPARE(read("shed.yaml"), kShedLevel);
    QCOMPARE(run("new shed.yaml --force").status, 0);
    QVERIFY(read("shed.yaml").contains("main-room"));
  }

  void newRefusesUnknownTemplatesAndRoomCounts() {
    QVERIFY(run("new a.yaml --template hut").errors.contains("bigger-inside"));
    for (const QString options : {"--template hut", "--rooms 3", "--template short-loop --rooms 0",
                                  "--template short-loop --rooms 100", "--template short-loop --rooms 2.5"}) {
      QCOMPARE(run("new a.yaml " + options).status, 2);
    }
    QCOMPARE(read("a.yaml"), "(no such file)");
    QCOMPARE(run("new missing/a.yaml").status, 1);
  }

  void checkIsSilentAboutAValidLevel() {
    const RunResult result = runExpecting(0, "check shed.yaml");
    QCOMPARE(result.output + result.errors, "");
    QCOMPARE(run("check shed.yaml --json").output, "{\"problems\":[]}\n");
  }

  void checkPassesWithWarningsAlone() {
    writeShedWith(", link: door", ", colour: 1");
    const RunResult result = runExpecting(0, "check shed.yaml");
    const QStringList lines = result.output.split('\n', Qt::SkipEmptyParts);
    QCOMPARE(lines.size(), 3);
    QVERIFY(lines[0].endsWith("[dead-end-space]"));
    QVERIFY2(lines[1].startsWith("shed.yaml:18:7: warning: "), qPrintable(lines[1]));
    QVERIFY(lines[1].endsWith("[unlinked-portal]"));
    QVERIFY(lines[2].endsWith("[unknown-key]"));
  }

  void checkFailsOnAnErrorAndNamesTheEntry() {
    writeShedWith("link: door", "link: gate, colour: 1");
    const RunResult plain = runExpecting(1, "check shed.yaml");
    QVERIFY2(plain.output.startsWith("shed.yaml:18:7: error: "), qPrintable(plain.output));

    const RunResult result = runExpecting(1, "check shed.yaml --json");
    const QJsonArray problems = result.json()["problems"].toArray();
    QCOMPARE(problems.size(), 3);
    QCOMPARE(problems[0]["severity"].toString(), "error");
    QCOMPARE(problems[0]["code"].toString(), "broken-link");
    QCOMPARE(problems[0]["id"].toString(), "way-out");
    QCOMPARE(problems[0]["line"].toInt(), 18);
    QVERIFY(problems[0]["message"].toString().contains("gate"));
    QCOMPARE(problems[1]["severity"].toString(), "warning");
  }

  void checkWithBudgetFailsWhereAViewIsCutOffAndSaysHowToRenderIt() {
    const RunResult within = runExpecting(0, "check shed.yaml --budget --json");
    QCOMPARE(within.json().value("worst_views")[0]["views"].toInt(), 1);

    QCOMPARE(run("new stairs.yaml --template endless-stairs").status, 0);
    write("stairs.yaml", read("stairs.yaml") + "recursion: {max_views: 1}\n");
    QCOMPARE(run("check stairs.yaml").status, 0);
    const RunResult over = runExpecting(1, "check stairs.yaml --budget");
    const QString options = QRegularExpression("sight: (.*) .over-budget").match(over.output).captured(1);
    QVERIFY2(options.startsWith("--space=stairwell --position="), qPrintable(over.output));
    write("stairs.yaml", read("stairs.yaml").replace("max_views: 1", "max_views: 9"));
    QVERIFY(run("render stairs.yaml --stats --view=flat " + options).json().value("views").toInt() > 1);
  }

  void checkPrintsJsonEvenForAnUnreadableFile() {
    write("bad.yaml", "limen: 1\nspaces: [\n");
    const RunResult result = runExpecting(1, "check bad.yaml --json");
    QCOMPARE(result.json().value("problems")[0]["code"].toString(), "unreadable");
    QVERIFY(result.errors.startsWith("bad.yaml:"));
  }

  void checkReportsParseErrorsWarningsAndBrokenLinksInOneRun() {
    write("shed.yaml", QString(kShedLevel)
                           .replace("\"#ff0000\"", "crimson")
                           .replace("[30, 1, 30]", "[30, 0, 30]")
                           .replace("link: door", "link: dor")
                           .replace("material: red", "materal: red"));
    QStringList found;
    for (const QJsonValue problem : run("check shed.yaml --json").json().value("problems").toArray()) {
      found << QString::number(problem["line"].toInt()) + " " + problem["code"].toString();
    }
    QCOMPARE(found, QStringList({"5 unreadable", "9 unreadable", "18 broken-link", "16 unknown-key"}));
    const RunResult plain = runExpecting(1, "check shed.yaml");
    QCOMPARE((plain.errors + plain.output).count('\n'), 4);
  }

  void schemaPrintsThePublishedSchema() {
    QCOMPARE(run("schema").output.toStdString(), sourceText("resources/level.schema.json"));
  }

  void formatWritesWhatTheEditorSaves() {
    writeShedWith("name: Shed", "# Mine\nname:     Shed");
    const QString unformatted = read("shed.yaml");
    const QString saved = QString::fromStdString(writeLevel(readLevel(unformatted.toStdString(), "").value().level));
    QVERIFY(saved.contains("# Mine\nname: Shed\n"));

    QCOMPARE(run("format shed.yaml -o tidy.yaml").status, 0);
    QCOMPARE(read("tidy.yaml"), saved);
    QCOMPARE(read("shed.yaml"), unformatted);
    QCOMPARE(run("format shed.yaml").status, 0);
    QCOMPARE(read("shed.yaml"), saved);
  }

  void formatKeepsAnUnknownKeyAndWarnsOfIt() {
    writeShedWith("name: Shed", "author: Ada");
    const RunResult result = runExpecting(0, "format shed.yaml");
    QVERIFY2(result.errors.startsWith("shed.yaml:2:1: warning: "), qPrintable(result.errors));
    QVERIFY(read("shed.yaml").contains("author: Ada"));
  }

  void exportUsesTheExtensionOrTheFormatAndSaysWhatIsLost() {
    const RunResult glb = runExpecting(0, "export shed.yaml -o out.glb");
    QCOMPARE(glb.output, "");
    QVERIFY(glb.errors.contains("note: glTF has no portals"));
    QVERIFY(read("out.glb").startsWith("glTF"));
    QCOMPARE(run("export shed.yaml -o out.data --format json").status, 0);
    QVERIFY(read("out.data").contains("limen-export"));
    QCOMPARE(run("export shed.yaml -o game --format godot --holes").status, 0);
    QVERIFY(read("game/project.godot").contains("res://levels/shed.tscn"));
  }

  void exportRefusesWhatItCannotUnderstandOrMustNotReplace() {
    for (const char* arguments : {"shed.yaml", "shed.yaml -o out.xyz", "shed.yaml -o out.glb --format unity"}) {
      QCOMPARE(run(QString("export ") + arguments).status, 2);
    }
    QCOMPARE(run("export nowhere.yaml -o out.glb").status, 1);
    const RunResult overItself = runExpecting(1, "export shed.yaml -o ./shed.yaml --format json");
    QVERIFY(overItself.errors.contains("it will not be replaced"));
    QCOMPARE(read("shed.yaml"), kShedLevel);
  }
};

LIMEN_TEST(FileSubcommandsTest)

}  // namespace limen::test

#include "file_subcommands_test.moc"
