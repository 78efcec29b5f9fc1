#include "app/level_files.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>

#include "editor/checks/problems.h"
#include "editor/panels/commands.h"
#include "editor/panels/plain_text.h"
#include "editor/panels/template_dialog.h"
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
}

void LevelFiles::fillSamples(QMenu& menu) {
  menu.clear();
  for (const QFileInfo& sample : QDir(":/samples").entryInfoList({"*.yaml"}, QDir::Files, QDir::Name)) {
    const auto reading = loadLevel(sample.filePath().toStdString());
    if (!reading) continue;
    menu.addAction(plainMenuText(QString::fromStdString(reading->level.settings.name)), this,
                   [this, level = reading->level] {
                     if (mayDiscard()) workspace_.document().replace(level);
                   });
  }
}

void LevelFiles::fillRecent(QMenu& menu) {
  menu.clear();
  for (const QString& path : recentFiles()) {
    menu.addAction(plainMenuText(QDir::toNativeSeparators(path)), this, [this, path] {
      if (mayDiscard()) open(path);
    });
  }
  if (menu.isEmpty()) menu.addAction(tr("No levels yet"))->setEnabled(false);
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
  const auto warnings = workspace_.document().open(path);
  if (!warnings) {
    tell(&window_, QMessageBox::Critical, tr("The level could not be opened."), listOf(warnings.error()));
    return false;
  }
  rememberFile(workspace_.document().path());
  if (!warnings->empty())
    tell(&window_, QMessageBox::Warning, tr("The level opened, with warnings."), listOf(*warnings));
  const std::vector<Problem> problems = checkLevel(workspace_.level());
  if (!problems.empty() && problems.front().severity == Severity::error) {
    emit workspace_.noticed(tr("This level needs mending: %1").arg(QString::fromStdString(problems.front().message)));
  }
  return true;
}

bool LevelFiles::mayDiscard() {
  if (!workspace_.document().isModified()) return true;
  const auto answer =
      tell(&window_, QMessageBox::Question, tr("Save the changes to “%1”?").arg(workspace_.document().title()), {},
           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool LevelFiles::save() {
  return workspace_.document().path().isEmpty() ? saveAs() : saveTo(workspace_.document().path());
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
  const Result<> saved = document.save(path);
  if (!saved) {
    tell(&window_, QMessageBox::Critical, tr("The level was not saved."), listOf({saved.error()}));
    return false;
  }
  rememberFile(document.path());
  emit workspace_.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(document.path())));
  return true;
}

}  // namespace limen
