#include "editor/document/earlier_saves.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

#include "editor/io/file_io.h"

namespace limen::inline document {
namespace {

QDir folderOfSaves(const QString& path) {
  const QString canonical = QFileInfo(path).canonicalFilePath();
  const QByteArray name =
      QCryptographicHash::hash((canonical.isEmpty() ? path : canonical).toUtf8(), QCryptographicHash::Sha1);
  return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/earlier-saves/" + name.toHex();
}

// Copies are named NUMBER-TIME.yaml and sorted by number, since a file's time may go backwards.
QList<EarlierSave> copiesOf(const QString& path) {
  QList<EarlierSave> saves;
  for (const QFileInfo& copy :
       folderOfSaves(path).entryInfoList({"*.yaml"}, QDir::Files, QDir::Name | QDir::Reversed)) {
    saves.append({copy.filePath(), QDateTime::fromSecsSinceEpoch(copy.baseName().section('-', 1).toLongLong())});
  }
  return saves;
}

bool newestEquals(const QList<EarlierSave>& copies, const std::string& bytes) {
  return !copies.empty() && io::readFile(copies.first().copy.toStdString()) == bytes;
}

}  // namespace

QList<EarlierSave> earlierSavesOf(const QString& path) {
  const QList<EarlierSave> copies = copiesOf(path);
  return copies.mid(newestEquals(copies, io::readFile(path.toStdString()).value_or("")) ? 1 : 0, kEarlierSavesKept);
}

Result<> keepEarlierSave(const QString& path) {
  if (!QFileInfo(path).isFile()) return {};
  return io::readFile(path.toStdString()).and_then([&](const std::string& bytes) -> Result<> {
    const QList<EarlierSave> saves = copiesOf(path);
    if (newestEquals(saves, bytes)) return {};
    const int number = saves.empty() ? 1 : QFileInfo(saves.first().copy).baseName().section('-', 0, 0).toInt() + 1;
    const QString name =
        QString("%1-%2.yaml").arg(number, 9, 10, QChar('0')).arg(QFileInfo(path).lastModified().toSecsSinceEpoch());
    const QDir folder = folderOfSaves(path);
    folder.mkpath(".");
    return io::writeFile(folder.filePath(name).toStdString(), bytes).map([&] {
      for (const EarlierSave& old : saves.mid(kEarlierSavesKept)) QFile::remove(old.copy);
    });
  });
}

}  // namespace limen::inline document
