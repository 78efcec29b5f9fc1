// The welcome page, the manual inside the program, and waiting for slow work.
#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressDialog>
#include <QPushButton>
#include <QScrollArea>
#include <QSignalSpy>
#include <QTextBlock>
#include <QTextBrowser>
#include <QWindow>

#include "app/window/welcome_page.h"
#include "editor/ui/widgets/shader_progress.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class FirstStartTest : public QObject {
  Q_OBJECT

  static void clickOn(QListWidget& list, const QString& text) {
    const QListWidgetItem* row = list.findItems(text, Qt::MatchStartsWith).at(0);
    list.scrollToItem(row);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(row).center());
  }

 private slots:
  void theWelcomePageOpensASampleOrARecentLevel() {
    EditorFixture editor;
    QVERIFY(editor.open(editor.write("shed.yaml", kShedLevel)));
    WelcomePage& welcome = editor.window().welcome();
    editor.choose("help.welcome");
    auto& samples = *welcome.findChild<QListWidget*>("samples");
    QCOMPARE(samples.count(), QDir(sourcePath("samples")).entryList({"*.yaml"}).size());
    for (int row = 0; row < samples.count(); ++row) QVERIFY(!samples.item(row)->icon().isNull());
    editor.saveScreenshot("welcome");
    clickOn(samples, "The fling");
    QVERIFY(welcome.isHidden());
    QCOMPARE(editor.level().settings.name, "The fling");
    QVERIFY(editor.viewport().hasFocus());
    editor.choose("help.welcome");
    clickOn(*welcome.findChild<QListWidget*>("recent"), "shed.yaml");
    QCOMPARE(editor.document().file().title(), "shed.yaml");
  }

  void theFocusStaysOnTheWelcomePageUntilEscape() {
    EditorFixture editor;
    editor.choose("help.welcome");
    for (int step = 0; step < 12; ++step) {
      editor.press("Tab");
      QVERIFY(editor.window().welcome().isAncestorOf(QApplication::focusWidget()));
    }
    editor.press("Esc");
    QVERIFY(editor.window().welcome().isHidden());
  }

  void keysOnTheWelcomePageLeaveTheLevelAlone() {
    EditorFixture editor(kShedLevel);
    editor.document().select({{Kind::object, "chest"}});
    editor.choose("help.welcome");
    editor.press("Del");
    QVERIFY(editor.level().objects.contains("chest"));
    editor.press("F5");
    QVERIFY(editor.playController().playSession());
  }

  void aDockOpenedByShortcutHasTheFocusUntilEscape() {
    EditorFixture editor(kShedLevel);
    editor.press("Ctrl+Shift+P");
    QVERIFY(editor.listIn("problemsDock").hasFocus());
    editor.press("Esc");
    QVERIFY(editor.viewport().hasFocus());
    editor.child<QDockWidget>("rulesDock").toggleViewAction()->trigger();
    QTRY_VERIFY(!editor.listIn("rulesDock").viewport()->visibleRegion().isEmpty());
  }

  void tabGoesDownThePropertiesAndRoundToTheView() {
    EditorFixture editor(kShedLevel);
    editor.document().select({{Kind::object, "chest"}});
    QCoreApplication::processEvents();
    const auto& form = *editor.child<QDockWidget>("propertiesDock").findChild<QScrollArea*>()->widget();
    std::vector<int> heights;
    for (int step = 0; step < 200 && (step == 0 || !editor.viewport().hasFocus()); ++step) {
      editor.press("Tab");
      const QWidget* focus = QApplication::focusWidget();
      QVERIFY(editor.window().rect().contains(focus->mapTo(&editor.window(), QPoint(1, 1))));
      if (form.isAncestorOf(focus)) heights.push_back(focus->mapTo(&form, focus->rect().center()).y());
    }
    QVERIFY(editor.viewport().hasFocus());
    QVERIFY(heights.size() > 10);
    QVERIFY(std::ranges::adjacent_find(heights, [](int one, int next) { return next < one - 4; }) == heights.end());
  }

  void anotherLevelStartsWithTheSelectTool() {
    EditorFixture editor(kShedLevel);
    editor.press("P");
    QVERIFY(editor.open(editor.write("other.yaml", kShedLevel)));
    QVERIFY(editor.window().commands()["tool.move"]->isChecked());
  }

  void f1OpensTheManualAtThePageForTheDockAndItCanBeSearched() {
    EditorFixture editor(kShedLevel);
    editor.listIn("levelDock").setFocus();
    editor.press("F1");
    const QWidget& manual = editor.child<QWidget>("manual");
    auto& page = *manual.findChild<QTextBrowser*>();
    QVERIFY(page.toPlainText().startsWith("Organising"));
    QTest::keyClicks(manual.findChild<QLineEdit*>(), "Floor Plate each");
    QVERIFY(page.toPlainText().startsWith("Rules"));
    QCOMPARE(page.textCursor().selectedText(), "Floor Plate each");
    QVERIFY(!page.loadResource(QTextDocument::ImageResource, QUrl("images/rules.png")).isNull());
    emit page.anchorClicked(QUrl("format.md#rules"));
    QCOMPARE(page.cursorForPosition({30, 16}).block().text(), "Rules");
  }

  void aLevelOpenedInTheBackgroundRendersLikeOneOpenedDirectly() {
    EditorFixture editor(kShedLevel);
    const QString path = QString::fromStdString(sourcePath("samples/hut.yaml").string());
    const auto grabLoadedFrame = [&] {
      editor.document().assets().waitForLoads();
      return editor.grabFrame();
    };
    editor.press("F5");
    QVERIFY(editor.open(path));
    const QImage expected = grabLoadedFrame();
    // Open it again, now that the level is unchanged and its models are cached.
    QVERIFY(editor.open(path));
    QCOMPARE(differingPixels(expected, grabLoadedFrame()), 0);
    QVERIFY(editor.document().file().open(path));
    QCOMPARE(differingPixels(expected, grabLoadedFrame()), 0);
  }

  void openingALevelInterruptsADrag() {
    EditorFixture editor(kShedLevel);
    const QSignalSpy interruptions(&editor.document().preview(), &DragPreview::interrupted);
    QVERIFY(editor.document().preview().show(editor.document().draft()));
    QVERIFY(editor.open(editor.write("other.yaml", kShedLevel)));
    QCOMPARE(interruptions.size(), 1);
  }

  void pendingShadersAreCountedInTheStatusBarAndCanBeCancelled() {
    EditorFixture editor(kShedLevel);
    auto& progress = editor.child<ShaderProgress>();
    emit editor.viewState().frameDrawn({.stats = {.shadersPending = 3}}, 1);
    QVERIFY(progress.isVisible());
    QVERIFY(progress.findChild<QLabel*>()->text().contains("3 to go"));
    progress.findChild<QAbstractButton*>()->click();
    QVERIFY(editor.window().commands()["view.flat"]->isChecked());
    QTRY_VERIFY(progress.isHidden());
  }

  void slowWorkShowsItsProgressInADialogThatCancelsIt() {
    EditorFixture editor;
    TaskRunner& tasks = editor.document().tasks();
    tasks.setBlockingTime({});
    std::promise<void> release;
    const auto work = [released = release.get_future().share()](const JobContext& context) {
      context.reportProgress(100);
      return released.wait_for(std::chrono::seconds(30));
    };
    QString result;
    tasks.run({"Slow", [&] { result = "cancelled"; }}, work, [&](std::future_status) { result = "done"; });
    auto& dialog = editor.child<QProgressDialog>();
    QTRY_VERIFY(dialog.value() == 100 && QApplication::activeModalWidget() == &dialog);
    dialog.findChild<QPushButton*>()->click();
    release.set_value();
    QCOMPARE(result, "cancelled");
    QVERIFY(dialog.isHidden());
    QVERIFY2(!dialog.windowHandle() || !dialog.windowHandle()->handle(), "a hidden native window can take the focus");
  }
};

LIMEN_TEST(FirstStartTest)

}  // namespace limen::test

#include "first_start_test.moc"
