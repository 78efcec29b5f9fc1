// The exported page's screens and input devices, in real browsers. The scenarios are in web_page.js.

#include "tests/runtimes/external_programs.h"
#include "tests/support/rule_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class WebPageTest : public QObject {
  Q_OBJECT

 private slots:
  void theScenarioPasses_data() {
    QTest::addColumn<QString>("browser");
    QTest::addColumn<QString>("scenario");
    const QStringList inBoth{"keyboard", "settings", "iframe", "lostContext", "noWebGl"};
    for (const QString& scenario :
         inBoth + QStringList{"mouse", "gamepad", "touch", "resolution", "loading", "badCalls"}) {
      QTest::addRow("%s in chromium", qPrintable(scenario)) << "chromium" << scenario;
      if (inBoth.contains(scenario)) QTest::addRow("%s in firefox", qPrintable(scenario)) << "firefox" << scenario;
    }
  }

  void theScenarioPasses() {
    QFETCH(const QString, browser);
    QFETCH(const QString, scenario);
    const ExportedLevel exported(kBellYard, "web");
    QCOMPARE(runProgram("node", {runtimeFile("web_page.js"), exported.pathOf("page.html"), browser, scenario}).output,
             "passed\n");
  }
};

LIMEN_TEST(WebPageTest)

}  // namespace limen::test

#include "web_page_test.moc"
