// The command palette, shortcuts, themes and context menus, in the real window.
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTreeWidget>

#include "editor/ui/widgets/theme.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class PreferencesTest : public QObject {
  Q_OBJECT

  static void search(EditorFixture& editor, const QString& query) {
    editor.press("Ctrl+P");
    editor.type(query);
  }

  static QTreeWidgetItem* currentMatch() {
    return QApplication::activePopupWidget()->findChild<QTreeWidget*>()->currentItem();
  }

  static QDialog& openShortcuts(EditorFixture& editor) {
    editor.choose("window.shortcuts");
    auto& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
    dialog.activateWindow();
    if (!QTest::qWaitFor([&] { return dialog.isAncestorOf(QApplication::focusWidget()); }))
      qFatal("the dialog did not become active");
    return dialog;
  }

  static void bind(EditorFixture& editor, const QString& command, const QString& keys) {
    editor.enter(command);
    editor.press(keys);
  }

  static void clickButton(QDialog& dialog, const QString& text) {
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
      if (button->text().remove('&') == text) QTest::mouseClick(button, Qt::LeftButton);
    }
    QCoreApplication::processEvents();
  }

  /// Pending layouts are applied before a frame is shown, and a held movement key moves the camera after each one.
  static void waitForTwoFrames(EditorFixture& editor) {
    QSignalSpy frames(&editor.viewport(), &QOpenGLWidget::frameSwapped);
    while (frames.count() < 2) {
      editor.viewport().update();
      QVERIFY(frames.wait(30000));
    }
  }

  static QStringList popupCommandIds() {
    QStringList ids;
    if (QWidget* menu = QApplication::activePopupWidget()) {
      for (const QAction* action : menu->actions()) ids << action->objectName();
      menu->close();
    }
    return ids;
  }

 private slots:
  void aCommandIsFoundAndRunWithTheKeyboardAlone() {
    EditorFixture editor(kShedLevel);
    search(editor, "add stairs");
    editor.press("Return");
    QVERIFY(!QApplication::activePopupWidget());
    QCOMPARE(editor.selectedObject().shape(), Shape::stairs);

    editor.press("F3");
    editor.type("undo");
    QCOMPARE(currentMatch()->text(2), "Ctrl+Z");
    editor.press("Esc");
    QCOMPARE(editor.level().objects.size(), 5U);

    search(editor, "budget");
    editor.press("Return");
    QVERIFY(!editor.child<QDockWidget>("budgetDock").isVisible());
  }

  void theSearchFindsEveryCommandAndRunsNoneThatIsDisabled() {
    EditorFixture editor(kShedLevel);
    QStringList ran;
    CommandRegistry& commands = editor.window().commands();
    commands.add({.id = "a", .text = "Zebra &One", .run = [&] { ran << "one"; }, .enabled = [] { return false; }});
    commands.add({.id = "b", .text = "Zebra Two", .run = [&] { ran << "two"; }});
    search(editor, "zebra");
    QCOMPARE(currentMatch()->text(0), "Zebra Two");
    editor.press("Down");
    QCOMPARE(currentMatch()->text(0), "Zebra One");
    editor.press({"Return", "Up", "Return"});
    QCOMPARE(ran, QStringList{"two"});

    editor.press("F3");
    const QTreeWidget& list = *currentMatch()->treeWidget();
    for (const QAction* action : commands.all()) {
      QVERIFY2(!list.findItems(action->text().remove('&').remove("…"), Qt::MatchExactly).empty(),
               qPrintable(action->objectName()));
    }
    editor.type("no such thing");
    QVERIFY(!currentMatch());
    editor.press({"Return", "Esc"});
  }

  void noTwoCommandsShareAKeyAtTheSameTime() {
    EditorFixture editor;
    const CommandRegistry& commands = editor.window().commands();
    QMultiHash<QKeySequence, const QAction*> taken;
    for (const QAction* action : commands.all()) {
      for (const QKeySequence& keys : action->shortcuts()) {
        for (const QAction* other : taken.values(keys))
          QVERIFY2(commands.canShareShortcut(*action, *other), qPrintable(keys.toString()));
        taken.insert(keys, action);
      }
    }
  }

  void aNewShortcutWorksIsShownAndIsRemembered() {
    {
      EditorFixture editor(kShedLevel);
      openShortcuts(editor);
      bind(editor, "flat", "Ctrl+F12");
      editor.press({"Esc", "F7"});
      QCOMPARE(editor.viewState().viewOptions().mode, renderer::Mode::lit);
      QVERIFY(editor.window().commands()["view.flat"]->toolTip().contains("Ctrl+F12"));
    }
    EditorFixture editor(kShedLevel, true);
    editor.press("Ctrl+F12");
    QCOMPARE(editor.viewState().viewOptions().mode, renderer::Mode::flat);
    QDialog& dialog = openShortcuts(editor);
    editor.type("flat");
    clickButton(dialog, "Reset");
    QCOMPARE(editor.window().commands()["view.flat"]->shortcut(), QKeySequence("F7"));
  }

  void aShortcutConflictIsReportedAndReassignedOnlyOnRequest() {
    EditorFixture editor(kShedLevel);
    const auto keysOf = [&](const char* id) { return editor.window().commands()[id]->shortcuts(); };
    QDialog& dialog = openShortcuts(editor);
    const QLabel& conflict = *dialog.findChild<QLabel*>("conflict");
    bind(editor, "flat", "W");
    QCOMPARE(conflict.text(), "W moves the camera.");
    editor.press("Ctrl+Y");
    QCOMPARE(conflict.text(), "Ctrl+Y is the shortcut of Redo.");
    QCOMPARE(keysOf("view.flat"), QList{QKeySequence("F7")});
    clickButton(dialog, "Reassign");
    QCOMPARE(keysOf("view.flat"), QList{QKeySequence("Ctrl+Y")});
    QCOMPARE(keysOf("edit.redo"), QList{QKeySequence("Ctrl+Shift+Z")});
    clickButton(dialog, "Clear");
    QVERIFY(keysOf("view.flat").empty());
    clickButton(dialog, "Reset All");
    QCOMPARE(keysOf("view.flat"), QList{QKeySequence("F7")});
    QCOMPARE(keysOf("edit.redo").size(), 2);
  }

  void theThemeIsRememberedAndIconsFollowIt() {
    EditorFixture editor;
    const auto iconLightness = [&] {
      const QImage image = editor.window().commands()["play.stop"]->icon().pixmap(32).toImage();
      return image.pixelColor(image.rect().center()).lightness();
    };
    QVERIFY(iconLightness() > 200);
    editor.choose("theme.light");
    QVERIFY(iconLightness() < 60);
    QTRY_VERIFY(editor.window().palette().window().color().lightness() > 200);
    for (const QLabel* label : editor.window().findChildren<QLabel*>()) {
      QVERIFY2(label->palette().windowText().color().lightness() < 160, qPrintable(label->text()));
    }
    QCOMPARE(savedTheme(), Theme::light);
    editor.choose("theme.dark");
    QVERIFY(iconLightness() > 200);
  }

  void contextMenusListTheCommandsForTheClickedEntry() {
    EditorFixture editor(kShedLevel);
    const QPointF shed = editor.pixelOf({1.3, 1.5, 0});
    editor.click(shed, {}, Qt::RightButton);
    QVERIFY((editor.selection() == Selection{{Kind::object, "shed"}}));
    const QStringList shedCommands = popupCommandIds();
    QVERIFY(shedCommands.contains("edit.delete") && shedCommands.contains("up.surface") &&
            !shedCommands.contains("portal.unlink"));

    for (const char* dock : {"levelDock", "portalsDock"}) {
      editor.clickRow(dock, "door");
      QContextMenuEvent event(QContextMenuEvent::Mouse, {30, 30}, {30, 30});
      QCoreApplication::sendEvent(editor.listIn(dock).viewport(), &event);
      QVERIFY(popupCommandIds().contains("portal.unlink"));
    }
  }

  void movementKeysAreReleasedWhenAPopupOrAnotherWindowTakesTheFocus() {
    EditorFixture editor(kShedLevel);
    QWidget other;
    for (const bool byPopup : {true, false}) {
      editor.lookFrom("yard", {5, 2, 9}, {5, 2, 0});
      QTRY_VERIFY(editor.viewport().hasFocus());
      QTest::keyPress(&editor.viewport(), Qt::Key_W);
      QTRY_VERIFY(editor.camera().position().z < 8.9);
      if (byPopup) {
        editor.press("F3");
      } else {
        other.show();
        other.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&other));
      }
      const glm::dvec3 stopped = editor.camera().position();
      waitForTwoFrames(editor);
      QCOMPARE(editor.camera().position(), stopped);
      if (byPopup) editor.press("Esc");
    }
  }

  void aSmallWindowClipsNeitherPortalNamesNorTheBudgetDock() {
    EditorFixture editor(sourceText("samples/hut.yaml"));
    editor.window().resize(1000, 600);
    waitForTwoFrames(editor);
    QAbstractItemView& list = editor.listIn("portalsDock");
    for (QTreeWidgetItemIterator row(qobject_cast<QTreeWidget*>(&list)); *row; ++row) {
      const QModelIndex index = (*row)->treeWidget()->indexFromItem(*row);
      QVERIFY2(list.sizeHintForIndex(index).width() <= list.visualRect(index).width(), qPrintable((*row)->text(0)));
    }
    const auto* budget = editor.child<QDockWidget>("budgetDock").findChild<QTabWidget*>()->currentWidget();
    QCOMPARE(budget->visibleRegion().boundingRect().size(), budget->size().expandedTo(budget->minimumSizeHint()));
  }
};

LIMEN_TEST(PreferencesTest)

}  // namespace limen::test

#include "preferences_test.moc"
