// File > Import Quake Map. It saves a new level, and the textures beside it, and opens that.
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

#include "app/window/file_controller.h"
#include "app/window/menus.h"
#include "editor/io/import/map_import.h"
#include "editor/ui/widgets/icons.h"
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
    lines << tr("There are %1 more such warnings. Import it again, and choose the folder of its WADs or textures.")
                 .arg(imported.warnings.size() - kMaxWarningsShown);
  for (const std::string& note : imported.notes) lines << QString::fromStdString(note);
  if (!lines.empty())
    ui::showMessageBox(&window, QMessageBox::Information, tr("The map is imported."), lines.join('\n'));
}

/// The answers are remembered for the next map. Nothing if the user cancels.
std::optional<io::MapImportRequest> askForImportOptions(QWidget& window) {
  QSettings settings;
  QDialog dialog(&window);
  dialog.setObjectName("importOptions");
  dialog.setWindowTitle(tr("Import Quake Map"));
  auto* units = new QDoubleSpinBox;
  units->setRange(0.01, 10000);
  units->setValue(settings.value("import/unitsPerMetre", io::kDefaultUnitsPerMetre).toDouble());
  const auto makePathField = [&](const QString& key, const QString& placeholder,
                                 const std::function<QString(const QString&)>& choose) {
    auto* field = new QLineEdit(settings.value(key).toString());
    field->setPlaceholderText(placeholder);
    field->setMinimumWidth(280);
    QAction* browse = field->addAction(ui::icon("folder2-open"), QLineEdit::TrailingPosition);
    browse->setText(tr("Browse"));
    QObject::connect(browse, &QAction::triggered, &dialog, [field, choose] {
      if (const QString path = choose(field->text()); !path.isEmpty()) field->setText(path);
    });
    return field;
  };
  QLineEdit* textures = makePathField("import/textures", tr("Beside the map"), [&](const QString& old) {
    return QFileDialog::getExistingDirectory(&dialog, tr("Folder of WADs or Images"), old);
  });
  QLineEdit* entities = makePathField("import/entities", tr("The one that the map names"), [&](const QString& old) {
    return QFileDialog::getOpenFileName(&dialog, tr("Entity Types"), old, entityFileFilter());
  });
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* form = new QFormLayout(&dialog);
  form->addRow(tr("Map &units in a metre"), units);
  form->addRow(tr("&WADs and textures"), textures);
  form->addRow(tr("&Entity types"), entities);
  form->addRow(buttons);
  if (dialog.exec() != QDialog::Accepted) return {};
  settings.setValue("import/unitsPerMetre", units->value());
  settings.setValue("import/textures", textures->text());
  settings.setValue("import/entities", entities->text());
  io::MapImportRequest request{.unitsPerMetre = units->value(), .entityFile = entities->text().toStdString()};
  if (!textures->text().isEmpty()) request.textures = {textures->text().toStdString()};
  return request;
}

void chooseAndImport(FileController& files, Document& document, QWidget& window) {
  const QString map = QFileDialog::getOpenFileName(&window, tr("Import Quake Map"), files.folder(),
                                                   tr("Quake maps (*.map);;All files (*)"));
  std::optional<io::MapImportRequest> request = map.isEmpty() ? std::nullopt : askForImportOptions(window);
  if (!request) return;
  const QFileInfo source(map);
  QFileDialog dialog(&window, tr("Save the New Level As"), source.dir().filePath(source.completeBaseName() + ".yaml"),
                     tr("Levels (*.yaml)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  if (dialog.exec() != QDialog::Accepted) return;
  const QString level = dialog.selectedFiles().at(0);
  request->map = map.toStdString();
  request->levelFile = level.toStdString();
  const auto work = [request](const JobContext& /*context*/) { return io::importMapFile(*request); };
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
