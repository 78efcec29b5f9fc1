#include "editor/ui/widgets/asset_files.h"

#include <QFileDialog>

#include "editor/io/models/asset_loader.h"

namespace limen::ui {
namespace {

constexpr qsizetype kMaxListedFiles = 1000;
constexpr qsizetype kMaxListedFolders = 100;

QStringList patternsOf(AssetKind kind) {
  QStringList patterns;
  for (const std::string& ending : io::endingsOf(kind)) patterns << "*." + QString::fromStdString(ending);
  return patterns;
}

}  // namespace

QString chooseAssetFile(QWidget& parent, AssetKind kind, const std::filesystem::path& folder) {
  if (kind == AssetKind::folder) {
    return QFileDialog::getExistingDirectory(&parent, QObject::tr("Choose a Folder"),
                                             QString::fromStdString(folder.string()));
  }
  const bool isModel = kind == AssetKind::model;
  const QString filter = isModel ? QObject::tr("Models (%1)") : QObject::tr("Pictures (%1)");
  return QFileDialog::getOpenFileName(
      &parent, isModel ? QObject::tr("Choose a Model") : QObject::tr("Choose a Picture"),
      QString::fromStdString(folder.string()), filter.arg(patternsOf(kind).join(' ')) + QObject::tr(";;All files (*)"));
}

AssetListing listAssetsIn(const QString& folder) {
  AssetListing listing{{}, {folder}};
  QFileInfoList pictures;
  qsizetype next = 0;
  for (; next < std::min(listing.folders.size(), kMaxListedFolders); ++next) {
    const QDir here(listing.folders[next]);
    listing.files << here.entryInfoList(patternsOf(AssetKind::model), QDir::Files);
    pictures << here.entryInfoList(patternsOf(AssetKind::image), QDir::Files);
    for (const QString& name : here.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
      listing.folders << here.filePath(name);
  }
  listing.files << pictures;
  listing.isWhole = next == listing.folders.size() && listing.files.size() <= kMaxListedFiles;
  listing.files = listing.files.mid(0, kMaxListedFiles);
  listing.folders.resize(next);
  return listing;
}

}  // namespace limen::ui
