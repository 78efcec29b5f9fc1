#include "app/window/file_controller.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QStandardPaths>

#include "editor/checks/problems.h"
#include "editor/document/earlier_saves.h"
#include "editor/io/file_io.h"
#include "editor/ui/dialogs/recovery_dialog.h"
#include "editor/ui/dialogs/template_dialog.h"
#include "editor/ui/widgets/live_line_edit.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

QStringList recentFiles() { return QSettings().value("files/recent").toStringList(); }

void addRecentFile(const QString& path) { addRecentPath("files/recent", path, 10); }

QString levelFilter() { return QObject::tr("Levels (*.yaml *.yml *.json);;All files (*)"); }

}  // namespace

void addRecentPath(const QString& key, const QString& path, int maxCount) {
  QStringList recent = QStringList{path} + QSettings().value(key).toStringList();
  recent.removeDuplicates();
  QSettings().setValue(key, recent.mid(0, maxCount));
}

void showFailures(QWidget& window, const QString& heading, const io::Failures& failures) {
  ui::showMessageBox(&window, QMessageBox::Critical, heading, ui::formatFailures(failures));
}

FileController::FileController(Document& document, ui::StatusMessages& status, QWidget& window)
    : document_(document), status_(status), window_(window), autosave_(document) {}

void FileController::addCommands(ui::CommandRegistry& commands) {
  const auto addCommand = [&](ui::Command command, const Callback& run) {
    command.run = run;
    commands.add(std::move(command));
  };
  addCommand({"file.new", tr("&New…"), "file-earmark-plus", "Ctrl+N"}, [this] { chooseTemplate(); });
  addCommand({"file.open", tr("&Open…"), "folder2-open", "Ctrl+O"}, [this] { chooseAndOpen(); });
  addCommand({"file.save", tr("&Save"), "save", "Ctrl+S"}, [this] { save(); });
  addCommand({"file.saveAs", tr("Save &As…"), "", "Ctrl+Shift+S"}, [this] { saveAs(); });
  const QString help = tr("Lists the work that was not saved when Limen was killed or crashed.");
  addCommand({.id = "file.recover", .text = tr("Recover &Unsaved Work…"), .help = help}, [this] {
    if (offerRecovery()) return;
    ui::showMessageBox(&window_, QMessageBox::Information, tr("There is no unsaved work to recover."), {});
  });
}

void FileController::fillSamples(QMenu& menu) {
  menu.clear();
  for (const QFileInfo& sample : QDir(":/samples").entryInfoList({"*.yaml"}, QDir::Files, QDir::Name)) {
    const auto parsed = io::loadLevel(sample.filePath().toStdString());
    if (!parsed) continue;
    menu.addAction(ui::plainMenuText(QString::fromStdString(parsed->level.settings.name)), this,
                   [this, level = parsed->level] { confirmDiscard([this, level] { openSample(level); }); })
        ->setData(sample.completeBaseName());
  }
}

void FileController::openSample(const Level& level) {
  const QDir home(sampleFolder());
  home.mkpath("art");
  for (const QFileInfo& asset : QDir(":/samples/art").entryInfoList(QDir::Files)) {
    const std::string copy = home.filePath("art/" + asset.fileName()).toStdString();
    if (QFileInfo::exists(QString::fromStdString(copy))) continue;
    const auto written = io::readFile(asset.filePath().toStdString()).and_then([&](const std::string& bytes) {
      return io::writeFile(copy, bytes);
    });
    if (!written) status_.post(QString::fromStdString(describeBriefly(written.error())));
  }
  document_.file().replace(withRebasedPaths(level, home.filePath("sample").toStdString(), pathOriginOf({})));
  emit sampleOpened();
}

void FileController::fillRecent(QMenu& menu) {
  menu.clear();
  for (const QString& path : recentFiles()) {
    const auto choose = [this, path] { confirmDiscard([this, path] { open(path); }); };
    menu.addAction(ui::plainMenuText(QDir::toNativeSeparators(path)), this, choose)->setData(path);
  }
  if (menu.isEmpty()) menu.addAction(tr("No levels yet"))->setEnabled(false);
}

void FileController::fillEarlierSaves(QMenu& menu) {
  menu.clear();
  const QString& path = document_.file().path();
  for (const EarlierSave& save : path.isEmpty() ? QList<EarlierSave>() : earlierSavesOf(path)) {
    const QString time = ui::timeText(save.written);
    menu.addAction(tr("Saved %1").arg(time), this, [this, copy = save.copy, time] { openEarlierSave(copy, time); });
  }
  if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

void FileController::openEarlierSave(const QString& copy, const QString& time) {
  const auto read = [copy, path = document_.file().path()](const JobContext&) { return readContents(copy, path); };
  document_.tasks().run({tr("Opening the earlier save")}, read, [this, time](const FileContents& source) {
    if (!source.parsed) return showFailures(window_, tr("That save could not be opened."), source.parsed.error());
    document_.history().restore(tr("Open Earlier Save"), source.parsed->level, [this, time] {
      status_.post(tr("This is the level as saved %1. Save keeps it, and Undo goes back.").arg(time));
    });
  });
}

bool FileController::offerRecovery() {
  auto files = RecoveryFile::lockAbandoned();
  if (files.empty()) return false;
  ui::RecoveryDialog dialog(std::move(files), &window_);
  if (dialog.exec() == QDialog::Accepted) confirmDiscard([this, file = dialog.selectedFile()] { recover(file); });
  return true;
}

void FileController::recover(const std::shared_ptr<RecoveryFile>& file) {
  const auto read = [file](const JobContext& context) {
    return file->read(pathOriginOf(file->origin().path)).map([&](const Level& level) {
      return scene::CompiledLevel(level, context.stop);
    });
  };
  document_.tasks().run({tr("Recovering the work")}, read, [this, file](auto recovered) {
    if (!recovered) return showFailures(window_, tr("The work could not be recovered."), recovered.error());
    autosave_.recover(file, std::move(*recovered));
    status_.post(tr("Recovered. The work is not saved yet."));
  });
}

QString FileController::folder() const {
  const QString lastPath = document_.file().path().isEmpty() ? recentFiles().value(0) : document_.file().path();
  return lastPath.isEmpty() ? QDir::homePath() : QFileInfo(lastPath).absolutePath();
}

void FileController::chooseTemplate() {
  auto* dialog = new ui::TemplateDialog(&window_);
  connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
    if (result == QDialog::Accepted)
      confirmDiscard([this, level = dialog->createLevel()] { document_.file().replace(level); });
    dialog->deleteLater();
  });
  dialog->open();
}

