#include "editor/document/recovery_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/file_io.h"

namespace limen::inline document {
namespace {

QDir recoveryFolder() { return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"; }

}  // namespace

RecoveryFile::RecoveryFile()
    : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".yaml")) {}

RecoveryFile::RecoveryFile(QString path) : path_(std::move(path)), lock_(path_ + ".lock") {
  // A lock is stale only when its process has exited, never by age.
  lock_.setStaleLockTime(0);
}

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::lockAbandoned() {
  std::vector<std::shared_ptr<RecoveryFile>> files;
  for (const QFileInfo& found : recoveryFolder().entryInfoList({"*.yaml"}, QDir::Files, QDir::Time)) {
    std::shared_ptr<RecoveryFile> file(new RecoveryFile(found.filePath()));
    if (file->lock_.tryLock() && QFile::exists(file->path_)) files.push_back(std::move(file));
  }
  return files;
}

QDateTime RecoveryFile::lastModified() const { return QFileInfo(path_).lastModified(); }

RecoveryOrigin RecoveryFile::origin() const {
  QFile file(path_);
  const QJsonObject header =
      QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readLine().mid(1) : "").object();
  return {header["title"].toString(QObject::tr("Untitled")), header["path"].toString(),
          header["fingerprint"].toString().toUtf8()};
}

tl::expected<Level, io::Failures> RecoveryFile::read(const std::filesystem::path& levelFile) const {
  Result<std::string> text = io::readFile(path_.toStdString());
  if (!text) return tl::unexpected(io::Failures{text.error()});
  text->erase(0, text->find('\n'));
  return io::readLevel(*text, path_.toStdString()).map([&](const io::ParsedLevel& parsed) {
    return withRelativePaths(parsed.level, levelFile);
  });
}

Result<> RecoveryFile::write(const Level& level, const std::filesystem::path& levelFile, const RecoveryOrigin& origin) {
  QFileInfo(path_).dir().mkpath(".");
  if (!lock_.isLocked() && !lock_.tryLock()) {
    return tl::unexpected(Failure{"cannot write in this folder", QFileInfo(path_).path().toStdString()});
  }
  const QJsonObject header{
      {"title", origin.title}, {"path", origin.path}, {"fingerprint", QString(origin.fingerprint)}};
  return io::writeFile(path_.toStdString(), "# " + QJsonDocument(header).toJson(QJsonDocument::Compact).toStdString() +
                                                '\n' + io::writeLevel(withAbsolutePaths(level, levelFile)));
}

void RecoveryFile::remove() {
  QFile::remove(path_);
  lock_.unlock();
}

}  // namespace limen::inline document
