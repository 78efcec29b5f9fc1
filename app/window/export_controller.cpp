#include "app/window/export_controller.h"

#include <QCryptographicHash>
#include <QDesktopServices>
#include <QFileDialog>
#include <QSettings>

#include "app/window/main_window.h"
#include "editor/io/models/asset_binding.h"
#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

QString exportKeyOf(Document& document) {
  return "exports/" + QCryptographicHash::hash(document.file().path().toUtf8(), QCryptographicHash::Sha1).toHex();
}

}  // namespace

ExportController::ExportController(MainWindow& window, ui::Banner& banner)
    : QObject(&window), window_(window), banner_(banner) {
  for (const io::ExportFormat& format : io::exportFormats()) {
    window.commands().add({.id = QString::fromStdString("export." + format.name),
                           .text = tr("Export %1…").arg(QString::fromStdString(format.title)),
                           .help = QString::fromStdString(format.help),
                           .run = [this, &format] { chooseAndExport(format); }});
  }
  window.commands().add({.id = "export.holes",
                         .text = tr("Cut Holes Behind Portals"),
                         .help = tr("Exports real openings in the walls that portals lie on."),
                         .run =
                             [this] {
                               cutsHoles_ = !cutsHoles_;
                               remember();
                             },
                         .checked = [this] { return cutsHoles_; }});
  window.commands().add({.id = "export.again",
                         .text = tr("Export A&gain"),
                         .icon = "box-arrow-up-right",
                         .shortcut = "Ctrl+E",
                         .help = tr("Repeats this level's last export."),
                         .run = [this] { exportTo(last_); },
                         .enabled = [this] { return last_.format != nullptr; }});
  connect(&window.document(), &Document::replaced, this, &ExportController::recall);
  connect(&window.document().file(), &DocumentFile::saved, this, &ExportController::remember);
  connect(&window.document().history(), &QUndoStack::indexChanged, &banner, &QWidget::hide);
}

void ExportController::recall() {
  const QVariantList kept = QSettings().value(exportKeyOf(window_.document())).toList();
  last_ = {io::findFormat(kept.value(0).toString().toStdString()), kept.value(1).toString()};
  cutsHoles_ = kept.value(2).toBool();
  told_.reset();
  unsavedId_ = QUuid::createUuid().toString();
  banner_.hide();
  showLastTarget();
}

void ExportController::remember() const {
  Document& document = window_.document();
  if (document.file().path().isEmpty() || !last_.format) return;
  QSettings().setValue(exportKeyOf(document),
                       QVariantList{QString::fromStdString(last_.format->name), last_.destination, cutsHoles_});
}

void ExportController::showLastTarget() {
  const QString name = ui::plainMenuText(QFileInfo(last_.destination).fileName());
  window_.commands()["export.again"]->setText(last_.format ? tr("Export A&gain to %1").arg(name) : tr("Export A&gain"));
  window_.commands().refresh();
}

QString ExportController::levelName() const {
  Document& document = window_.document();
  return QFileInfo(document.file().path().isEmpty() ? ui::fileNameFor(document.file().title()) : document.file().path())
      .completeBaseName();
}

void ExportController::chooseAndExport(const io::ExportFormat& format) {
  const QString destination = chooseDestination(format);
  if (destination.isEmpty()) return;
  told_.reset();
  exportTo({&format, destination});
}

QString ExportController::chooseDestination(const io::ExportFormat& format) {
  const QString title = QString::fromStdString(format.title);
  const QString folder = last_.format ? QFileInfo(last_.destination).absolutePath() : window_.files().folder();
  if (format.endings.empty()) {
    return QFileDialog::getExistingDirectory(&window_, tr("Choose a Godot Project, or a New Folder for One"),
                                             last_.format == &format ? last_.destination : folder);
  }
  QStringList patterns;
  for (const std::string& ending : format.endings) patterns << QString::fromStdString("*." + ending);
  QFileDialog dialog(&window_, tr("Export %1").arg(title), folder, title + " (" + patterns.join(' ') + ')');
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setLabelText(QFileDialog::Accept, tr("&Export"));
  dialog.setDefaultSuffix(QString::fromStdString(format.endings[0]));
  dialog.selectFile(last_.format == &format ? last_.destination : levelName() + '.' + dialog.defaultSuffix());
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

void ExportController::exportTo(const Target& target) {
  Document& document = window_.document();
  const io::ExportRequest request{
      target.format->name,          target.destination.toStdString(),
      levelName().toStdString(),    cutsHoles_,
      document.file().pathOrigin(), document.file().path().isEmpty() ? unsavedId_.toStdString() : ""};
  // It loads the assets anew, so it need not wait for the editor's.
  const auto work = [request, level = document.preview().settledLevel()](const JobContext& context) {
    const Result<io::ExportReport> outcome =
        io::exportLevel(io::withAssetsLoaded(level, request.levelFile), request, [&](double share) {
          context.reportProgress(static_cast<int>(share * 100));
          return !context.stop.stop_requested();
        });
    return !outcome && context.stop.stop_requested() ? std::nullopt : std::optional(outcome);
  };
  document.tasks().run({.name = tr("Exporting the level"), .finishesOnCancel = true}, work,
                       [this, target](const auto& outcome) {
                         if (!outcome) {
                           emit window_.status().noticed(tr("The export was cancelled, and wrote nothing."));
                         } else if (!*outcome) {
                           ui::showMessageBox(&window_, QMessageBox::Critical, tr("The level was not exported."),
                                              ui::listOf({outcome->error()}));
                         } else {
                           last_ = target;
                           remember();
                           showLastTarget();
                           report(last_, **outcome);
                         }
                       });
}

/// Exporting again speaks up only with news.
void ExportController::report(const Target& target, const io::ExportReport& outcome) {
  QString text = tr("Exported %1").arg(QDir::toNativeSeparators(target.destination));
  const QString warning = QString::fromStdString(outcome.warning);
  emit window_.status().noticed(warning.isEmpty() ? text : warning + ' ' + text);
  if (std::exchange(told_, outcome) == outcome) return;
  if (!warning.isEmpty()) text.prepend("⚠ " + warning + "\n\n");
  const io::Notes& notes = outcome.notes;
  constexpr std::size_t kMaxNotes = 10;
  for (const std::string& note : std::span(notes).first(std::min(notes.size(), kMaxNotes))) {
    text += "\n• " + QString::fromStdString(note);
  }
  if (notes.size() > kMaxNotes) text += '\n' + tr("And %1 more.").arg(notes.size() - kMaxNotes);
  const bool isPage = target.format->name == "web";
  const QFileInfo file(target.destination);
  const QUrl shown = QUrl::fromLocalFile(isPage || file.isDir() ? file.absoluteFilePath() : file.absolutePath());
  banner_.say(text,
              {{isPage ? tr("Play in Browser") : tr("Show Folder"), [shown] { QDesktopServices::openUrl(shown); }},
               {tr("Close")}});
}

}  // namespace limen::app
