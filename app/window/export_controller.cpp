#include "app/window/export_controller.h"

#include <QCryptographicHash>
#include <QDesktopServices>
#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

#include "app/window/bake_controller.h"
#include "editor/io/models/asset_binding.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

bool isZip(const QString& path) { return path.endsWith(".zip", Qt::CaseInsensitive); }

QString exportKeyOf(Document& document) {
  return "exports/" + QCryptographicHash::hash(document.file().path().toUtf8(), QCryptographicHash::Sha1).toHex();
}

}  // namespace

ExportController::ExportController(Document& document, ui::StatusMessages& status, ui::CommandRegistry& commands,
                                   const FileController& files, const BakeController& baker, ui::Banner& banner)
    : QObject(&banner),
      document_(document),
      status_(status),
      commands_(commands),
      files_(files),
      baker_(baker),
      banner_(banner) {
  for (const io::ExportFormat& format : io::exportFormats()) {
    commands_.add({.id = QString::fromStdString("export." + format.name),
                   .text = tr("Export %1…").arg(QString::fromStdString(format.title)),
                   .help = QString::fromStdString(format.help),
                   .run = [this, &format] { chooseAndExport(format, format.extensions); }});
  }
  commands_.add({.id = "export.zip",
                 .text = tr("Export ZIP for itch.io…"),
                 .help = tr("The web page as index.html in a ZIP file, to upload as an HTML game."),
                 .run = [this] { chooseAndExport(*io::findFormat("web"), {"zip"}); }});
  commands_.add({.id = "export.browser",
                 .text = tr("Play in &Browser"),
                 .icon = "globe",
                 .shortcut = "Ctrl+Shift+E",
                 .help = tr("Exports the level as a web page to a folder of Limen's own, and opens it."),
                 .run = [this] { playInBrowser(); }});
  const auto toggleHoles = [this] {
    cutsHoles_ = !cutsHoles_;
    saveSettings();
  };
  commands_.add({.id = "export.holes",
                 .text = tr("Cut Holes Behind Portals"),
                 .help = tr("Exports real openings in the walls that portals lie on."),
                 .run = toggleHoles,
                 .checked = [this] { return cutsHoles_; }});
  commands_.add({.id = "export.again",
                 .text = tr("Export A&gain"),
                 .icon = "box-arrow-up-right",
                 .shortcut = "Ctrl+E",
                 .help = tr("Repeats this level's last export."),
                 .run = [this] { exportTo(lastTarget_); },
                 .enabled = [this] { return lastTarget_.format != nullptr; }});
  connect(&document_, &Document::replaced, this, &ExportController::loadSettings);
  connect(&document_.file(), &DocumentFile::saved, this, &ExportController::saveSettings);
  connect(&document_.history(), &QUndoStack::indexChanged, &banner, &QWidget::hide);
}

void ExportController::loadSettings() {
  const QVariantList stored = QSettings().value(exportKeyOf(document_)).toList();
  lastTarget_ = {io::findFormat(stored.value(0).toString().toStdString()), stored.value(1).toString()};
  cutsHoles_ = stored.value(2).toBool();
  shownReport_.reset();
  unsavedId_ = QUuid::createUuid().toString();
  banner_.hide();
  updateExportAgain();
}

void ExportController::saveSettings() const {
  if (document_.file().path().isEmpty() || !lastTarget_.format) return;
  QSettings().setValue(exportKeyOf(document_), QVariantList{QString::fromStdString(lastTarget_.format->name),
                                                            lastTarget_.destination, cutsHoles_});
}

void ExportController::updateExportAgain() {
  const QString name = ui::plainMenuText(QFileInfo(lastTarget_.destination).fileName());
  commands_["export.again"]->setText(lastTarget_.format ? tr("Export A&gain to %1").arg(name) : tr("Export A&gain"));
  commands_.refresh();
}

QString ExportController::levelName() const {
  const DocumentFile& file = document_.file();
  return QFileInfo(file.path().isEmpty() ? ui::fileNameFor(file.title()) : file.path()).completeBaseName();
}

void ExportController::chooseAndExport(const io::ExportFormat& format, const std::vector<std::string>& extensions) {
  const QString destination = chooseDestination(format, extensions);
  if (destination.isEmpty()) return;
  shownReport_.reset();
  exportTo({&format, destination});
}

