#include "app/level_files.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QStandardPaths>

#include "editor/checks/problems.h"
#include "editor/document/earlier_saves.h"
#include "editor/level/files.h"
#include "editor/panels/commands.h"
#include "editor/panels/field.h"
#include "editor/panels/plain_text.h"
#include "editor/panels/recovery_dialog.h"
#include "editor/panels/template_dialog.h"
#include "editor/panels/waiting.h"
#include "editor/viewport/workspace.h"

namespace limen {
namespace {

QStringList recentFiles() { return QSettings().value("files/recent").toStringList(); }

void rememberFile(const QString& path) {
  QStringList recent = recentFiles();
  recent.removeAll(path);
  recent.prepend(path);
  QSettings().setValue("files/recent", recent.mid(0, 10));
}

QString levelFilter() { return QObject::tr("Levels (*.yaml *.yml *.json);;All files (*)"); }

}  // namespace

LevelFiles::LevelFiles(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window), autosave_(workspace.document()) {}

void LevelFiles::addCommands(Commands& commands) {
  commands.add(
      {.id = "file.new", .text = tr("&New…"), .icon = "file-earmark-plus", .shortcut = "Ctrl+N", .run = [this] {
         chooseTemplate();
       }});
  commands.add({.id = "file.open", .text = tr("&Open…"), .icon = "folder2-open", .shortcut = "Ctrl+O", .run = [this] {
                  chooseAndOpen();
                }});
  commands.add(
      {.id = "file.save", .text = tr("&Save"), .icon = "save", .shortcut = "Ctrl+S", .run = [this] { save(); }});
  commands.add({.id = "file.saveAs", .text = tr("Save &As…"), .shortcut = "Ctrl+Shift+S", .run = [this] { saveAs(); }});
  commands.add({.id = "file.recover",
                .text = tr("Recover &Unsaved Work…"),
                .help = tr("Lists the work that was not saved when Limen was killed or crashed."),
                .run = [this] {
                  if (!offerRecovery())
                    tell(&window_, QMessageBox::Information, tr("There is no unsaved work to recover."), {});
                }});
}

void LevelFiles::fillSamples(QMenu& menu) {
  menu.clear();
  for (const QFileInfo& sample : QDir(":/samples").entryInfoList({"*.yaml"}, QDir::Files, QDir::Name)) {
    const auto reading = loadLevel(sample.filePath().toStdString());
    if (!reading) continue;
    menu.addAction(plainMenuText(QString::fromStdString(reading->level.settings.name)), this,
                   [this, level = reading->level] { openSample(level); })
        ->setData(sample.completeBaseName());
  }
}

void LevelFiles::openSample(const Level& level) {
  if (!mayDiscard()) return;
  // A level can only name files, so the samples' art is copied out of the program, to where it can stay.
  const QDir home(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/samples");
  home.mkpath("art");
  for (const QFileInfo& art : QDir(":/samples/art").entryInfoList(QDir::Files)) {
    const std::string copy = home.filePath("art/" + art.fileName()).toStdString();
    if (QFileInfo::exists(QString::fromStdString(copy))) continue;
    const auto written = readFile(art.filePath().toStdString()).and_then([&](const std::string& bytes) {
      return writeFile(copy, bytes);
    });
    if (!written) emit workspace_.noticed(QString::fromStdString(describeBriefly(written.error())));
  }
  workspace_.document().replace(
      withPathsMoved(level, home.filePath("sample").toStdString(), Document::pathOriginOf({})));
}

void LevelFiles::fillRecent(QMenu& menu) {
  menu.clear();
  for (const QString& path : recentFiles()) {
    menu.addAction(plainMenuText(QDir::toNativeSeparators(path)), this,
                   [this, path] {
                     if (mayDiscard()) open(path);
                   })
        ->setData(path);
  }
  if (menu.isEmpty()) menu.addAction(tr("No levels yet"))->setEnabled(false);
}

void LevelFiles::fillEarlierSaves(QMenu& menu) {
  menu.clear();
  const QString& path = workspace_.document().path();
  for (const EarlierSave& save : path.isEmpty() ? QList<EarlierSave>() : earlierSavesOf(path)) {
    const QString time = timeText(save.written);
    menu.addAction(tr("Saved %1").arg(time), this, [this, copy = save.copy, time] { openEarlierSave(copy, time); });
  }
  if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

void LevelFiles::openEarlierSave(const QString& copy, const QString& time) {
  std::shared_ptr<Wait> wait = workspace_.document().waitFor(tr("Opening the earlier save"));
  const auto source = wait->resultOf([copy] { return Document::read(copy); });
  if (!source) return;
  if (!source->reading) {
    wait.reset();
    tell(&window_, QMessageBox::Critical, tr("That save could not be opened."), listOf(source->reading.error()));
    return;
  }
  if (!workspace_.document().restore(tr("Open Earlier Save"), source->reading->level)) return;
  emit workspace_.noticed(tr("This is the level as saved %1. Save keeps it, and Undo goes back.").arg(time));
}

bool LevelFiles::offerRecovery() {
  auto files = RecoveryFile::takeAbandoned();
  if (files.empty()) return false;
  RecoveryDialog dialog(std::move(files), &window_);
  if (dialog.exec() != QDialog::Accepted || !mayDiscard()) return true;
  auto recovered = waitFor(&window_, tr("Recovering the work…"), [file = dialog.chosen()](const std::stop_token& stop) {
    return file->read(Document::pathOriginOf(file->origin().path)).map([&](const Level& level) {
      return CompiledLevel(level, stop);
    });
  });
  if (recovered && *recovered) {
    autosave_.recover(dialog.chosen(), std::move(**recovered));
    emit workspace_.noticed(tr("Recovered. The work is not saved yet."));
  } else if (recovered) {
    tell(&window_, QMessageBox::Critical, tr("The work could not be recovered."), listOf(recovered->error()));
  }
  return true;
}

QString LevelFiles::folder() const {
  const QString known = workspace_.document().path().isEmpty() ? recentFiles().value(0) : workspace_.document().path();
  return known.isEmpty() ? QDir::homePath() : QFileInfo(known).absolutePath();
}

void LevelFiles::chooseTemplate() {
  auto* dialog = new TemplateDialog(&window_);
  connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
    if (result == QDialog::Accepted && mayDiscard()) workspace_.document().replace(dialog->chosenLevel());
    dialog->deleteLater();
  });
  dialog->open();
}

void LevelFiles::chooseAndOpen() {
  const QString path = QFileDialog::getOpenFileName(&window_, tr("Open Level"), folder(), levelFilter());
  if (!path.isEmpty() && mayDiscard()) open(path);
}

bool LevelFiles::open(const QString& path) {
  auto opening = waitFor(&window_, tr("Opening %1…").arg(QFileInfo(path).fileName()),
                         [path](const std::stop_token& stop) { return Document::prepare(path, stop); });
  if (!opening) return false;
  const auto warnings = workspace_.document().open(std::move(*opening));
  if (!warnings) {
    tell(&window_, QMessageBox::Critical, tr("The level could not be opened."), listOf(warnings.error()));
    return false;
  }
  rememberFile(workspace_.document().path());
  if (!warnings->empty())
    tell(&window_, QMessageBox::Warning, tr("The level opened, with warnings."), listOf(*warnings));
  const std::vector<Problem> problems = checkNamesAlone(workspace_.level());
  if (!problems.empty()) {
    emit workspace_.noticed(tr("This level needs mending: %1").arg(QString::fromStdString(problems.front().message)));
  }
  return true;
}

bool LevelFiles::mayDiscard() {
  Field::finishTyping();
  if (!workspace_.document().isModified()) return true;
  const auto answer =
      tell(&window_, QMessageBox::Question, tr("Save the changes to “%1”?").arg(workspace_.document().title()), {},
           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool LevelFiles::save() {
  const QString path = workspace_.document().path();
  if (path.isEmpty()) return saveAs();
  QDir().mkpath(QFileInfo(path).path());  // a change of branch may have taken the folder away
  return saveTo(path);
}

bool LevelFiles::mayOverwriteChanges() {
  Document& document = workspace_.document();
  return document.lookAtFile() != Document::FileState::changed ||
         tell(&window_, QMessageBox::Warning,
              tr("Another program changed “%1”. Save over its changes?").arg(document.title()),
              tr("They will be kept under File > Earlier Saves."), QMessageBox::Save | QMessageBox::Cancel,
              QMessageBox::Cancel) == QMessageBox::Save;
}

bool LevelFiles::saveAs() {
  const Document& document = workspace_.document();
  QFileDialog dialog(&window_, tr("Save Level"), folder(), levelFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  dialog.selectFile(document.path().isEmpty() ? fileNameFor(document.title()) : document.title());
  return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().first());
}

bool LevelFiles::saveTo(const QString& path) {
  Document& document = workspace_.document();
  const auto output = waitFor(&window_, tr("Saving %1…").arg(QFileInfo(path).fileName()),
                              [path, level = document.settledLevel(), origin = document.pathOrigin()] {
                                return Document::outputOf(level, origin, path);
                              });
  if (!output) {
    emit workspace_.noticed(tr("Cancelled. The level was not saved."));
    return false;
  }
  if (path == document.path() && !mayOverwriteChanges()) return false;
  const Result<> keptOld = keepEarlierSave(path);
  const Result<> saved = document.save(*output);
  if (!saved) {
    tell(&window_, QMessageBox::Critical, tr("The level was not saved."), listOf({saved.error()}));
    return false;
  }
  rememberFile(document.path());
  // What was just saved too, in case another program overwrites it.
  const Result<> kept = keptOld.and_then([&] { return keepEarlierSave(path); });
  const QString remark =
      kept ? "" : tr(", but kept no earlier save: %1").arg(QString::fromStdString(kept.error().cause));
  emit workspace_.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(document.path())) + remark);
  return true;
}

}  // namespace limen
