#include "editor/ui/widgets/asset_files.h"

#include <QFileDialog>

#include "editor/io/models/asset_loader.h"

namespace limen::ui {
namespace {

constexpr qsizetype kMaxListedFiles = 1000;
constexpr qsizetype kMaxListedFolders = 100;

QStringList patternsOf(AssetKind kind) {
  QStringList patterns;
  for (const std::string& extension : io::extensionsOf(kind)) patterns << "*." + QString::fromStdString(extension);
  return patterns;
}

}  // namespace

QString chooseAssetFile(QWidget& parent, AssetKind kind, const std::filesystem::path& folder) {
  const QString start = QString::fromStdString(folder.string());
  if (kind == AssetKind::folder)
    return QFileDialog::getExistingDirectory(&parent, QObject::tr("Choose a Folder"), start);
  const bool isModel = kind == AssetKind::model;
  const QString filter = isModel ? QObject::tr("Models (%1)") : QObject::tr("Images (%1)");
  return QFileDialog::getOpenFileName(&parent, isModel ? QObject::tr("Choose a Model") : QObject::tr("Choose an Image"),
                                      start, filter.arg(patternsOf(kind).join(' ')) + QObject::tr(";;All files (*)"));
}

AssetListing listAssetsIn(const QString& folder) {
  AssetListing listing{{}, {folder}};
  QFileInfoList images;
  qsizetype next = 0;
  for (; next < std::min(listing.folders.size(), kMaxListedFolders); ++next) {
    const QDir dir(listing.folders[next]);
    listing.files << dir.entryInfoList(patternsOf(AssetKind::model), QDir::Files);
    images << dir.entryInfoList(patternsOf(AssetKind::image), QDir::Files);
    for (const QString& name : dir.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) listing.folders << dir.filePath(name);
  }
  listing.files << images;
  listing.isComplete = next == listing.folders.size() && listing.files.size() <= kMaxListedFiles;
  listing.files = listing.files.mid(0, kMaxListedFiles);
  listing.folders.resize(next);
  return listing;
}

}  // namespace limen::ui
