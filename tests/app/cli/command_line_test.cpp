// What all subcommands share: help, wrong usage, and how errors are reported.
#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <map>

#include "tests/app/cli/command_line_fixture.h"

namespace limen::test {

class CommandLineTest : public QObject, CommandLineFixture {
  Q_OBJECT

 private slots:
  void init() { resetFolder(); }

  void theVersionIsOneLine() {
    const RunResult result = runExpecting(0, "--version");
    QVERIFY(QRegularExpression("\\Alimen \\d+\\.\\d+\\.\\d+\n\\z").match(result.output).hasMatch());
  }

  void helpListsEverySubcommandAndEachHasItsOwnHelp() {
    const RunResult overview = runExpecting(0, "--help");
    for (const auto& [name, option] : std::map<QString, QString>{{"new", "--template"},
                                                                 {"check", "--json"},
                                                                 {"format", "--output"},
                                                                 {"render", "--max-depth"},
                                                                 {"test", "walks"},
                                                                 {"play", "--trace"}}) {
      QVERIFY(overview.output.contains("limen " + name + " LEVEL"));
      const RunResult own = runExpecting(0, name + " --help");
      QVERIFY(own.output.startsWith("Usage: limen " + name));
      QVERIFY(own.output.contains(option));
      QCOMPARE(own.errors, "");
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
    const RunResult result = runExpecting(2, QTest::currentDataTag());
    QCOMPARE(result.output, "");
    QVERIFY2(result.errors.contains(cause) && result.errors.contains("--help"), qPrintable(result.errors));
    QCOMPARE(QDir(folder_->path()).entryList(QDir::Files), QStringList({"shed.yaml", "walk.yaml"}));
  }

  void theEditorSaysThatItNeedsADisplay() { QVERIFY(runExpecting(1, "shed.yaml").errors.contains("needs a display")); }

  void everySubcommandLocatesAnErrorAndWritesNothing() {
    const QString bad = "limen: 1\nspaces:\n  a:\n    objects:\n      b: {shape: blob, size: [1, 1, 1]}\n";
    write("bad.yaml", bad);
    for (const QString command : {"check", "format", "render -o out", "play --script walk.yaml --trace out"}) {
      const RunResult result = runExpecting(1, command + " bad.yaml");
      QCOMPARE(result.output, "");
      QVERIFY2(result.errors.startsWith("bad.yaml:5:18: ") && result.errors.contains("blob"),
               qPrintable(result.errors));
      QVERIFY(runExpecting(1, command + " absent.yaml").errors.startsWith("absent.yaml:1:1: cannot read"));
    }
    QCOMPARE(read("bad.yaml"), bad);
    QVERIFY(!QFile::exists(folder_->filePath("out")));
  }

  void aFileThatCannotBeWrittenIsNamed() {
    for (const QString command : {"format -o", "render --size=8x8 -o", "play --script walk.yaml --trace"}) {
      const RunResult result = runExpecting(1, command + " nowhere/out shed.yaml");
      QCOMPARE(result.output, "");
      QVERIFY2(result.errors.startsWith("nowhere/out:1:1: cannot write"), qPrintable(result.errors));
    }
  }

  void aResultThatCannotBePrintedIsAFailure() {
    const RunResult result = run("check shed.yaml --json", "/dev/full");
    QCOMPARE(result.status, 1);
    QVERIFY(result.errors.contains("standard output"));
  }

  void namesWithSpacesAndAccentsAreKept() {
    QCOMPARE(run("format shed.yaml -o \"été 1.yaml\"").status, 0);
    QCOMPARE(run("check \"été 1.yaml\"").status, 0);
    QVERIFY(run("check \"été 2.yaml\"").errors.startsWith("été 2.yaml:1:1: "));
  }

  void startingInAMissingSpaceFails() {
    writeShedWith("space: yard", "space: attic");
    write("empty.yaml", "limen: 1\nspaces: {}\n");
    for (const QString command : {"render --size=8x8 --stats", "play --script walk.yaml"}) {
      const RunResult result = runExpecting(1, command + " shed.yaml");
      QVERIFY2(result.errors.startsWith("shed.yaml:3:1: ") && result.errors.contains("attic"),
               qPrintable(result.errors));
      QCOMPARE(run(command + " shed.yaml --space=yard").status, 0);
      QCOMPARE(run(command + " empty.yaml").status, 1);
    }
  }
};

LIMEN_TEST(CommandLineTest)

}  // namespace limen::test

#include "command_line_test.moc"
