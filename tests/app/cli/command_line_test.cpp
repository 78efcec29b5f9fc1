// What all subcommands share: help, wrong usage, and how faults are reported.
#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <map>

#include "tests/app/cli/command_line_fixture.h"
#include "tests/support/suite.h"

namespace limen::test {

class CommandLineTest : public QObject, CommandLineFixture {
  Q_OBJECT

 private slots:
  void init() { startAfresh(); }

  void theVersionIsOneLine() {
    const Outcome outcome = run("--version");
    QCOMPARE(outcome.status, 0);
    QVERIFY(QRegularExpression("\\Alimen \\d+\\.\\d+\\.\\d+\n\\z").match(outcome.results).hasMatch());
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
};

LIMEN_TEST(CommandLineTest)

}  // namespace limen::test

#include "command_line_test.moc"
