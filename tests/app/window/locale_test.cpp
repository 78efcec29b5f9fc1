// Numbers under a real German locale, where the C library and Qt both write a comma for the point.
#include <QProcess>
#include <clocale>

#include "editor/io/file_io.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class LocaleTest : public QObject {
  Q_OBJECT

  QTemporaryDir locales_;
  std::string previousLocale_;

 private slots:
  void initTestCase() {
    QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", locales_.filePath("de_DE.UTF-8")}), 0);
    qputenv("LOCPATH", locales_.path().toLocal8Bit());
    previousLocale_ = std::setlocale(LC_NUMERIC, nullptr);
    QVERIFY(std::setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    QCOMPARE(std::to_string(1.5), "1,500000");
    QLocale::setDefault(QLocale("de_DE"));
  }

  void cleanupTestCase() {
    QLocale::setDefault(QLocale::system());
    qunsetenv("LOCPATH");
    QVERIFY(std::setlocale(LC_NUMERIC, previousLocale_.c_str()));
  }

  void aCommaAndAPointBothWorkAndTheFileHasPoints() {
    EditorFixture editor(kShedLevel);
    QCOMPARE(editor.text(), kShedLevel);
    editor.clickRow("levelDock", "chest");
    editor.fillField("propertiesDock", "size", "1,5");
    editor.fillField("propertiesDock", "size", "1.125", 1);
    editor.fillField("propertiesDock", "size", "1234,5", 2);
    editor.press("Ctrl+S");
    QCOMPARE(QString::fromStdString(readFile(editor.document().file().path().toStdString()).value()),
             QString(kShedLevel).replace("[1, 1, 1]", "[1.5, 1.125, 1234.5]"));
  }
};

LIMEN_TEST(LocaleTest)

}  // namespace limen::test

#include "locale_test.moc"
