// The open level's file, changed by other programs and saved over.
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>

#include "editor/document/earlier_saves.h"
#include "editor/document/file_watcher.h"
#include "editor/io/file_io.h"
#include "editor/ui/widgets/banner.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class ExternalChangesTest : public QObject {
  Q_OBJECT

  std::optional<EditorFixture> editor_;

  static std::string shedNamed(const QString& name) { return replaced(kShedLevel, "Shed", name); }
  std::string onDisk() { return readFile(editor_->document().file().path().toStdString()).value_or("(no file)"); }
  std::string name() { return editor_->level().settings.name; }
  Banner& banner() { return editor_->child<Banner>("fileBanner"); }

  /// Makes the watcher report the file, and waits until the editor has compared it with the open level.
  bool waitForFileCheck() {
    auto* watcher = banner().findChild<FileWatcher*>();
    watcher->notifyAgain();
    return QSignalSpy(watcher, &FileWatcher::changed).wait();
  }

  void clickInBanner(const QString& text) {
    for (QPushButton* button : banner().findChildren<QPushButton*>()) {
      if (button->isVisible() && button->text() == text) return QTest::mouseClick(button, Qt::LeftButton);
    }
    QFAIL(qPrintable("no button " + text));
  }

 private slots:
  void init() { editor_.emplace(kShedLevel); }
  void cleanup() { editor_.reset(); }

  void aSavedLevelReloadsAgainAndAgainWithTheCameraInPlace() {
    editor_->lookFrom("hall", {1, 2, 3}, {0, 0, 0});
    editor_->clickRow("levelDock", "chest");
    for (const char* next : {"One", "Two", "Six"}) {
      editor_->write("level.yaml", shedNamed(next));  // by rename
      QTRY_COMPARE(name(), next);
    }
    QFile file(editor_->document().file().path());
    QVERIFY(file.open(QIODevice::Append));
    file.write("# A remark alone.\n");
    file.close();
    QTRY_COMPARE(editor_->text(), onDisk());

    QCOMPARE(editor_->camera().space(), "hall");
    QCOMPARE(editor_->camera().position(), glm::dvec3(1, 2, 3));
    QCOMPARE(editor_->selection(), (Selection{{Kind::object, "chest"}}));
    QVERIFY(!editor_->window().isWindowModified());
    QCOMPARE(banner().message(), "");
  }

  void aSymlinkIsFollowedToItsFile() {
    QVERIFY(QDir(editor_->pathOf("")).mkdir("elsewhere"));
    QVERIFY(QFile::link(editor_->pathOf("level.yaml"), editor_->pathOf("elsewhere/link.yaml")));
    QVERIFY(editor_->open(editor_->pathOf("elsewhere/link.yaml")));
    QVERIFY(waitForFileCheck());  // from here on, only a real change is reported
    editor_->write("level.yaml", shedNamed("Linked"));
    QTRY_COMPARE(name(), "Linked");
  }

  void theEditorsOwnSaveIsNotAnExternalChange() {
    editor_->choose("add.box");
    editor_->press("Ctrl+S");
    editor_->choose("add.box");
    QVERIFY(waitForFileCheck());
    QCOMPARE(banner().message(), "");
    QCOMPARE(editor_->document().history().count(), 2);
  }

  void anEditedLevelAsksAndReloadingCanBeUndone() {
    editor_->choose("add.box");
    const std::string mine = editor_->text();
    editor_->write("level.yaml", shedNamed("Theirs"));
    QTRY_VERIFY(banner().message().contains("while you were editing"));
    QCOMPARE(editor_->text(), mine);
    clickInBanner("Reload");
    QCOMPARE(editor_->text(), shedNamed("Theirs"));
    QVERIFY(!editor_->window().isWindowModified());
    editor_->press("Ctrl+Z");
    QCOMPARE(editor_->text(), mine);
    QVERIFY(editor_->window().isWindowModified());
  }

  void keepingMineAsksNoMoreUntilTheNextChange() {
    editor_->choose("add.box");
    for (const char* next : {"One", "Two"}) {
      editor_->write("level.yaml", shedNamed(next));
      QTRY_VERIFY(banner().isVisible());
      clickInBanner("Keep Mine");
    }
    editor_->press("Ctrl+Z");
    QVERIFY(editor_->window().isWindowModified());
    editor_->press("Ctrl+S");
    QCOMPARE(onDisk(), kShedLevel);
  }

  void savingOverAChangeAsksAndKeepsIt() {
    editor_->choose("add.box");
    editor_->write("level.yaml", shedNamed("Theirs"));
    editor_->willAnswer(QMessageBox::Cancel);
    editor_->choose("file.save");
    QCOMPARE(onDisk(), shedNamed("Theirs"));
    editor_->willAnswer(QMessageBox::Save);
    editor_->choose("file.save");
    QCOMPARE(onDisk(), editor_->text());
    QCOMPARE(readFile(earlierSavesOf(editor_->document().file().path()).at(0).copy.toStdString()).value(),
             shedNamed("Theirs"));
  }

  void aBrokenFileLeavesTheLevelUnchangedUntilItIsFixed() {
    editor_->write("level.yaml", shedNamed("\"Open"));
    QTRY_VERIFY(banner().message().contains("level.yaml:2:7: this quote"));
    QCOMPARE(editor_->text(), kShedLevel);
    editor_->write("level.yaml", shedNamed("Mended"));
    QTRY_COMPARE(name(), "Mended");
    QCOMPARE(banner().message(), "");
  }

  void aDeletedFileMarksTheLevelModifiedUntilItIsBack() {
    QVERIFY(QFile::remove(editor_->document().file().path()));
    QTRY_VERIFY(editor_->window().isWindowModified());
    QVERIFY(banner().message().contains("moved or deleted"));
    editor_->write("level.yaml", shedNamed("Back"));
    QTRY_COMPARE(name(), "Back");
    QVERIFY(!editor_->window().isWindowModified());
  }

  void tenEarlierSavesAreKeptAndOpenFromTheMenu() {
    std::vector<std::string> saves;
    for (int count = 0; count < 12; ++count) {
      saves.push_back(editor_->text());
      editor_->choose("add.box");
      editor_->choose("file.save");
    }
    QMenu menu;
    editor_->window().files().fillEarlierSaves(menu);
    QCOMPARE(menu.actions().size(), 10);
    menu.actions().last()->trigger();
    QCOMPARE(editor_->text(), saves[2]);
    QVERIFY(editor_->window().isWindowModified());
    editor_->press("Ctrl+Z");
    QCOMPARE(editor_->text(), onDisk());
    QCOMPARE(QDir(editor_->pathOf("")).entryList(QDir::Files | QDir::Hidden), QStringList{"level.yaml"});
  }

  void theLastSaveSurvivesAnOverwrite() {
    editor_->choose("add.box");
    editor_->choose("file.save");
    const std::string mine = onDisk();
    editor_->write("level.yaml", shedNamed("Theirs"));
    QTRY_COMPARE(name(), "Theirs");
    QMenu menu;
    editor_->window().files().fillEarlierSaves(menu);
    menu.actions().first()->trigger();
    QCOMPARE(editor_->text(), mine);
  }

  void savingRecreatesADeletedFolder() {
    QVERIFY(QDir(editor_->pathOf("")).mkdir("branch"));
    QVERIFY(editor_->open(editor_->write("branch/shed.yaml", kShedLevel)));
    QVERIFY(QDir(editor_->pathOf("branch")).removeRecursively());
    editor_->choose("file.save");
    QCOMPARE(onDisk(), kShedLevel);
  }

  void aLevelInJsonStaysJson() {
    QVERIFY(editor_->open(editor_->write("made.json", R"({"limen": 1, "spaces": {"s": {}}})")));
    editor_->choose("add.box");
    editor_->choose("file.save");
    QCOMPARE(QJsonDocument::fromJson(onDisk().c_str())["spaces"]["s"]["objects"].toObject().size(), 1);
    QCOMPARE(editor_->document().file().checkFileState(), DocumentFile::FileState::unchanged);
  }
};

LIMEN_TEST(ExternalChangesTest)

}  // namespace limen::test

#include "external_changes_test.moc"
