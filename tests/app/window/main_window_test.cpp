// The main window end to end: editing, files, play, menus and docks.
#include <QDir>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QToolButton>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/file_io.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class MainWindowTest : public QObject {
  Q_OBJECT

  static QMenu& openMenu(EditorFixture& editor, const QString& title) {
    const QList<QMenu*> menus = editor.window().findChildren<QMenu*>();
    QMenu& menu = **std::ranges::find(menus, title, [](const QMenu* each) { return each->title().remove('&'); });
    emit menu.aboutToShow();
    return menu;
  }

 private slots:
  void aPairIsAddedChangedUndoneSavedAndWalkedThrough() {
    EditorFixture editor;
    editor.choose("view.marks");
    editor.choose("portal.addPair");
    QCOMPARE(editor.level().portals.size(), 2U);
    const Id first = editor.selection()[0].key;
    const Id second = editor.selection()[1].key;

    // One portal ahead of the player and the other behind, facing each other: an endless corridor.
    editor.clickRow("portalsDock", QString::fromStdString(first));
    editor.fillField("propertiesDock", "position", "0");
    editor.clickRow("portalsDock", QString::fromStdString(second));
    editor.fillField("propertiesDock", "position", "0");
    editor.fillField("propertiesDock", "position", "8", 2);
    editor.fillField("propertiesDock", "rotation", "180", 1);

    editor.choose("view.masks");
    const renderer::Rgb tint = renderer::tintOfMask(77);
    QCOMPARE(pixelsOfColor(editor.grabFrame(), {tint.r, tint.g, tint.b}), 0);
    editor.clickRow("portalsDock", QString::fromStdString(first));
    editor.fillField("propertiesDock", "mask_id", "77");
    QVERIFY(pixelsOfColor(editor.grabFrame(), {tint.r, tint.g, tint.b}) > 5000);

    editor.choose("view.lit");
    const QImage deep = editor.grabFrame();
    editor.fillField("budgetDock", "recursion.max_depth", "1");
    const QImage shallow = editor.grabFrame();
    QVERIFY(differingPixels(deep, shallow) > 500);
    editor.press("Ctrl+Z");
    QCOMPARE(editor.level().settings.recursion.maxDepth, 16);
    QCOMPARE(differingPixels(editor.grabFrame(), deep), 0);
    editor.press("Ctrl+Shift+Z");
    QCOMPARE(differingPixels(editor.grabFrame(), shallow), 0);

    QVERIFY(editor.window().isWindowModified());
    editor.willChooseFile(editor.pathOf("pair.yaml"));
    editor.press("Ctrl+S");
    QVERIFY(!editor.window().isWindowModified());
    const std::string saved = editor.text();
    editor.document().file().replace(Level());
    editor.willChooseFile(editor.pathOf("pair.yaml"));
    editor.press("Ctrl+O");
    QCOMPARE(editor.text(), saved);
    QCOMPARE(editor.portal(first).maskId, 77);
    QCOMPARE(differingPixels(editor.grabFrame(), shallow), 0);

    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().crossings > 0; }));
    QVERIFY(editor.player().position.z > 0);
    editor.press("Esc");
    QVERIFY(!editor.playController().playSession());
    QCOMPARE(editor.text(), saved);
    QVERIFY(!editor.window().isWindowModified());
  }

  void theHutIsWalkedIntoFromItsSpawn() {
    EditorFixture editor(sourceText("samples/hut.yaml"));
    editor.press("F5");
    const Id outside = editor.player().space;
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space != outside; }));
  }

  void playCanStartFromTheCamera() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("hall", {-3, 1, 2}, {5, 1, 2});
    editor.press("Shift+F5");
    QCOMPARE(editor.player().space, "hall");
    COMPARE_NEAR(editor.player().position, glm::dvec3(-3, 0, 2), 0.02);
    COMPARE_NEAR(editor.player().forward, glm::dvec3(1, 0, 0), 1e-6);
  }

  void aBadFileIsNamedAndLeavesTheOpenLevel() {
    EditorFixture editor(kShedLevel);
    editor.willAnswer(QMessageBox::Ok);
    const QString path = editor.write("bad.yaml", "limen: 1\nspaces:\n  a:\n    objects:\n      b: {shape: blob}\n");
    QVERIFY(!editor.open(path));
    QVERIFY2(editor.lastMessage().contains(path + ":5:"), qPrintable(editor.lastMessage()));
    QCOMPARE(editor.text(), kShedLevel);
    QCOMPARE(editor.document().file().title(), "level.yaml");
  }

  void closingAsksAboutUnsavedChanges() {
    EditorFixture editor(kShedLevel);
    editor.choose("add.box");
    editor.willAnswer(QMessageBox::Cancel);
    QVERIFY(!editor.window().close());
    editor.willAnswer(QMessageBox::Save);
    QVERIFY(editor.window().close());
    QCOMPARE(*readFile(editor.pathOf("level.yaml").toStdString()), editor.text());
  }

  void samplesAndRecentLevelsOpenFromTheirMenus() {
    EditorFixture editor;
    QVERIFY(editor.open(editor.write("a&b.yaml", kShedLevel)));
    const QList<QAction*> samples = openMenu(editor, "Open Sample").actions();
    QCOMPARE(samples.size(), QDir(QString::fromStdString(sourcePath("samples"))).entryList({"*.yaml"}).size());
    samples[0]->trigger();
    QVERIFY(editor.document().file().path().isEmpty());
    QVERIFY(!editor.level().portals.empty());
    QAction* recent = openMenu(editor, "Open Recent").actions()[0];
    QVERIFY(recent->text().endsWith("a&&b.yaml"));
    recent->trigger();
    QCOMPARE(editor.level().settings.name, "Shed");
  }

  void aSavedSampleTakesItsArtAlongAndReplacesNoOtherFile() {
    EditorFixture editor;
    const QList<QAction*> samples = openMenu(editor, "Open Sample").actions();
    (*std::ranges::find(samples, QVariant("altar"), &QAction::data))->trigger();
    editor.choose("add.box");
    QVERIFY(QDir().mkpath(editor.pathOf("art")));
    const QString mine = editor.write("art/cat.glb", "mine");
    QVERIFY(editor.document().file().save(editor.pathOf("altar.yaml")));
    QCOMPARE(readFile(mine.toStdString()).value(), "mine");
    QVERIFY(!editor.document().file().isModified());
    editor.choose("edit.undo");
    QVERIFY(editor.document().file().isModified());
    const std::vector<PathUse> uses = pathsIn(editor.level());
    QVERIFY(std::ranges::count(uses, "art-2/cat.glb", &PathUse::path) > 0);
    for (const PathUse& use : uses) {
      if (use.path.starts_with(kBuiltinPrefix)) continue;
      QVERIFY2(use.path.starts_with("art-2/"), use.path.c_str());
      QVERIFY(readFile(editor.pathOf(use.path.c_str()).toStdString()).value() ==
              sourceText("samples/art/" + use.path.substr(6)));
    }
  }

  void theLayoutIsRemembered() {
    {
      EditorFixture first;
      first.child<QDockWidget>("budgetDock").close();
      first.window().close();
    }
    EditorFixture second({}, true);
    QVERIFY(!second.child<QDockWidget>("budgetDock").isVisible());
    second.choose("window.reset");
    QVERIFY(second.child<QDockWidget>("budgetDock").isVisible());
  }

  void everyButtonHasAnIconAndNamesItsShortcut() {
    EditorFixture editor;
    for (const QToolButton* button : editor.window().findChildren<QToolButton*>()) {
      const QAction* action = button->defaultAction();
      if (!action || action->objectName().isEmpty() || button->toolButtonStyle() == Qt::ToolButtonTextOnly) continue;
      const QImage image = action->icon().pixmap(16).toImage();
      QImage blank = image;
      blank.fill(Qt::transparent);
      QVERIFY2(image != blank, qPrintable(action->objectName()));
      QVERIFY(action->toolTip().contains(action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped()));
    }
  }

  void noTwoItemsOfAMenuShareAMnemonic() {
    EditorFixture editor;
    QStringList clashes;
    for (const QMenu* menu : editor.window().findChildren<QMenu*>()) {
      QHash<QKeySequence, QString> taken;
      for (const QAction* action : menu->actions()) {
        const QKeySequence mnemonic = QKeySequence::mnemonic(action->text());
        if (taken.contains(mnemonic) && !mnemonic.isEmpty()) clashes << taken[mnemonic] + " and " + action->text();
        taken[mnemonic] = action->text();
      }
    }
    QCOMPARE(clashes.join(", "), "");
  }

  void theBudgetDockShowsTheLastFrame() {
    EditorFixture editor(kShedLevel);
    const auto statText = [&](const char* name) { return editor.child<QLabel>(name).text(); };
    QTRY_COMPARE(statText("views"), "1");
    QCOMPARE(statText("deepest"), "1");
    QVERIFY(statText("drawCalls").toInt() > 0);
    editor.fillField("budgetDock", "recursion.max_depth", "0");
    QTRY_COMPARE(statText("views"), "0");
  }
};

LIMEN_TEST(MainWindowTest)

}  // namespace limen::test

#include "main_window_test.moc"
