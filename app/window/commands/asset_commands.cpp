// Adding models, and telling of those that are loading, missing or broken.
#include <QFileDialog>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/checks/problems.h"
#include "editor/edits/asset_edits.h"
#include "editor/ui/viewport/drop_handler.h"
#include "editor/ui/widgets/asset_files.h"
#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

constexpr qsizetype kFaultsInBanner = 3;

QString firstMissingPath(const Level& level) {
  for (const PathUse& use : pathsIn(level)) {
    const SharedAsset& asset = use.property->loaded(*use.entry);
    if (asset && asset->isMissing) return QString::fromStdString(use.path);
    if (asset && !asset->missingTextures.empty()) return QString::fromStdString(asset->missingTextures.front());
  }
  return {};
}

void locateAssets(MainWindow& window) {
  Document& document = window.document();
  const QString name = QFileInfo(firstMissingPath(document.level())).fileName();
  if (name.isEmpty()) {
    emit window.status().noticed(QObject::tr("No model or picture is missing."));
    return;
  }
  const QString found =
      QFileDialog::getExistingDirectory(&window, QObject::tr("Choose the Folder That Now Holds %1").arg(name),
                                        QString::fromStdString(document.file().assetFolder().string()));
  if (found.isEmpty()) return;
  const auto count = std::make_shared<int>(0);
  const Edit relocate = [count, folder = document.file().assetFolder(), found](Draft& draft) -> Result<> {
    *count = relocateAssets(draft.level, folder, found.toStdString());
    return {};
  };
  document.history().applyToMany(QObject::tr("Locate Assets"), relocate, [&window, count, found] {
    if (*count == 0) {
      ui::showMessageBox(&window, QMessageBox::Information, QObject::tr("None of the missing files is in that folder."),
                         found);
    } else {
      emit window.status().noticed(QObject::tr("Missing files found again: %1.").arg(*count));
    }
  });
}

/// It speaks again only when the faults have changed.
void reportFaults(MainWindow& window, ui::Banner& banner) {
  auto told = std::make_shared<QStringList>();
  auto* soon = new QTimer(&banner);
  soon->setSingleShot(true);
  soon->setInterval(250);
  Document& document = window.document();
  QObject::connect(&document, &Document::changed, soon, qOverload<>(&QTimer::start));
  QObject::connect(soon, &QTimer::timeout, &banner, [&window, &banner, &document, told, soon] {
    // The views must not shift under a drag.
    if (document.preview().isActive()) return soon->start();
    QStringList faults;
    for (const checks::Problem& problem : checks::checkAssetsAlone(document.level())) {
      faults << QString::fromStdString(problem.message) + '.';
      faults.back()[0] = faults.back()[0].toUpper();
    }
    if (std::exchange(*told, faults) == faults) return;
    if (faults.empty()) return banner.hide();
    std::vector<ui::Banner::Choice> choices;
    if (!firstMissingPath(document.level()).isEmpty()) {
      choices.push_back({QObject::tr("Locate…"), [&window, told, soon] {
                           locateAssets(window);
                           told->clear();
                           soon->start();
                         }});
    }
    QString text = faults.mid(0, kFaultsInBanner).join('\n');
    if (faults.size() > kFaultsInBanner)
      text += '\n' + QObject::tr("And %1 more.").arg(faults.size() - kFaultsInBanner);
    choices.push_back({QObject::tr("Close")});
    banner.say(text, choices);
  });
}

void showProgress(MainWindow& window) {
  auto* label = new QLabel;
  label->setObjectName("loading");
  label->setTextFormat(Qt::PlainText);
  auto* bar = new QProgressBar;
  bar->setFixedSize(120, label->sizeHint().height());
  bar->setTextVisible(false);
  for (QWidget* widget : std::array<QWidget*, 2>{label, bar}) {
    window.statusBar()->addPermanentWidget(widget);
    widget->hide();
  }
  AssetLibrary& assets = window.document().assets();
  QObject::connect(&assets, &AssetLibrary::progressed, bar, [&assets, label, bar] {
    const int total = assets.done() + static_cast<int>(assets.waiting().size());
    label->setVisible(total > assets.done());
    bar->setVisible(total > assets.done());
    if (total == assets.done()) return;
    const QString name = QString::fromStdString(assets.waiting().front().file.filename().string());
    label->setText(QObject::tr("Loading %1 (%2 of %3)")
                       .arg(label->fontMetrics().elidedText(name, Qt::ElideMiddle, 200),
                            QString::number(assets.done() + 1), QString::number(total)));
    // How far one file has come is not known.
    bar->setRange(0, total > 1 ? total : 0);
    bar->setValue(assets.done());
  });
}

}  // namespace

void addAssetCommands(MainWindow& window, ui::Banner& banner) {
  window.commands().add({.id = "add.model",
                         .text = QObject::tr("Mo&del…"),
                         .icon = "mesh",
                         .help = QObject::tr("A mesh from a glTF, GLB, OBJ, FBX, Collada, STL or PLY file."),
                         .run = [&] {
                           const ui::InsertionPoint spot = window.toolState().spotToAdd();
                           const QString file =
                               ui::chooseAssetFile(window, AssetKind::model, window.document().file().assetFolder());
                           if (!file.isEmpty())
                             ui::addModels(window.document(), window.status(), {file}, spot, spot.normal());
                         }});
  window.commands().add({.id = "asset.locate",
                         .text = QObject::tr("&Locate Missing Assets…"),
                         .help = QObject::tr("Finds the models and pictures of a folder that has moved."),
                         .run = [&window] { locateAssets(window); }});
  QObject::connect(
      &window.status(), &ui::StatusMessages::warned, &window,
      [&window](const QString& message) { ui::showMessageBox(&window, QMessageBox::Warning, message, {}); },
      Qt::QueuedConnection);
  reportFaults(window, banner);
  showProgress(window);
}

}  // namespace limen::app
