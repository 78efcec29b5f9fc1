// File > New and its template dialog.
#include <QApplication>
#include <QListWidget>
#include <QMessageBox>
#include <QSpinBox>

#include "editor/edits/templates/templates.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class NewLevelTest : public QObject {
  Q_OBJECT

 private slots:
  void controlNAndEnterGiveTheRoom() {
    EditorFixture editor(kShedLevel);
    editor.press({"Ctrl+N", "Return"});
    QCOMPARE(editor.text(), writeLevel(roomLevel()));
    QVERIFY(editor.document().file().path().isEmpty() && !editor.document().file().isModified());
    editor.press("Ctrl+A");
    QCOMPARE(editor.selection().size(), 1U);
  }

  void everyTemplateHasItsOwnThumbnail() {
    EditorFixture editor;
    editor.press("Ctrl+N");
    const auto* list = QApplication::activeModalWidget()->findChild<QListWidget*>();
    QCOMPARE(list->count(), std::ssize(templates()));
    const auto thumbnailAt = [&](int row) { return list->item(row)->icon().pixmap(list->iconSize()).toImage(); };
    for (int row = 0; row < list->count(); ++row) {
      QTRY_VERIFY_WITH_TIMEOUT(pixelsOfColor(thumbnailAt(row), thumbnailAt(row).pixelColor(0, 0)) < 20000, 30000);
      QVERIFY(row == 0 || differingPixels(thumbnailAt(row), thumbnailAt(row - 1)) > 10000);
    }
    editor.press("Esc");
  }

  void theShortLoopTakesItsRoomCount() {
    EditorFixture editor;
    editor.press("Ctrl+N");
    auto* rooms = QApplication::activeModalWidget()->findChild<QSpinBox*>();
    QVERIFY(!rooms->isVisible());
    editor.press({"Right", "Right", "Tab"});
    QVERIFY(rooms->hasFocus());
    editor.enter("7");
    QCOMPARE(editor.text(), writeLevel(shortLoopLevel(7)));
  }

  void unsavedChangesSurviveCancelling() {
    EditorFixture editor(kShedLevel);
    editor.choose("add.box");
    const std::string changed = editor.text();
    editor.press({"Ctrl+N", "Esc", "Ctrl+N"});
    editor.willAnswer(QMessageBox::Cancel);
    editor.press("Return");
    QVERIFY(editor.lastMessage().contains("Save the changes"));
    QCOMPARE(editor.text(), changed);
  }
};

LIMEN_TEST(NewLevelTest)

}  // namespace limen::test

#include "new_level_test.moc"
