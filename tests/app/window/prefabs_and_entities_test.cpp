// Prefabs, entities and finding things, in the window.
#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>

#include "editor/engine/level/entity_values.h"
#include "editor/io/file_io.h"
#include "editor/ui/viewport/drop_handler.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/prefab_levels.h"

namespace limen::test {

class PrefabsAndEntitiesTest : public QObject {
  Q_OBJECT

 private slots:
  void aMemberIsDraggedThroughAPortalAndEveryInstanceFollows() {
    EditorFixture editor(kBoothYard);
    editor.lookFrom("yard", {0.4, 1.6, 1.5}, {-0.3, 0.8, 0});
    editor.document().select({{Kind::object, "west/back"}});
    // The stool stands where the west booth's door looks.
    QVERIFY(editor.document().history().apply(
        "Move", setting({Kind::object, "east/stool"}, "position", glm::dvec3(0.6, 0.25, 3))));
    const std::string before = editor.text();
    const int steps = editor.document().history().count();
    const glm::dvec3 stool = editor.object("west/stool").position;
    editor.mouseDown(editor.pixelOf(stool, {"east/door"}));
    editor.mouseMove(editor.pixelOf(stool + glm::dvec3(0, 0, -0.5), {"east/door"}));
    editor.mouseMove(editor.pixelOf(stool + glm::dvec3(0, 0, -1), {"east/door"}));
    QVERIFY(editor.object("north/a/stool").position.x < -2.1);
    editor.mouseUp(editor.pixelOf(stool + glm::dvec3(0, 0, -1), {"east/door"}));
    QCOMPARE(editor.document().history().count(), steps + 1);
    QCOMPARE(newLines(before, editor.text()).size(), 1);
    editor.press("Ctrl+Z");
    QCOMPARE(editor.text(), before);
  }

  void aPrefabIsNamedWhenMadeAndGetsATypedOrigin() {
    EditorFixture editor(
        "limen: 1\nspaces: {here: {objects: {a: {shape: box, position: [4, 1, 0], size: [2, 2, 2]}}}}");
    const auto willType = [&](const QString& text) {
      editor.whenDialogShows([text](QWidget* dialog) {
        if (!dialog || !dialog->focusWidget()) return false;
        QTest::keyClicks(dialog->focusWidget(), text);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        return true;
      });
    };
    editor.document().select({{Kind::object, "a"}});
    willType("crate");
    editor.choose("prefab.make");
    QCOMPARE(editor.level().groups.find("crate")->position, glm::dvec3(4, 0, 0));
    willType("3");
    editor.choose("prefab.origin");
    QCOMPARE(editor.level().groups.find("crate")->position, glm::dvec3(3, 0, 0));
    QCOMPARE(editor.object("crate/a").position, glm::dvec3(4, 1, 0));

    willType("crate");
    editor.choose("prefab.make");
    QCOMPARE(editor.level().prefabs.size(), 1U);
  }

  void aTypedIdFindsItselfAndNotALongerOne() {
    EditorFixture editor(R"(limen: 1
spaces:
  quay:
    objects:
      rope: {shape: box, size: [1, 1, 1]}
      fy-wall: {shape: box, position: [2, 0, 0], size: [1, 1, 1]}
      fy: {shape: box, position: [4, 0, 0], size: [1, 1, 1]}
      quay-post: {shape: box, position: [6, 0, 0], size: [1, 1, 1]}
)");
    editor.document().select({{Kind::object, "rope"}});
    const int interval = QApplication::keyboardInputInterval();
    QApplication::setKeyboardInputInterval(60000);
    auto* parent = editor.child<QDockWidget>("propertiesDock").findChild<QComboBox*>("parent");
    parent->showPopup();
    QTest::keyClicks(parent->view(), "fy");
    QTest::keyClick(parent->view(), Qt::Key_Return);
    QApplication::setKeyboardInputInterval(interval);
    editor.finishTasks();
    QCOMPARE(editor.object("rope").parent, "fy");

    for (const char* words : {"quay space", "quay"}) {
      editor.document().select({});
      editor.choose("edit.find");
      editor.enter(words);
      QVERIFY(editor.selection() == (Selection{{Kind::space, "quay"}}));
    }
  }

