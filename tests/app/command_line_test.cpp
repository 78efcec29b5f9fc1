// The real program, run without a display as a script would run it.
#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include "editor/level/files.h"
#include "editor/level/level_file.h"
#include "tests/support/exporting.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class CommandLineTest : public QObject {
  Q_OBJECT

  struct Outcome {
    int status = -1;  ///< stays so after a crash or a hang
    QString results;
    QString messages;

    QJsonObject json() const { return QJsonDocument::fromJson(results.toUtf8()).object(); }
  };

  /// Runs in the test's folder. Standard output goes to `resultsFile` where one is named.
  Outcome run(const QString& arguments, const QString& resultsFile = {}) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder_->path());
    process.setStandardOutputFile(resultsFile);
    process.start(QCoreApplication::applicationDirPath() + "/limen", QProcess::splitCommand(arguments));
    if (!process.waitForFinished(120000) || process.exitStatus() != QProcess::NormalExit) return {};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
  }

  void write(const QString& name, const QString& text) const {
    QVERIFY(writeFile(folder_->filePath(name).toStdString(), text.toStdString()));
  }

  QString read(const QString& name) const {
    return QString::fromStdString(readFile(folder_->filePath(name).toStdString()).value_or("(no such file)"));
  }

  void writeShedWith(const QString& before, const QString& after) const {
    QVERIFY(QString(kShedLevel).contains(before));
    write("shed.yaml", QString(kShedLevel).replace(before, after));
  }

  /// A small picture of the shed level; null if the program fails.
  QImage rendered(const QString& options) const {
    if (run("render shed.yaml -o out.png --size=160x120 " + options).status != 0) return {};
    return QImage(folder_->filePath("out.png"));
  }

  /// In the middle of the door, where the chest is seen from the spawn.
  static constexpr QPoint kOnTheChest{80, 72};

  std::optional<QTemporaryDir> folder_;

 private slots:
  void init() {
    folder_.emplace();
    write("shed.yaml", kShedLevel);
    write("walk.yaml", "- {walk: [0, 1], seconds: 1.5}\n- {turn: 180}\n- {seconds: 0.5}\n");
  }

  void theVersionIsOneLine() {
    const Outcome outcome = run("--version");
    QCOMPARE(outcome.status, 0);
    QVERIFY(QRegularExpression("\\Alimen \\d+\\.\\d+\\.\\d+\n\\z").match(outcome.results).hasMatch());
  }

  void newWritesTheRoomOrAnotherTemplate() {
    QCOMPARE(run("new plain.yaml").status, 0);
    QVERIFY(read("plain.yaml").contains("main-room: {shape: room"));
    QCOMPARE(run("new loop.yaml --template short-loop --rooms 5").status, 0);
    QCOMPARE(readLevel(read("loop.yaml").toStdString(), "loop")->level.spaces.size(), 5U);
    QCOMPARE(run("check loop.yaml").results, "");
  }

  void newReplacesAFileOnlyByForce() {
    const Outcome refused = run("new shed.yaml");
    QCOMPARE(refused.status, 1);
    QVERIFY(refused.messages.startsWith("shed.yaml:1:1: the file exists"));
    QCOMPARE(read("shed.yaml"), kShedLevel);
    QCOMPARE(run("new shed.yaml --force").status, 0);
    QVERIFY(read("shed.yaml").contains("main-room"));
  }

  void newRefusesUnknownTemplatesAndRoomCounts() {
    QVERIFY(run("new a.yaml --template hut").messages.contains("bigger-inside"));
    for (const QString options : {"--template hut", "--rooms 3", "--template short-loop --rooms 0",
                                  "--template short-loop --rooms 100", "--template short-loop --rooms 2.5"}) {
      QCOMPARE(run("new a.yaml " + options).status, 2);
    }
    QCOMPARE(read("a.yaml"), "(no such file)");
    QCOMPARE(run("new missing/a.yaml").status, 1);
  }

  void helpNamesEveryCommandAndEachHasItsOwn() {
    const Outcome overview = run("--help");
    QCOMPARE(overview.status, 0);
    for (const auto& [name, option] : std::map<QString, QString>{{"new", "--template"},
                                                                 {"check", "--json"},
                                                                 {"format", "--output"},
                                                                 {"render", "--max-depth"},
                                                                 {"test", "walks"},
                                                                 {"play", "--trace"}}) {
      QVERIFY(overview.results.contains("limen " + name + " LEVEL"));
      const Outcome own = run(name + " --help");
      QCOMPARE(own.status, 0);
      QVERIFY(own.results.startsWith("Usage: limen " + name));
      QVERIFY(own.results.contains(option));
      QCOMPARE(own.messages, "");
    }
  }

  void wrongUsageExitsWithTwoAndSaysWhy_data() {
    QTest::addColumn<QString>("cause");
    for (const auto& [arguments, cause] :
         std::map<std::string, QString>{{"--colour", "--colour"},
                                        {"paint shed.yaml", "'paint' is not a command"},
                                        {"check", "one level file"},
                                        {"check shed.yaml walk.yaml", "one level file"},
                                        {"check shed.yaml --xml", "xml"},
                                        {"format shed.yaml -o", "-o"},
                                        {"format shed.yaml --output=", "--output needs a value"},
                                        {"play shed.yaml", "--script"},
                                        {"play shed.yaml --script=walk.yaml --trace=", "--trace needs a value"},
                                        {"play shed.yaml --script=walk.yaml --space=attic", "no space 'attic'"},
                                        {"play shed.yaml --script=walk.yaml --position=1,2", "--position"},
                                        {"render shed.yaml", "-o OUT.png"},
                                        {"render shed.yaml -o shed.yaml", "ending in .png"},
                                        {"render shed.yaml -o out.png --rotation=0,nan,0", "--rotation"},
                                        {"render shed.yaml -o out.png --size=0x10", "--size"},
                                        {"render shed.yaml -o out.png --size=16385x10", "to 16384"},
                                        {"schema shed.yaml", "takes no file"},
                                        {"render shed.yaml -o out.png --fov=180", "--fov"},
                                        {"render shed.yaml -o out.png --max-depth=255", "--max-depth"},
                                        {"render shed.yaml -o out.png --time=noon", "--time"},
                                        {"render shed.yaml -o out.png --view=wire", "--view"},
                                        {"render shed.yaml -o out.png --frames=0", "--frames"}}) {
      QTest::newRow(arguments.c_str()) << cause;
    }
  }

  void wrongUsageExitsWithTwoAndSaysWhy() {
    QFETCH(const QString, cause);
    const Outcome outcome = run(QTest::currentDataTag());
    QCOMPARE(outcome.status, 2);
    QCOMPARE(outcome.results, "");
    QVERIFY2(outcome.messages.contains(cause) && outcome.messages.contains("--help"), qPrintable(outcome.messages));
    QCOMPARE(QDir(folder_->path()).entryList(QDir::Files), QStringList({"shed.yaml", "walk.yaml"}));
  }

  void theEditorSaysThatItNeedsADisplay() {
    const Outcome outcome = run("shed.yaml");
    QCOMPARE(outcome.status, 1);
    QVERIFY(outcome.messages.contains("needs a display"));
  }

  void everyCommandGivesThePlaceOfAFaultAndWritesNothing() {
    const QString bad = "limen: 1\nspaces:\n  a:\n    objects:\n      b: {shape: blob, size: [1, 1, 1]}\n";
    write("bad.yaml", bad);
    for (const QString command : {"check", "format", "render -o out", "play --script walk.yaml --trace out"}) {
      const Outcome outcome = run(command + " bad.yaml");
      QCOMPARE(outcome.status, 1);
      QCOMPARE(outcome.results, "");
      QVERIFY2(outcome.messages.startsWith("bad.yaml:5:18: ") && outcome.messages.contains("blob"),
               qPrintable(outcome.messages));
      const Outcome missing = run(command + " absent.yaml");
      QCOMPARE(missing.status, 1);
      QVERIFY(missing.messages.startsWith("absent.yaml:1:1: cannot read"));
    }
    QCOMPARE(read("bad.yaml"), bad);
    QVERIFY(!QFile::exists(folder_->filePath("out")));
  }

  void aFileThatCannotBeWrittenIsNamed() {
    for (const QString command : {"format -o", "render --size=8x8 -o", "play --script walk.yaml --trace"}) {
      const Outcome outcome = run(command + " nowhere/out shed.yaml");
      QCOMPARE(outcome.status, 1);
      QCOMPARE(outcome.results, "");
      QVERIFY2(outcome.messages.startsWith("nowhere/out:1:1: cannot write"), qPrintable(outcome.messages));
    }
  }

  void aResultThatCannotBePrintedIsAFailure() {
    const Outcome outcome = run("check shed.yaml --json", "/dev/full");
    QCOMPARE(outcome.status, 1);
    QVERIFY(outcome.messages.contains("standard output"));
  }

  void namesWithSpacesAndAccentsAreKept() {
    QCOMPARE(run("format shed.yaml -o \"été 1.yaml\"").status, 0);
    QCOMPARE(run("check \"été 1.yaml\"").status, 0);
    QVERIFY(run("check \"été 2.yaml\"").messages.startsWith("été 2.yaml:1:1: "));
  }

  void checkIsSilentAboutASoundLevel() {
    const Outcome outcome = run("check shed.yaml");
    QCOMPARE(outcome.status, 0);
    QCOMPARE(outcome.results + outcome.messages, "");
    QCOMPARE(run("check shed.yaml --json").results, "{\"problems\":[]}\n");
  }

  void checkPassesWithWarningsAlone() {
    writeShedWith(", link: door", ", colour: 1");
    const Outcome outcome = run("check shed.yaml");
    QCOMPARE(outcome.status, 0);
    const QStringList lines = outcome.results.split('\n', Qt::SkipEmptyParts);
    QCOMPARE(lines.size(), 3);
    QVERIFY(lines[0].endsWith("[dead-end-space]"));
    QVERIFY2(lines[1].startsWith("shed.yaml:18:7: warning: "), qPrintable(lines[1]));
    QVERIFY(lines[1].endsWith("[unlinked-portal]"));
    QVERIFY(lines[2].endsWith("[unknown-key]"));
  }

  void checkFailsOnAnErrorAndNamesTheThingAtFault() {
    writeShedWith("link: door", "link: gate, colour: 1");
    const Outcome plain = run("check shed.yaml");
    QCOMPARE(plain.status, 1);
    QVERIFY2(plain.results.startsWith("shed.yaml:18:7: error: "), qPrintable(plain.results));

    const Outcome outcome = run("check shed.yaml --json");
    QCOMPARE(outcome.status, 1);
    const QJsonArray problems = outcome.json()["problems"].toArray();
    QCOMPARE(problems.size(), 3);
    QCOMPARE(problems[0]["severity"].toString(), "error");
    QCOMPARE(problems[0]["code"].toString(), "broken-link");
    QCOMPARE(problems[0]["id"].toString(), "way-out");
    QCOMPARE(problems[0]["line"].toInt(), 18);
    QVERIFY(problems[0]["message"].toString().contains("gate"));
    QCOMPARE(problems[1]["severity"].toString(), "warning");
  }

  void checkWithBudgetFailsWhereAViewIsCutOffAndSaysHowToRenderIt() {
    const Outcome within = run("check shed.yaml --budget --json");
    QCOMPARE(within.status, 0);
    QCOMPARE(within.json().value("worst_views")[0]["views"].toInt(), 1);

    QCOMPARE(run("new stairs.yaml --template endless-stairs").status, 0);
    write("stairs.yaml", read("stairs.yaml") + "recursion: {max_views: 1}\n");
    QCOMPARE(run("check stairs.yaml").status, 0);
    const Outcome over = run("check stairs.yaml --budget");
    QCOMPARE(over.status, 1);
    const QString options = QRegularExpression("sight: (.*) .over-budget").match(over.results).captured(1);
    QVERIFY2(options.startsWith("--space=stairwell --position="), qPrintable(over.results));
    write("stairs.yaml", read("stairs.yaml").replace("max_views: 1", "max_views: 9"));
    QVERIFY(run("render stairs.yaml --stats --view=flat " + options).json().value("views").toInt() > 1);
  }

  void checkPrintsJsonEvenForAFileThatIsNoLevel() {
    write("bad.yaml", "limen: 1\nspaces: [\n");
    const Outcome outcome = run("check bad.yaml --json");
    QCOMPARE(outcome.status, 1);
    QCOMPARE(outcome.json().value("problems")[0]["code"].toString(), "unreadable");
    QVERIFY(outcome.messages.startsWith("bad.yaml:"));
  }

  void checkGivesFaultsWarningsAndBrokenLinksInOneRun() {
    write("shed.yaml", QString(kShedLevel)
                           .replace("\"#ff0000\"", "#ff0000")
                           .replace("[30, 1, 30]", "[30, 0, 30]")
                           .replace("link: door", "link: dor")
                           .replace("material: red", "materal: red"));
    QStringList found;
    for (const QJsonValue problem : run("check shed.yaml --json").json().value("problems").toArray()) {
      found << QString::number(problem["line"].toInt()) + " " + problem["code"].toString();
    }
    QCOMPARE(found, QStringList({"5 unreadable", "9 unreadable", "18 broken-link", "16 unknown-key"}));
    const Outcome plain = run("check shed.yaml");
    QCOMPARE(plain.status, 1);
    QCOMPARE((plain.messages + plain.results).count('\n'), 4);
  }

  void schemaPrintsThePublishedSchema() {
    QCOMPARE(run("schema").results.toStdString(), readFile(sourcePath("resources/level.schema.json")).value());
  }

  void formatWritesWhatTheEditorSaves() {
    writeShedWith("name: Shed", "# Mine\nname:     Shed");
    const QString untidy = read("shed.yaml");
    const QString saved = QString::fromStdString(writeLevel(readLevel(untidy.toStdString(), "").value().level));
    QVERIFY(saved.contains("# Mine\nname: Shed\n"));

    QCOMPARE(run("format shed.yaml -o tidy.yaml").status, 0);
    QCOMPARE(read("tidy.yaml"), saved);
    QCOMPARE(read("shed.yaml"), untidy);
    QCOMPARE(run("format shed.yaml").status, 0);
    QCOMPARE(read("shed.yaml"), saved);
  }

  void formatKeepsAnUnknownKeyAndWarnsOfIt() {
    writeShedWith("name: Shed", "author: Ada");
    const Outcome outcome = run("format shed.yaml");
    QCOMPARE(outcome.status, 0);
    QVERIFY2(outcome.messages.startsWith("shed.yaml:2:1: warning: "), qPrintable(outcome.messages));
    QVERIFY(read("shed.yaml").contains("author: Ada"));
  }

  void renderDrawsALitPictureOfTheUsualSize() {
    const Outcome outcome = run("render shed.yaml -o usual.png");
    QCOMPARE(outcome.status, 0);
    QCOMPARE(outcome.results, "");
    QCOMPARE(QImage(folder_->filePath("usual.png")).size(), QSize(1280, 720));
    QCOMPARE(rendered(""), rendered("--view=lit --fov=70 --time=0 --space=yard --position=0,1.65,4 --rotation=0,0,0"));
    QVERIFY(rendered("") != rendered("--view=flat"));
  }

  void renderLooksThroughThePortalAsFarAsItIsAllowed() {
    const QImage open = rendered("--view=flat");
    QCOMPARE(open.size(), QSize(160, 120));
    QCOMPARE(open.pixelColor(0, 0).name(), "#87b5e5");
    QCOMPARE(open.pixelColor(kOnTheChest).name(), "#ff0000");
    QCOMPARE(rendered("--view=flat --max-depth=0").pixelColor(kOnTheChest).name(), "#ff8c1a");
  }

  void renderShowsMaskIdsAsGreys() {
    writeShedWith("link: way-out", "link: way-out, mask_id: 77");
    const QImage masks = rendered("--view=masks");
    QCOMPARE(masks.pixelColor(kOnTheChest), QColor(77, 77, 77));
    QCOMPARE(masks.pixelColor(0, 0), QColor(0, 0, 0));
  }

  void renderPutsTheEyeWhereItIsTold() {
    const QString atTheChest = "--view=flat --space=hall --position=-2,0.5,0 --rotation=0,-90,0";
    const QImage wide = rendered(atTheChest);
    QCOMPARE(wide.pixelColor(80, 60).name(), "#ff0000");
    QCOMPARE(wide.pixelColor(0, 0).name(), "#b0b0b0");
    QCOMPARE(rendered(atTheChest + " --fov=5").pixelColor(0, 0).name(), "#ff0000");
  }

  void renderCountsWhatItDraws() {
    const Outcome outcome = run("render shed.yaml --size=160x120 --frames=3 --stats");
    QCOMPARE(outcome.status, 0);
    const QJsonObject stats = outcome.json();
    QCOMPARE(stats.keys(),
             QStringList({"deepest", "draw_calls", "frame_ms", "load_ms", "target_bytes", "triangles", "views"}));
    QCOMPARE(stats["views"].toInt(), 1);
    QCOMPARE(stats["deepest"].toInt(), 1);
    for (const auto figure : stats) QVERIFY(figure.toDouble() > 0);

    const QJsonObject closed = run("render shed.yaml --size=160x120 --max-depth=0 --stats").json();
    QCOMPARE(closed["views"].toInt(-1), 0);
    QVERIFY(closed["triangles"].toInt() < stats["triangles"].toInt());
  }

  void playPrintsWhereThePlayerEndsUp() {
    const Outcome outcome = run("play shed.yaml --script walk.yaml");
    QCOMPARE(outcome.status, 0);
    const QJsonObject state = outcome.json();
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

  void playStartsWhereItIsToldAndListsBodies() {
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
    const Outcome outcome = run("play shed.yaml --script walk.yaml --trace first.jsonl");
    const QStringList lines = read("first.jsonl").split('\n', Qt::SkipEmptyParts);
    QCOMPARE(lines.size(), 240);
    QCOMPARE(QJsonDocument::fromJson(lines.first().toUtf8())["seconds"].toDouble(), 1.0 / 120);
    QCOMPARE(lines.last() + '\n', outcome.results);
    QCOMPARE(run("play shed.yaml --script walk.yaml --trace second.jsonl").status, 0);
    QCOMPARE(read("second.jsonl"), read("first.jsonl"));
  }

  void everyFaultOfAScriptIsGivenItsPlace() {
    write("walk.yaml", "- {walk: [0, 2]}\n- {fly: true}\n");
    const Outcome outcome = run("play shed.yaml --script walk.yaml");
    QCOMPARE(outcome.status, 1);
    QCOMPARE(outcome.results, "");
    QVERIFY2(outcome.messages.startsWith("walk.yaml:1:10: ") && outcome.messages.contains("\nwalk.yaml:2:4: "),
             qPrintable(outcome.messages));
  }

  void nothingStartsInASpaceThatIsNotThere() {
    writeShedWith("space: yard", "space: attic");
    write("empty.yaml", "limen: 1\nspaces: {}\n");
    for (const QString command : {"render --size=8x8 --stats", "play --script walk.yaml"}) {
      const Outcome outcome = run(command + " shed.yaml");
      QCOMPARE(outcome.status, 1);
      QVERIFY2(outcome.messages.startsWith("shed.yaml:3:1: ") && outcome.messages.contains("attic"),
               qPrintable(outcome.messages));
      QCOMPARE(run(command + " shed.yaml --space=yard").status, 0);
      QCOMPARE(run(command + " empty.yaml").status, 1);
    }
  }

  void exportGoesByTheEndingOrTheFormatAndSaysWhatIsLost() {
    const Outcome glb = run("export shed.yaml -o out.glb");
    QCOMPARE(glb.status, 0);
    QCOMPARE(glb.results, "");
    QVERIFY(glb.messages.contains("note: glTF has no portals"));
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
    const Outcome overItself = run("export shed.yaml -o ./shed.yaml --format json");
    QCOMPARE(overItself.status, 1);
    QVERIFY(overItself.messages.contains("the level is made from this file"));
    QCOMPARE(read("shed.yaml"), kShedLevel);
  }

  void testPassesOnTheSamplesAndNamesTheWallInAWalksWay() {
    const QString sample = sourcePath("samples/gun-and-fling.yaml").c_str();
    const Outcome sound = run("test " + sample + " " + sourcePath("samples/behind-you.yaml").c_str());
    QCOMPARE(sound.status, 0);
    QCOMPARE(sound.results.count(": ok: walk "), 2);

    const QString wall = "      barrier: {shape: box, position: [0, 12, -21], size: [12, 4, 0.2]}\n";
    write("walled.yaml",
          QString::fromStdString(*readFile(sample.toStdString())).replace("      skylight:", wall + "      skylight:"));
    const Outcome walled = run("test walled.yaml");
    QCOMPARE(walled.status, 1);
    QVERIFY2(walled.results.contains(QRegularExpression(
                 "^walled.yaml:\\d+:3: failed: .* in 'chamber' at \\[.*, 10, -20.6\\], against 'barrier'")),
             qPrintable(walled.results));
    QCOMPARE(run("test gone.yaml").status, 1);
    QVERIFY(run("test shed.yaml").messages.contains("keeps no walks"));
  }

  void aKeptWalkPlaysAsItsScriptDoesAndRendersToNumberedPictures() {
    write("shed.yaml", kShedLevel + QString("walks:\n  in: {input: 'w0,1 180 t180 w0,0 0 60'}\n"));
    QCOMPARE(run("play shed.yaml --walk in --trace a.jsonl").results,
             run("play shed.yaml --script walk.yaml --trace b.jsonl").results);
    QCOMPARE(read("a.jsonl"), read("b.jsonl"));
    QCOMPARE(read("a.jsonl").count('\n'), 240);
    QCOMPARE(run("render shed.yaml --walk in --fps 2 --size 160x120 --view flat -o in.png").status, 0);
    QCOMPARE(QDir(folder_->path()).entryList({"in*.png"}).join(' '),
             "in-0001.png in-0002.png in-0003.png in-0004.png in-0005.png");
    QCOMPARE(QImage(folder_->filePath("in-0001.png")).pixelColor(kOnTheChest), QColor(Qt::red));
    QVERIFY(QImage(folder_->filePath("in-0005.png")).pixelColor(kOnTheChest) != QColor(Qt::red));
    QCOMPARE(run("play shed.yaml --walk out").status, 2);
  }
};

LIMEN_TEST(CommandLineTest)

}  // namespace limen::test

#include "command_line_test.moc"
