// File > Import Quake Map. It saves a new level, and the textures beside it, and opens that.
#include <QFileDialog>

#include "app/window/file_controller.h"
#include "app/window/menus.h"
#include "editor/io/import/map_import.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

void showImportReport(QWidget& window, const io::ImportedMap& imported) {
  constexpr std::size_t kMaxWarningsShown = 8;
  QStringList lines;
  for (const std::string& warning :
       std::span(imported.warnings).first(std::min(imported.warnings.size(), kMaxWarningsShown)))
    lines << QString::fromStdString(warning);
  if (imported.warnings.size() > kMaxWarningsShown)
    lines << tr("There are %1 more such warnings. Put the map's WAD files or its textures folder beside it.")
                 .arg(imported.warnings.size() - kMaxWarningsShown);
  for (const std::string& note : imported.notes) lines << QString::fromStdString(note);
  if (!lines.empty())
    ui::showMessageBox(&window, QMessageBox::Information, tr("The map is imported."), lines.join('\n'));
}

void chooseAndImport(FileController& files, Document& document, QWidget& window) {
  const QString map = QFileDialog::getOpenFileName(&window, tr("Import Quake Map"), files.folder(),
                                                   tr("Quake maps (*.map);;All files (*)"));
  if (map.isEmpty()) return;
  const QFileInfo source(map);
  QFileDialog dialog(&window, tr("Save the New Level As"), source.dir().filePath(source.completeBaseName() + ".yaml"),
                     tr("Levels (*.yaml)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  if (dialog.exec() != QDialog::Accepted) return;
  const QString level = dialog.selectedFiles().at(0);
  const auto work = [map, level](const JobContext& /*context*/) {
    return io::importMapFile({map.toStdString(), level.toStdString()});
  };
  document.tasks().run(
      {tr("Importing the map")}, work, [&files, &window, level](const Result<io::ImportedMap>& imported) {
        if (!imported) return showFailures(window, tr("The map could not be imported."), {imported.error()});
        files.open(level, [&window, report = io::ImportedMap{{}, {}, imported->warnings, imported->notes}] {
          showImportReport(window, report);
        });
      });
}

}  // namespace

void addImportCommand(ui::CommandRegistry& commands, FileController& files, Document& document, QWidget& window) {
  commands.add({.id = "file.import",
                .text = tr("&Import Quake Map…"),
                .icon = "box-arrow-in-down",
                .help = tr("Makes a new level of a .map file."),
                .run = [&] { files.confirmDiscard([&] { chooseAndImport(files, document, window); }); }});
}

}  // namespace limen::app