  void anOverrideIsShownAndReverted() {
    EditorFixture editor(kBoothYard);
    editor.document().select({{Kind::object, "east/stool"}});
    editor.child<QCheckBox>("instanceOnly").click();
    editor.fillField("propertiesDock", "size", "1");
    QCOMPARE(editor.object("east/stool").size().x, 1);
    QCOMPARE(editor.object("north/a/stool").size().x, 0.5);
    editor.waitUntilIdle();
    QStringList marked;
    for (const QLabel* label : editor.child<QDockWidget>("propertiesDock").findChildren<QLabel*>()) {
      if (label->isVisible() && label->font().underline()) marked << label->text();
    }
    QCOMPARE(marked, (QStringList{"east/stool: size", "Size"}));
    editor.child<QToolButton>("override.revert.0").click();
    editor.finishTasks();
    QCOMPARE(editor.text(), kBoothYard);
  }

  void aTileIsFoundAndDraggedOntoAWall() {
    EditorFixture editor(kBoothYard);
    editor.choose("prefab.list");
    auto& list = static_cast<QListWidget&>(editor.listIn("prefabsDock"));
    QTRY_COMPARE(list.count(), 2);
    QTRY_VERIFY(pixelsOfColor(list.item(0)->icon().pixmap(list.iconSize()).toImage(), QColor(170, 0, 0), 80) > 20);
    editor.child<QLineEdit>("prefabSearch").setText("boo");
    QVERIFY(!list.isRowHidden(0) && list.isRowHidden(1));
    editor.lookFrom("yard", {-6, 1.6, 2}, {-12, 1.6, 0});
    const std::unique_ptr<QMimeData> data(list.model()->mimeData({list.model()->index(0, 0)}));
    const QPointF pixel = editor.pixelOf({-11.5, 1.5, 0});
    QDragEnterEvent enter(pixel.toPoint(), Qt::CopyAction, data.get(), Qt::LeftButton, {});
    QDropEvent drop(pixel, Qt::CopyAction, data.get(), Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.viewport(), &enter);
    QCoreApplication::sendEvent(&editor.viewport(), &drop);
    QCOMPARE(newLines(kBoothYard, editor.text()),
             QStringList{"booth: {prefab: booth, position: [-11.3, 0, 0], rotation: [0, 90, 0]}"});
  }

