// Opening and saving the document.
#include <QCryptographicHash>
#include <QFileInfo>

#include "editor/assets/binding.h"
#include "editor/document/document.h"
#include "editor/level/files.h"

namespace limen {
namespace {

QByteArray fingerprintOf(const std::string& bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

/// Empty if it cannot be read.
QByteArray fingerprintOfFile(const QString& path) {
  return readFile(path.toStdString()).map(fingerprintOf).value_or(QByteArray());
}

}  // namespace

std::filesystem::path Document::assetFolder() const { return assetFolderOf(pathOrigin()); }

QString Document::title() const {
  if (!path_.isEmpty()) return QFileInfo(path_).fileName();
  return level().settings.name.empty() ? tr("Untitled") : QString::fromStdString(level().settings.name);
}

std::filesystem::path Document::pathOriginOf(const QString& path) {
  return path.isEmpty() ? "untitled" : path.toStdString();
}

void Document::replace(CompiledLevel compiled, const QString& path) {
  dropPreview();
  emit aboutToChange();
  path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
  isFileMissing_ = false;
  const Level opened = compiled.geometry.level();
  const std::vector<PathUse> uses = pathsIn(opened);
  previewedLinks_.clear();
  std::set<AssetKey> keys;
  const std::filesystem::path folder = assetFolder();
  for (const PathUse& use : uses) keys.insert(keyOf(use, folder));
  assets_.keepOnly(keys);
  ready_ = std::move(compiled);
  show({withAssets(opened, uses), {}});
  history_.clear();
  emit replaced();
  emit fileStateChanged();
}

void Document::resume(CompiledLevel compiled, const QString& path, const QByteArray& fingerprint) {
  fingerprint_ = fingerprint;
  replace(std::move(compiled), path);
  history_.resetClean();
}

Document::Source Document::read(const QString& path) {
  const Result<std::string> bytes = readFile(path.toStdString());
  if (!bytes) return {path, {}, tl::unexpected(Failures{bytes.error()})};
  return {path, fingerprintOf(*bytes), readLevel(*bytes, path.toStdString())};
}

Document::Opening Document::prepare(const QString& path, const std::stop_token& stop) {
  Opening opening{read(path), CompiledLevel()};
  if (opening.source.reading) opening.compiled.update(opening.source.reading->level, stop);
  return opening;
}

tl::expected<Failures, Failures> Document::open(Opening opening) {
  return opening.source.reading.map([&](const Reading& reading) {
    fingerprint_ = opening.source.fingerprint;
    replace(std::move(opening.compiled), opening.source.path);
    return reading.warnings;
  });
}

bool Document::reload(const Source& source) {
  if (!restore(tr("Reload"), source.reading->level)) return false;
  fingerprint_ = source.fingerprint;
  history_.setClean();
  return true;
}

Document::Output Document::outputOf(const Level& level, const std::filesystem::path& origin, const QString& path) {
  const Level moved = withPathsMoved(level, origin, path.toStdString());
  return {path, level, moved, writeLevelFor(moved, path.toStdString())};
}

Result<> Document::save(const Output& output) {
  dropPreview();
  if (!changesBetween(output.source, level()).empty()) return save(output.path);
  return saveLevelText(output.text, output.path.toStdString()).map([&] {
    path_ = QFileInfo(output.path).absoluteFilePath();
    fingerprint_ = fingerprintOf(output.text);
    isFileMissing_ = false;
    show({output.level, selection_});
    history_.setClean();
    emit saved();
    emit fileStateChanged();
  });
}

Document::FileState Document::lookAtFile() {
  if (path_.isEmpty()) return FileState::same;
  const bool isMissing = !QFileInfo::exists(path_);
  if (std::exchange(isFileMissing_, isMissing) != isMissing) emit fileStateChanged();
  if (isMissing) return FileState::missing;
  return fingerprintOfFile(path_) == fingerprint_ ? FileState::same : FileState::changed;
}

void Document::keepOverFile() {
  fingerprint_ = fingerprintOfFile(path_);
  history_.resetClean();
  emit fileStateChanged();
}

}  // namespace limen
