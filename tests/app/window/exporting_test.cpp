// File > Export, in the real window.
#include <QDesktopServices>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>

#include "editor/ui/widgets/banner.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/export_folder.h"

namespace limen::test {

class ExportingTest : public QObject {
  Q_OBJECT

  static QString bannerOf(EditorFixture& editor) { return editor.child<Banner>("exportBanner").message(); }

 signals:
  void urlOpened(const QUrl& url);

 private slots:
  void playInBrowserOpensTheLevelAsItIsNow() {
    EditorFixture editor(kShedLevel);
    QSignalSpy opened(this, &ExportingTest::urlOpened);
    QDesktopServices::setUrlHandler("file", this, "urlOpened");
    editor.fillField("propertiesDock", "name", "Not saved yet");
    editor.choose("export.browser");
    QTRY_COMPARE(opened.size(), 1);
    QDesktopServices::unsetUrlHandler("file");
    QFile page(opened[0][0].toUrl().toLocalFile());
    QVERIFY(page.open(QIODevice::ReadOnly));
    QVERIFY(page.readAll().contains("<title>Not saved yet</title>"));
    QVERIFY(page.remove());
    QVERIFY(!editor.window().commands()["export.again"]->isEnabled());
  }

  void theZipForItchIsInTheMenu() {
    EditorFixture editor(kShedLevel);
    const ExportFolder folder;
    editor.willChooseFile((folder / "game").c_str());
    editor.choose("export.zip");
    editor.finishTasks();
    QVERIFY(folder.read("game.zip").starts_with("PK"));
  }

  void everyTargetIsInTheMenuAndSaysWhatItLost() {
    EditorFixture editor(kShedLevel);
    const ExportFolder folder;
    folder.write("godot/notes.txt", "");
    for (const ExportFormat& format : exportFormats()) {
      const std::string name = format.extensions.empty() ? format.name : "out." + format.extensions[0];
      editor.willChooseFile((folder / (format.extensions.empty() ? name : "out")).c_str());
      editor.choose(QString::fromStdString("export." + format.name));
      QVERIFY2(exists(folder / (format.extensions.empty() ? name + "/project.godot" : name)), name.c_str());
      QVERIFY2(bannerOf(editor).contains((format.name == "web" ? name : name + "\n• ").c_str()),
               qPrintable(bannerOf(editor)));
    }
  }

  void exportAgainWritesTheCurrentLevelAndIsRememberedPerFile() {
    EditorFixture editor;
    const QString shed = editor.write("shed.yaml", kShedLevel);
    QVERIFY(editor.open(shed));
    const QAction& again = *editor.window().commands()["export.again"];
    QVERIFY(!again.isEnabled());
    const ExportFolder folder;
    editor.willChooseFile((folder / "a&b.json").c_str());
    editor.choose("export.json");
    QCOMPARE(again.text(), "Export A&gain to a&&b.json");

    QVERIFY(editor.open(editor.write("other.yaml", kShedLevel)));
    QVERIFY(!again.isEnabled());
    QVERIFY(editor.open(shed));
    editor.fillField("propertiesDock", "reserved_mask_ids", "1, 2");
    editor.press("Ctrl+E");
    QCOMPARE(entryWithId(folder.json("a&b.json")["portals"], "door")["mask_id"], 3);

    const std::string withoutHoles = folder.read("a&b.json");
    editor.choose("export.holes");
    editor.press("Ctrl+E");
    QVERIFY(folder.read("a&b.json") != withoutHoles);
  }

  void aFailureNamesTheFile() {
    EditorFixture editor(kShedLevel);
    const ExportFolder folder;
    editor.willChooseFile((folder / "out.obj").c_str());
    editor.choose("export.obj");
    std::filesystem::remove(folder / "out.obj");
    folder.write("out.obj/in-the-way", "");
    editor.willAnswer(QMessageBox::Ok);
    editor.choose("export.again");
    QVERIFY2(editor.lastMessage().contains("out.obj"), qPrintable(editor.lastMessage()));
  }

  void aLongExportShowsProgressAndCanBeCancelled() {
    EditorFixture editor(kShedLevel);
    const ExportFolder folder;
    editor.willChooseFile((folder / "out.obj").c_str());
    editor.choose("export.obj");
    const auto before = folder.contents();
    QVERIFY(editor.document().history().apply("Fill", [](Draft& draft) -> Result<> {
      for (int index = 0; index < 3000; ++index) {
        draft.level.objects.put(makeObject("ball-" + std::to_string(index), Shape::sphere, {index, 0, 90},
                                           glm::dvec3(1 + index * 1e-4), "hall"));
      }
      return {};
    }));
    editor.document().tasks().setBlockingTime({});
    editor.whenDialogShows([](QWidget* dialog) {
      if (qobject_cast<QProgressDialog*>(dialog)) QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
      return dialog != nullptr;
    });
    editor.choose("export.again");
    editor.finishTasks();
    QVERIFY(folder.contents() == before);
  }
};

LIMEN_TEST(ExportingTest)

}  // namespace limen::test

#include "exporting_test.moc"
