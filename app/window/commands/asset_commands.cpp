// Commands to add and locate assets, the banner for asset errors, and the loading progress bar.
#include <QFileDialog>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include "app/window/menus.h"
#include "editor/checks/problems.h"
#include "editor/edits/asset_edits.h"
#include "editor/ui/viewport/drop_handler.h"
#include "editor/ui/widgets/asset_files.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

constexpr qsizetype kMaxBannerErrors = 3;

QString firstMissingPath(const Level& level) {
  for (const PathUse& use : pathsIn(level)) {
    const SharedAsset& asset = use.property->getAsset(*use.entry);
    if (asset && asset->isMissing) return QString::fromStdString(use.path);
    if (asset && !asset->missingTextures.empty()) return QString::fromStdString(asset->missingTextures.front());
  }
  return {};
}

void locateAssets(Document& document, ui::StatusMessages& status, QWidget& window) {
  const QString name = QFileInfo(firstMissingPath(document.level())).fileName();
  if (name.isEmpty()) return status.post(tr("No model or texture is missing."));
  const QString found =
      QFileDialog::getExistingDirectory(&window, tr("Choose the Folder That Now Holds %1").arg(name),
                                        QString::fromStdString(document.file().assetFolder().string()));
  if (found.isEmpty()) return;
  const auto count = std::make_shared<int>(0);
  const Edit relocate = [count, folder = document.file().assetFolder(), found](Draft& draft) -> Result<> {
    *count = relocateAssets(draft.level, folder, found.toStdString());
    return {};
  };
  document.history().applyInBackground(tr("Locate Assets"), relocate, [&window, &status, count, found] {
    if (*count == 0) {
      ui::showMessageBox(&window, QMessageBox::Information, tr("None of the missing files is in that folder."), found);
    } else {
      status.post(tr("Missing files found again: %1.").arg(*count));
    }
  });
}

/// Lists asset errors in the banner, debounced. The banner reappears only when the list changes.
void watchAssetErrors(Document& document, ui::StatusMessages& status, ui::Banner& banner) {
  auto shownErrors = std::make_shared<QStringList>();
  auto* debounceTimer = new QTimer(&banner);
  debounceTimer->setSingleShot(true);
  debounceTimer->setInterval(250);
  QObject::connect(&document, &Document::changed, debounceTimer, qOverload<>(&QTimer::start));
  QObject::connect(debounceTimer, &QTimer::timeout, &banner, [&, shownErrors, debounceTimer] {
    // Showing the banner would resize the viewports in the middle of a drag.
    if (document.preview().isActive()) return debounceTimer->start();
    QStringList errors;
    for (const checks::Problem& problem : checks::checkAssetsOnly(document.level())) {
      errors << QString::fromStdString(problem.message) + '.';
      errors.back()[0] = errors.back()[0].toUpper();
    }
    if (std::exchange(*shownErrors, errors) == errors) return;
    if (errors.empty()) return banner.hide();
    std::vector<ui::Banner::Choice> choices;
    if (!firstMissingPath(document.level()).isEmpty()) {
      choices.push_back({tr("Locate…"), [&, shownErrors, debounceTimer] {
                           locateAssets(document, status, *banner.window());
                           shownErrors->clear();
                           debounceTimer->start();
                         }});
    }
    QString text = errors.mid(0, kMaxBannerErrors).join('\n');
    if (errors.size() > kMaxBannerErrors) text += '\n' + tr("And %1 more.").arg(errors.size() - kMaxBannerErrors);
    choices.push_back({tr("Close")});
    banner.showMessage(text, choices);
  });
}

}  // namespace

void addLoadingProgress(QStatusBar& statusBar, AssetLibrary& assets) {
  auto* label = new QLabel;
  label->setObjectName("loading");
  label->setTextFormat(Qt::PlainText);
  auto* bar = new QProgressBar;
  bar->setFixedSize(120, label->sizeHint().height());
  bar->setTextVisible(false);
  for (QWidget* widget : std::array<QWidget*, 2>{label, bar}) {
    statusBar.addPermanentWidget(widget);
    widget->hide();
  }
  QObject::connect(&assets, &AssetLibrary::progressed, bar, [&assets, label, bar] {
    const int total = assets.loadedCount() + static_cast<int>(assets.pendingKeys().size());
    label->setVisible(total > assets.loadedCount());
    bar->setVisible(total > assets.loadedCount());
    if (total == assets.loadedCount()) return;
    const QString name = QString::fromStdString(assets.pendingKeys().front().file.filename().string());
    label->setText(tr("Loading %1 (%2 of %3)")
                       .arg(label->fontMetrics().elidedText(name, Qt::ElideMiddle, 200),
                            QString::number(assets.loadedCount() + 1), QString::number(total)));
    // A single file reports no progress, so it gets a busy indicator.
    bar->setRange(0, total > 1 ? total : 0);
    bar->setValue(assets.loadedCount());
  });
}

void addAssetCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState,
                      ui::StatusMessages& status, ui::Banner& banner) {
  QWidget& window = *banner.window();
  const auto addModel = [&] {
    const ui::InsertionPoint point = toolState.insertionPoint();
    const QString file = ui::chooseAssetFile(window, AssetKind::model, document.file().assetFolder());
    if (!file.isEmpty()) ui::addModels(document, status, {file}, point, point.normal());
  };
  commands.add({.id = "add.model",
                .text = tr("Mo&del…"),
                .icon = "mesh",
                .help = tr("A mesh from a glTF, GLB, OBJ, FBX, Collada, STL or PLY file."),
                .run = addModel});
  commands.add({.id = "asset.locate",
                .text = tr("&Locate Missing Assets…"),
                .help = tr("Finds the models and textures of a folder that has moved."),
                .run = [&] { locateAssets(document, status, window); }});
  const auto warn = [&window](const QString& text) { ui::showMessageBox(&window, QMessageBox::Warning, text, {}); };
  QObject::connect(&status, &ui::StatusMessages::warningPosted, &window, warn, Qt::QueuedConnection);
  watchAssetErrors(document, status, banner);
}

}  // namespace limen::app
