// Autosave and recovery: in this process, and after the real program is killed.
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>

#include "editor/io/file_io.h"
#include "editor/ui/dialogs/recovery_dialog.h"
#include "editor/ui/widgets/banner.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class RecoveryTest : public QObject {
  Q_OBJECT

  static constexpr int kTimeoutMs = 60000;

  static QDir folder() { return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"; }
  static qsizetype autosaveCount() { return folder().entryList({"*.yaml"}).size(); }

  /// Destroys the editor without closing it, as a crash would.
  static void simulateCrash(std::optional<EditorFixture>& editor) {
    QTRY_COMPARE(autosaveCount(), 1);
    editor.reset();
  }

  static void answerRecovery(EditorFixture& editor, const QString& answer) {
    editor.whenDialogShows([answer](QWidget* dialog) {
      if (!qobject_cast<RecoveryDialog*>(dialog)) return false;
      for (QPushButton* button : dialog->findChildren<QPushButton*>()) {
        if (button->text() == answer) button->click();
      }
      return true;
    });
    editor.choose("file.recover");
  }

  /// Waits for the program's window of this title, and presses keys in it.
  static bool pressIn(const QProcess& program, const QString& title, const QStringList& keys) {
    QProcess xdotool;
    xdotool.start("xdotool", QStringList{"search", "--sync", "--onlyvisible", "--all", "--pid",
                                         QString::number(program.processId()), "--name", title, "windowfocus", "--sync",
                                         "sleep", "1", "key", "--window", "0", "--delay", "200"} +
                                 keys);
    return xdotool.waitForFinished(kTimeoutMs) && xdotool.exitCode() == 0;
  }

 private slots:
  void init() { QVERIFY(folder().removeRecursively()); }

  void workIsRecoveredAfterAKill() {
    const QTemporaryDir levels;
    const QString path = levels.filePath("shed.yaml");
    const auto onDisk = [&] { return readFile(path.toStdString()).value(); };
    QVERIFY(writeFile(path.toStdString(), kShedLevel));
    QProcess program;
    program.start(QCoreApplication::applicationDirPath() + "/limen", {path});
    QVERIFY(pressIn(program, "shed.yaml", {"ctrl+a", "Delete"}));
    QTRY_COMPARE_WITH_TIMEOUT(autosaveCount(), 1, kTimeoutMs);
    QVERIFY(RecoveryFile::lockAbandoned().empty());
    program.kill();
    QVERIFY(program.waitForFinished());
    QCOMPARE(onDisk(), kShedLevel);

    program.start(program.program(), {});
    QVERIFY(pressIn(program, "Recover Unsaved Work", {"Return"}));
    QVERIFY(pressIn(program, "shed.yaml", {"ctrl+s", "ctrl+q"}));
    QVERIFY(program.waitForFinished(kTimeoutMs));
    QCOMPARE(program.exitCode(), 0);
    const Level saved = loadLevel(path.toStdString()).value().level;
    QVERIFY(!saved.objects.contains("shed") && saved.objects.contains("chest"));
    QVERIFY(folder().isEmpty());
  }

  void anUntitledLevelIsRecoveredAndKeepsItsAutosaveUntilSaved() {
    std::optional<EditorFixture> editor(std::in_place);
    editor->choose("add.box");
    const std::string work = editor->text();
    simulateCrash(editor);
    for (int crash = 0; crash < 2; ++crash) {
      answerRecovery(editor.emplace(), "&Recover");
      QCOMPARE(editor->text(), work);
      QVERIFY(editor->document().file().path().isEmpty() && editor->window().isWindowModified());
      QCOMPARE(autosaveCount(), 1);
    }
    QVERIFY(editor->document().file().save(editor->pathOf("found.yaml")));
    QTRY_VERIFY(folder().isEmpty());
  }

  void commentsAndPathsAreRecoveredAndAChangedFileIsNoticed() {
    const QTemporaryDir levels;
    const std::filesystem::path path = levels.filePath("a.yaml").toStdString();
    const std::string text =
        "# Mine.\nlimen: 1\nspaces:\n  s:\n    objects:\n      m: {shape: mesh, file: ../art/m.obj}\n";
    QVERIFY(writeFile(path, text));
    std::optional<EditorFixture> editor(std::in_place);
    QVERIFY(editor->document().file().open(path.c_str()));
    editor->choose("add.box");
    const std::string work = editor->text();
    simulateCrash(editor);
    QVERIFY(writeFile(path, text + "# Theirs.\n"));
    answerRecovery(editor.emplace(), "&Recover");
    QCOMPARE(editor->text(), work);
    QTRY_VERIFY(editor->child<Banner>("fileBanner").message().contains("Another program"));
  }

  void twoEditorsOfOneFileKeepTheirOwnWork() {
    EditorFixture first(kShedLevel);
    first.choose("add.box");
    std::optional<EditorFixture> second(std::in_place);
    QVERIFY(second->document().file().open(first.document().file().path()));
    second->choose("add.sphere");
    const std::string work = second->text();
    QTRY_COMPARE(autosaveCount(), 2);
    QVERIFY(RecoveryFile::lockAbandoned().empty());
    second.reset();

    const auto abandoned = RecoveryFile::lockAbandoned();
    QCOMPARE(abandoned.size(), 1U);
    QCOMPARE(writeLevel(abandoned[0]->read(first.document().file().pathOrigin()).value()), work);
    QVERIFY(RecoveryFile::lockAbandoned().empty());
  }

  void laterKeepsTheWorkAndDiscardAsksFirst() {
    std::optional<EditorFixture> editor(kShedLevel);
    editor->choose("add.box");
    simulateCrash(editor);
    answerRecovery(editor.emplace(), "&Later");
    QVERIFY(!editor->document().file().isModified());
    QCOMPARE(autosaveCount(), 1);
    editor->willAnswer(QMessageBox::Discard);
    answerRecovery(*editor, "&Discard");
    QVERIFY(folder().isEmpty());
  }

  void undoingOrDiscardingLeavesNothingToRecover() {
    EditorFixture editor(kShedLevel);
    editor.choose("add.box");
    QTRY_COMPARE(autosaveCount(), 1);
    editor.press("Ctrl+Z");
    QTRY_COMPARE(autosaveCount(), 0);
    editor.press("Ctrl+Shift+Z");
    QTRY_COMPARE(autosaveCount(), 1);
    editor.willAnswer(QMessageBox::Discard);
    QVERIFY(editor.window().close());
    QTRY_VERIFY(folder().isEmpty());
  }

  void aFailingAutosaveSaysSo() {
    QVERIFY(QDir().mkpath(QFileInfo(folder().path()).path()));
    QVERIFY(writeFile(folder().path().toStdString(), "a file where the folder should be"));
    EditorFixture editor(kShedLevel);
    editor.choose("add.box");
    QTRY_VERIFY(editor.child<Banner>("autosaveBanner").message().contains(folder().path()));
    QVERIFY(QFile::remove(folder().path()));
  }
};

LIMEN_TEST(RecoveryTest)

}  // namespace limen::test

#include "recovery_test.moc"