QString ExportController::chooseDestination(const io::ExportFormat& format,
                                            const std::vector<std::string>& extensions) {
  const QString title = QString::fromStdString(format.title);
  const QString folder = lastTarget_.format ? QFileInfo(lastTarget_.destination).absolutePath() : files_.folder();
  if (extensions.empty()) {
    return QFileDialog::getExistingDirectory(banner_.window(), tr("Choose a Godot Project, or a New Folder for One"),
                                             lastTarget_.format == &format ? lastTarget_.destination : folder);
  }
  QStringList patterns;
  for (const std::string& extension : extensions) patterns << QString::fromStdString("*." + extension);
  QFileDialog dialog(banner_.window(), tr("Export %1").arg(title), folder, title + " (" + patterns.join(' ') + ')');
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setLabelText(QFileDialog::Accept, tr("&Export"));
  dialog.setDefaultSuffix(QString::fromStdString(extensions[0]));
  const bool isLastKind = lastTarget_.format == &format && isZip(lastTarget_.destination) == (extensions[0] == "zip");
  dialog.selectFile(isLastKind ? lastTarget_.destination : levelName() + '.' + dialog.defaultSuffix());
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

void ExportController::exportTo(const Target& target) {
  runExport(target, [this, target](const io::ExportReport& report) {
    lastTarget_ = target;
    saveSettings();
    updateExportAgain();
    showReport(lastTarget_, report);
  });
}

void ExportController::playInBrowser() {
  // One file for every level, so that the folder does not grow, and a tab that is open needs only a reload.
  const QString page = QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/play.html";
  runExport({io::findFormat("web"), page}, [this, page](const io::ExportReport& report) {
    if (!report.notes.empty()) showReport({io::findFormat("web"), page}, report);
    if (QDesktopServices::openUrl(QUrl::fromLocalFile(page)))
      return status_.post(tr("Opened the level in the browser."));
    banner_.showMessage(tr("No browser could be started. The page is %1").arg(QDir::toNativeSeparators(page)),
                        {{tr("Close")}});
  });
}

void ExportController::runExport(const Target& target, const std::function<void(const io::ExportReport&)>& onExported) {
  const io::ExportRequest settings{
      target.format->name,           target.destination.toStdString(),
      levelName().toStdString(),     cutsHoles_,
      document_.file().pathOrigin(), document_.file().path().isEmpty() ? unsavedId_.toStdString() : ""};
  // The job loads the assets itself, so it need not wait for the editor to finish loading them.
  const auto work = [settings, level = document_.preview().committedLevel(),
                     baked = baker_.bake()](const JobContext& context) {
    const Level loaded = io::withAssetsLoaded(level, settings.levelFile);
    io::ExportRequest request = settings;
    request.bake = bake::freshPartsOf(baked, loaded);
    const Result<io::ExportReport> result = io::exportLevel(loaded, request, [&](double fraction) {
      context.reportProgress(static_cast<int>(fraction * 100));
      return !context.stop.stop_requested();
    });
    return !result && context.stop.stop_requested() ? std::nullopt : std::optional(result);
  };
  const auto onDone = [this, onExported](const auto& result) {
    if (!result) return status_.post(tr("The export was cancelled, and wrote nothing."));
    if (!*result) return showFailures(*banner_.window(), tr("The level was not exported."), {result->error()});
    onExported(**result);
  };
  document_.tasks().run({.name = tr("Exporting the level"), .finishesOnCancel = true}, work, onDone);
}

/// Export Again shows the banner only if the report differs from the previous one.
void ExportController::showReport(const Target& target, const io::ExportReport& result) {
  QString text = tr("Exported %1").arg(QDir::toNativeSeparators(target.destination));
  status_.post(text);
  if (std::exchange(shownReport_, result) == result) return;
  const io::Notes& notes = result.notes;
  constexpr std::size_t kMaxNotes = 10;
  for (const std::string& note : std::span(notes).first(std::min(notes.size(), kMaxNotes))) {
    text += "\n• " + QString::fromStdString(note);
  }
  if (notes.size() > kMaxNotes) text += '\n' + tr("And %1 more.").arg(notes.size() - kMaxNotes);
  const bool isWeb = target.format->name == "web" && !isZip(target.destination);
  const QFileInfo file(target.destination);
  const QUrl url = QUrl::fromLocalFile(isWeb || file.isDir() ? file.absoluteFilePath() : file.absolutePath());
  banner_.showMessage(
      text,
      {{isWeb ? tr("Play in Browser") : tr("Show Folder"), [url] { QDesktopServices::openUrl(url); }}, {tr("Close")}});
}

}  // namespace limen::app
