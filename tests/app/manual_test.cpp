// What the README and the manual promise, with their pictures.
#include "editor/level/files.h"
#include "editor/viewport/portal_preview.h"
#include "editor/viewport/view_area.h"
#include "tests/app/editor.h"
#include "tests/support/suite.h"

namespace limen::test {

class ManualTest : public QObject {
  Q_OBJECT

 private slots:
  void theHutOpensAndF5WalksIn() {
    Editor editor;
    editor.window().resize(1440, 860);
    QVERIFY(editor.window().files().open(QString::fromStdString(sourcePath("samples/hut.yaml").string())));
    editor.lookFrom("garden", {0.3, 1.6, 4.9}, {0, 1.9, 0});
    editor.clickRow("portalsDock", "hut-door");
    editor.illustrate("window");

    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "hall"; }));
    editor.press("Esc");
    QVERIFY(!editor.workspace().playSession());
    QVERIFY(!editor.document().isModified());
  }

  void theHallIsShownInFourViews() {
    Editor editor(*readFile(sourcePath("samples/hut.yaml")));
    editor.window().resize(1440, 860);
    editor.press("Alt+8");
    editor.lookFrom("hall", {2.5, 2, -9}, {0, 2, 0});
    editor.clickRow("portalsDock", "hall-door");
    editor.illustrate("views");
    QCOMPARE(editor.window().views().preview().caption(), "Shows garden");
  }
};

LIMEN_TEST(ManualTest)

}  // namespace limen::test

#include "manual_test.moc"
