// The clipboard and prefabs, in the window.
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>
#include <QMessageBox>

#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class ClipboardTest : public QObject {
  Q_OBJECT

  static constexpr const char* kStatueLevel =
      "{limen: 1, spaces: {park: {objects: {statue: {shape: mesh, file: models/statue.obj, size: [1, 2, 1]}}}}}";

  static QAction* prefabItem(EditorFixture& editor, const QString& text) {
    auto* menu = editor.window().findChild<QMenu*>("prefabMenu");
    emit menu->aboutToShow();
    const QList<QAction*> items = menu->actions();
    const auto found = std::ranges::find(items, text, &QAction::text);
    return found == items.end() ? nullptr : *found;
  }

 private slots:
  void pasteGoesUnderThePointerThroughAPortal() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "chest");
    editor.press("Ctrl+C");
    QVERIFY(QApplication::clipboard()->text().contains("chest: {shape: box"));
    editor.mouseMove(editor.pixelOf({4, 0, 0.5}, {"door"}));
    editor.press("Ctrl+V");
    QCOMPARE(editor.selectedObject().space, "hall");
    QCOMPARE(editor.selectedObject().position, glm::dvec3(4, 0.5, 0.5));
    editor.press("Ctrl+Z");
    QCOMPARE(editor.text(), kShedLevel);
  }

  void withThePointerOutsidePasteGoesAheadOfTheCamera() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "chest");
    editor.press("Ctrl+C");
    editor.mouseMove(editor.pixelOf({1.25, 2, 0}));
    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&editor.viewport(), &leave);
    editor.choose("edit.paste");
    QCOMPARE(editor.selectedObject().space, "yard");
    COMPARE_NEAR(editor.selectedObject().position, glm::dvec3(0, 0.5, 1.25), 0.26);
  }

  void cutAndPasteInPlaceRestoreAPair() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "door");
    editor.clickRow("levelDock", "way-out", Qt::ControlModifier);
    editor.press("Ctrl+X");
    QVERIFY(editor.level().portals.empty());
    editor.press("Ctrl+Shift+V");
    const Portal& door = editor.selectedPortal();
    QCOMPARE(door.position, glm::dvec3(0, 1.25, 0));
    QCOMPARE(exitOf(editor.level(), door)->position, glm::dvec3(6, 1.25, 0));
    QCOMPARE(exitOf(editor.level(), door)->space, "hall");
  }

  void aMeshKeepsItsFileInAnotherWindow() {
    EditorFixture source(kStatueLevel);
    source.clickRow("levelDock", "statue");
    source.press("Ctrl+C");
    source.press("Ctrl+Shift+V");
    QCOMPARE(source.selectedObject().file().path, "models/statue.obj");
    EditorFixture target(kShedLevel);
    target.press("Ctrl+V");
    const QString file = QString::fromStdString(target.selectedObject().file().path);
    QVERIFY(QDir::isRelativePath(file));
    QCOMPARE(QDir::cleanPath(target.pathOf(file)), source.pathOf("models/statue.obj"));
  }

  void handWrittenTextPastesAndBadTextIsExplained() {
    EditorFixture editor(kShedLevel);
    QApplication::clipboard()->setText(
        "limen: 1\nspaces:\n  a:\n    objects:\n      b: {shape: cube, size: [1, 1, 1]}");
    editor.willAnswer(QMessageBox::Ok);
    editor.press("Ctrl+V");
    QVERIFY2(editor.lastMessage().contains("clipboard:5:18: object 'b'"), qPrintable(editor.lastMessage()));
    QCOMPARE(editor.text(), kShedLevel);
    QApplication::clipboard()->setText(kStatueLevel);
    editor.press("Ctrl+V");
    QCOMPARE(editor.selectedObject().space, "yard");
    QCOMPARE(editor.selectedObject().file().path, "models/statue.obj");
  }

  void aRefusedCutLeavesTheClipboardAlone() {
    EditorFixture editor(kStatueLevel);
    QApplication::clipboard()->setText("mine");
    editor.clickRow("levelDock", "park");
    editor.press("Ctrl+X");
    QVERIFY(!editor.document().file().isModified());
    QCOMPARE(QApplication::clipboard()->text(), "mine");
  }

  void aPrefabIsALevelFileThatTheMenuPlacesAgain() {
    EditorFixture editor(kStatueLevel);
    QVERIFY(QDir().mkdir(editor.pathOf("kit")));
    editor.clickRow("levelDock", "statue");
    editor.willChooseFile(editor.pathOf("kit/this & that"));
    editor.choose("prefab.save");
    const auto prefab = loadLevel(editor.pathOf("kit/this & that.yaml").toStdString());
    QVERIFY(prefab && prefab->warnings.empty());
    QCOMPARE(prefab->level.objects.find("statue")->file().path, "../models/statue.obj");
    QVERIFY(prefabItem(editor, "this && that"));
    prefabItem(editor, "this && that")->trigger();
    QCOMPARE(editor.level().objects.size(), 2U);
    QCOMPARE(editor.object("this & that-2/statue").file().path, "models/statue.obj");
  }

  void prefabsBesideTheLevelAreListedAndABrokenOneIsExplained() {
    EditorFixture editor(kShedLevel);
    QVERIFY(QDir().mkdir(editor.pathOf("prefabs")));
    editor.write("prefabs/broken.yaml", "limen: 1\nspaces: [");
    QVERIFY(prefabItem(editor, "broken"));
    editor.willAnswer(QMessageBox::Ok);
    prefabItem(editor, "broken")->trigger();
    QVERIFY(editor.lastMessage().contains("broken.yaml:"));
    QCOMPARE(editor.text(), kShedLevel);
  }
};

LIMEN_TEST(ClipboardTest)

}  // namespace limen::test

#include "clipboard_test.moc"