void FileController::chooseAndOpen() {
  const QString path = QFileDialog::getOpenFileName(&window_, tr("Open Level"), folder(), levelFilter());
  if (!path.isEmpty()) confirmDiscard([this, path] { open(path); });
}

void FileController::open(const QString& path, const Callback& onOpened) {
  const auto read = [path](const JobContext& context) { return readAndCompile(path, context.stop); };
  document_.tasks().run({tr("Opening %1").arg(QFileInfo(path).fileName())}, read, [this, onOpened](CompiledFile file) {
    const auto warnings = document_.file().open(std::move(file));
    if (!warnings) return showFailures(window_, tr("The level could not be opened."), warnings.error());
    addRecentFile(document_.file().path());
    if (onOpened) onOpened();
    if (!warnings->empty())
      ui::showMessageBox(&window_, QMessageBox::Warning, tr("The level opened, with warnings."),
                         ui::formatFailures(*warnings));
    if (const auto problems = checks::checkReferencesOnly(document_.level()); !problems.empty())
      status_.post(tr("This level has an error: %1").arg(QString::fromStdString(problems[0].message)));
  });
}

void FileController::confirmDiscard(const Callback& onConfirmed) {
  ui::LiveLineEdit::finishTyping();
  document_.tasks().whenIdle(*this, [this, onConfirmed] {
    if (!document_.file().isModified()) return onConfirmed();
    const auto answer = ui::showMessageBox(&window_, QMessageBox::Question,
                                           tr("Save the changes to “%1”?").arg(document_.file().title()), {},
                                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard) onConfirmed();
    if (answer == QMessageBox::Save) save(onConfirmed);
  });
}

void FileController::save(const Callback& onSaved) {
  const QString path = document_.file().path();
  if (path.isEmpty()) return saveAs(onSaved);
  QDir().mkpath(QFileInfo(path).path());  // switching git branches may have removed the folder
  saveTo(path, onSaved);
}

bool FileController::confirmOverwrite() {
  return document_.file().checkFileState() != DocumentFile::FileState::changed ||
         ui::showMessageBox(&window_, QMessageBox::Warning,
                            tr("Another program changed “%1”. Save over its changes?").arg(document_.file().title()),
                            tr("They will be kept under File > Earlier Saves."),
                            QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Save;
}

void FileController::saveAs(const Callback& onSaved) {
  QFileDialog dialog(&window_, tr("Save Level"), folder(), levelFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  dialog.selectFile(document_.file().path().isEmpty() ? ui::fileNameFor(document_.file().title())
                                                      : document_.file().title());
  if (dialog.exec() == QDialog::Accepted) saveTo(dialog.selectedFiles().first(), onSaved);
}

void FileController::saveTo(const QString& path, const Callback& onSaved) {
  document_.preview().interrupt();
  const Task task{tr("Saving %1").arg(QFileInfo(path).fileName()),
                  [this] { status_.post(tr("Cancelled. The level was not saved.")); }};
  const auto work = [path, level = document_.preview().committedLevel(), origin = document_.file().pathOrigin()](
                        const JobContext&) { return serialize(level, origin, path); };
  document_.tasks().run(task, work, [this, onSaved](const SerializedLevel& output) {
    if (write(output) && onSaved) onSaved();
  });
}

bool FileController::write(const SerializedLevel& output) {
  const QString& path = output.path;
  if (path == document_.file().path() && !confirmOverwrite()) return false;
  const Result<> oldBackup = keepEarlierSave(path);
  if (const Result<> saved = document_.file().save(output); !saved) {
    showFailures(window_, tr("The level was not saved."), {saved.error()});
    return false;
  }
  addRecentFile(document_.file().path());
  // Also back up the version just saved, in case another program overwrites it.
  const Result<> newBackup = oldBackup.and_then([&] { return keepEarlierSave(path); });
  const QString suffix =
      newBackup ? "" : tr(", but kept no earlier save: %1").arg(QString::fromStdString(newBackup.error().cause));
  status_.post(tr("Saved %1").arg(QDir::toNativeSeparators(document_.file().path())) + suffix);
  return true;
}

}  // namespace limen::app
