// Groups, hiding, locking and editing several entries at once, in the real window.
#include <QAbstractItemView>
#include <QApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QToolButton>

#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class GroupsAndPropertiesTest : public QObject {
  Q_OBJECT

  static void selectRows(EditorFixture& editor, const QString& one, const QString& other) {
    editor.clickRow("levelDock", one);
    editor.clickRow("levelDock", other, Qt::ControlModifier);
  }

  /// Sends the events that the window system sends at the end of a drag.
  static void dropRow(EditorFixture& editor, const QString& row, const QString& onto) {
    QAbstractItemView& list = editor.listIn("levelDock");
    editor.clickRow("levelDock", onto);
    const QModelIndex target = list.currentIndex();
    editor.clickRow("levelDock", row);
    QVERIFY(list.dragEnabled() && list.currentIndex().flags().testFlag(Qt::ItemIsDragEnabled));
    const std::unique_ptr<QMimeData> data(list.model()->mimeData(list.selectionModel()->selectedIndexes()));
    const QPoint position = list.visualRect(target).center();
    QDragEnterEvent enter(position, Qt::MoveAction, data.get(), Qt::LeftButton, {});
    QDropEvent drop(position, Qt::MoveAction, data.get(), Qt::LeftButton, {});
    QApplication::sendEvent(list.viewport(), &enter);
    QApplication::sendEvent(list.viewport(), &drop);
    QCoreApplication::processEvents();
  }

 private slots:
  void keysGroupAndUngroup() {
    EditorFixture editor(kShedLevel);
    selectRows(editor, "shed", "door");
    editor.press("Ctrl+G");
    editor.click(editor.pixelOf({1.25, 2, 0}));
    QVERIFY(editor.selection() == (Selection{{Kind::group, "yard-group"}}));
    editor.press("Ctrl+Shift+G");
    QCOMPARE(editor.selection().size(), 2U);
    QCOMPARE(editor.text(), kShedLevel);
  }

  void rowsAreDraggedIntoAndOutOfGroups() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "door");
    editor.press("Ctrl+G");
    dropRow(editor, "shed", "yard-group");
    QCOMPARE(editor.object("shed").group, "yard-group");
    dropRow(editor, "shed", "lawn");
    QCOMPARE(editor.object("shed").group, "");
    editor.press("Ctrl+Z");
    dropRow(editor, "shed", "yard");
    QCOMPARE(editor.object("shed").group, "");
  }

  void hiddenAndLockedEntriesCannotBePickedUntilShownOrUnlocked() {
    EditorFixture editor(kShedLevel);
    const Selection shed{{Kind::object, "shed"}};
    for (const auto& [on, off] : {std::pair{"H", "Shift+H"}, {"Ctrl+K", "Ctrl+Shift+K"}}) {
      editor.click(editor.pixelOf({1.25, 2, 0}));
      QVERIFY(editor.selection() == shed);
      editor.press(on);
      editor.click(editor.pixelOf({1.25, 2, 0}));
      QVERIFY(editor.selection().empty());
      editor.press(off);
      QCOMPARE(editor.text(), kShedLevel);
    }
    QCOMPARE(editor.document().history().count(), 4);
  }

  void isolationHidesTheRestWithoutChangingTheLevel() {
    EditorFixture editor(kShedLevel);
    const auto lawnIsHidden = [&] {
      return editor.viewState().isHiddenInView({Kind::object, "lawn"}, editor.object("lawn"));
    };
    editor.clickRow("levelDock", "shed");
    for (const char* end : {"I", "Shift+H"}) {
      editor.press("I");
      QVERIFY(lawnIsHidden());
      editor.press(end);
      QVERIFY(!lawnIsHidden());
    }
    QVERIFY(!editor.document().file().isModified());
  }

  void theCentreFieldMovesAGroupAndRelativeValuesMoveEachEntry() {
    EditorFixture editor(kShedLevel);
    selectRows(editor, "shed", "lawn");
    editor.fillField("propertiesDock", "position", "+=12", 1);
    QCOMPARE(editor.object("shed").position.y, 13.5);
    QCOMPARE(editor.object("lawn").position.y, 11.5);
    editor.press("Ctrl+G");
    editor.fillField("propertiesDock", "centre", "20/2", 2);
    QCOMPARE(editor.object("shed").position.z, 9.0);
    QCOMPARE(editor.object("lawn").position.z, 10.0);
    QCOMPARE(editor.portal("door").position, glm::dvec3(0, 13.25, 10));
    QCOMPARE(editor.document().history().count(), 3);
  }

  void mixedValuesSurviveEscapeAndAreSteppedIndividually() {
    EditorFixture editor(kShedLevel);
    selectRows(editor, "shed", "chest");
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto* width = editor.child<QWidget>("size").findChild<QLineEdit*>();
    width->setFocus();
    editor.type("7");
    editor.press("Esc");
    QCOMPARE(editor.text(), kShedLevel);
    width->setFocus();
    editor.press("Shift+Up");
    QCOMPARE(editor.object("shed").size().x, 3.5);
    QCOMPARE(editor.object("chest").size().x, 1.5);
  }

  void customPropertiesAreAddedChangedAndRemovedOnAnyEntry() {
    EditorFixture editor(kShedLevel);
    editor.choose("add.light");
    const Selection light = editor.selection();
    const std::string before = editor.text();
    for (const Selection& entries : {Selection{{Kind::object, "shed"}, {Kind::portal, "door"}}, light, Selection{Ref()},
                                     Selection{{Kind::space, "hall"}}, Selection{{Kind::material, "red"}}}) {
      editor.document().select(entries);
      editor.child<QLineEdit>("custom.name.0").setFocus();
      editor.enter("sound");
      editor.enter("a: <b>");
      editor.fillField("propertiesDock", "custom.name.1", "sound");
      editor.fillField("propertiesDock", "custom.name.0", "noise");
      const Level saved = readLevel(editor.text(), "saved").value().level;
      for (const Ref& ref : entries)
        QVERIFY(findEntry(saved, ref)->properties == (CustomProperties{{"noise", "a: <b>"}}));
      editor.child<QToolButton>("custom.remove.0").click();
      QCOMPARE(editor.text(), before);
    }
  }
};

LIMEN_TEST(GroupsAndPropertiesTest)

}  // namespace limen::test

#include "groups_and_properties_test.moc"