  void aDoorwayLandsWhereItsPreviewCutTheWall() {
    EditorFixture editor(
        replaced(kBoothYard, "  gate:\n",
                 "  arch:\n    objects:\n      hole: {shape: box, size: [1, 2, 1], cut: true, only: []}\n  gate:\n"));
    editor.lookFrom("yard", {-6, 1.6, 2}, {-12, 1.6, 0});
    QMimeData data;
    data.setData(ui::kPrefabMime, "level:arch");
    const QPointF pixel = editor.pixelOf({-11.5, 1.5, 0});
    QDragEnterEvent enter(pixel.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(pixel, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.viewport(), &enter);
    QCoreApplication::sendEvent(&editor.viewport(), &drop);
    COMPARE_NEAR(editor.object("arch/hole").position, glm::dvec3(-12, 1, 0), 1e-6);
  }

  void aSharedFileIsSavedWithTheLevelAndReloaded() {
    EditorFixture editor;
    QVERIFY(editor.open(editor.write("level.yaml", kBoothYard)));
    const std::string file = editor.pathOf("booth.yaml").toStdString();
    editor.document().select({{Kind::group, "east"}});
    editor.willChooseFile(editor.pathOf("booth.yaml"));
    editor.choose("prefab.save");
    QVERIFY(
        editor.document().history().apply("Resize", setting({Kind::object, "east/stool"}, "size", glm::dvec3(0.7))));
    editor.press("Ctrl+S");
    QVERIFY(readFile(file).value().find("size: [0.7, 0.7, 0.7]") != std::string::npos);
    QVERIFY(editor.text().find("stool") == std::string::npos);
    editor.press({"Ctrl+Z", "Ctrl+S"});
    QVERIFY(readFile(file).value().find("size: [0.5, 0.5, 0.5]") != std::string::npos);

    editor.write("booth.yaml", replaced(readFile(file).value(), "size: [0.5, 0.5, 0.5]", "size: [0.9, 0.5, 0.5]"));
    QTRY_COMPARE(editor.object("north/b/stool").size().x, 0.9);
    QVERIFY(!editor.document().file().isModified());
    const std::string text = editor.text();
    QVERIFY(QFile::rename(editor.pathOf("booth.yaml"), editor.pathOf("away.yaml")));
    QTRY_VERIFY(!editor.level().objects.contains("east/stool"));
    QCOMPARE(editor.text(), text);
    QVERIFY(QFile::rename(editor.pathOf("away.yaml"), editor.pathOf("booth.yaml")));
    QTRY_VERIFY(editor.level().portals.contains("east/door"));
    QCOMPARE(editor.portal("east/door").link, "west/door");
    editor.document().select({{Kind::group, "east"}});
    editor.choose("prefab.unpack");
    editor.finishTasks();
    QCOMPARE(editor.level().materials.find(editor.object("east/back").material())->owner, "");
  }

  void anEntityIsAddedFilledInAndPointedAtItsTarget() {
    EditorFixture editor(kShedLevel);
    editor.willChooseFile(QString::fromStdString(sourcePath("tests/io/fgd/game.fgd").string()));
    editor.choose("entity.file");
    auto& menu = editor.child<QMenu>("entityMenu");
    emit menu.aboutToShow();
    QCOMPARE(menu.actions().at(0)->text(), "monster_guard");
    menu.actions().at(0)->trigger();
    const Ref guard = editor.selection().at(0);
    editor.fillField("propertiesDock", "field.health", "2*20");
    editor.child<QCheckBox>("field.deaf").click();
    editor.child<QToolButton>("pick.field.target").click();
    editor.click(editor.pixelOf({1.3, 2.8, 0}));
    QCOMPARE(editor.level().entities.find(guard.key)->properties,
             (CustomProperties{{"health", "40"}, {"deaf", "true"}, {"target", "shed"}}));
    editor.document().select({});
    editor.lookFrom("yard", {4, 2, 6}, editor.level().entities.find(guard.key)->position);
    editor.click(editor.pixelOf(editor.level().entities.find(guard.key)->position));
    QCOMPARE(editor.selection(), Selection{guard});
  }

  void theLevelDockFiltersAndSelectsWhatItFinds() {
    EditorFixture editor(kShedLevel);
    editor.press("Ctrl+F");
    editor.enter("ches");
    const QAbstractItemModel& model = *editor.listIn("levelDock").model();
    QCOMPARE(model.rowCount(), 1);
    QCOMPARE(model.index(0, 0, model.index(0, 0)).data().toString(), "chest");
    QCOMPARE(editor.selection(), (Selection{{Kind::object, "chest"}}));
  }

  void aLevelReopensWhereTheCameraWas() {
    EditorFixture editor;
    const QString path = editor.write("level.yaml", kShedLevel);
    QVERIFY(editor.open(path));
    editor.lookFrom("hall", {1, 2, 3}, {0, 0, 0});
    editor.waitUntilIdle();
    QVERIFY(editor.open(editor.write("other.yaml", kShedLevel)));
    QCOMPARE(editor.camera().space(), "yard");
    QVERIFY(editor.open(path));
    QCOMPARE(editor.camera().space(), "hall");
    COMPARE_NEAR(editor.camera().position(), glm::dvec3(1, 2, 3), 1e-3);
    QVERIFY(!editor.child<QDockWidget>("propertiesDock").findChild<QWidget*>("recursion.max_depth"));
  }
};

LIMEN_TEST(PrefabsAndEntitiesTest)

}  // namespace limen::test

#include "prefabs_and_entities_test.moc"
