#include "editor/document/document_file.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include "editor/document/document.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/linked_files.h"

namespace limen::inline document {
namespace {

QByteArray fingerprintOf(const std::string& bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

/// Empty if the file cannot be read.
QByteArray fingerprintOfFile(const QString& path) {
  return io::readFile(path.toStdString()).map(fingerprintOf).value_or(QByteArray());
}

}  // namespace

DocumentFile::DocumentFile(Document& document) : document_(document) {
  connect(&document.history(), &QUndoStack::cleanChanged, this, &DocumentFile::fileStateChanged);
}

bool DocumentFile::isModified() const { return !document_.history().isClean() || isFileMissing_; }

std::filesystem::path DocumentFile::assetFolder() const { return assetFolderOf(pathOrigin()); }

QString DocumentFile::title() const {
  if (!path_.isEmpty()) return QFileInfo(path_).fileName();
  return document_.level().settings.name.empty() ? tr("Untitled")
                                                 : QString::fromStdString(document_.level().settings.name);
}

std::filesystem::path pathOriginOf(const QString& path) { return path.isEmpty() ? "untitled" : path.toStdString(); }

void DocumentFile::replace(scene::CompiledLevel compiled, const QString& path) {
  document_.tasks().cancel();
  document_.preview().interrupt();
  document_.overrideLinks({});
  path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
  isFileMissing_ = false;
  copiedArt_.clear();
  const Level opened = compiled.geometry.level();
  std::set<io::AssetKey> keys;
  const std::filesystem::path folder = assetFolder();
  for (const PathUse& use : pathsIn(opened)) keys.insert(io::keyOf(use, folder));
  document_.assets().keepOnly(keys);
  document_.setCurrent({document_.bindAssets(opened), {}}, std::move(compiled));
  document_.history().clear();
  document_.setEditScope(EditScope::prefab);
  emit document_.replaced();
  emit fileStateChanged();
}

void DocumentFile::openRecovered(scene::CompiledLevel compiled, const QString& path, const QByteArray& fingerprint) {
  fingerprint_ = fingerprint;
  replace(std::move(compiled), path);
  document_.history().resetClean();
}

FileContents readContents(const QString& path, const QString& original) {
  const Result<std::string> bytes = io::readFile(path.toStdString());
  if (!bytes) return {path, {}, tl::unexpected(io::Failures{bytes.error()})};
  return {path, fingerprintOf(*bytes), io::readLevel(*bytes, (original.isEmpty() ? path : original).toStdString())};
}

CompiledFile readAndCompile(const QString& path, const std::stop_token& stop) {
  CompiledFile file{readContents(path), scene::CompiledLevel()};
  if (file.source.parsed) file.compiled.update(file.source.parsed->level, stop);
  return file;
}

tl::expected<io::Failures, io::Failures> DocumentFile::open(CompiledFile file) {
  return file.source.parsed.map([&](const io::ParsedLevel& parsed) {
    fingerprint_ = file.source.fingerprint;
    replace(std::move(file.compiled), file.source.path);
    return parsed.warnings;
  });
}

void DocumentFile::reload(const FileContents& source, const std::function<void()>& onReloaded,
                          const std::function<void()>& onCancel) {
  const auto applied = [this, fingerprint = source.fingerprint, onReloaded] {
    fingerprint_ = fingerprint;
    document_.history().setClean();
    onReloaded();
  };
  document_.history().restore(tr("Reload"), source.parsed->level, applied, onCancel);
}

SerializedLevel serialize(const Level& level, const std::filesystem::path& origin, const QString& path) {
  Level moved = withRebasedPaths(level, origin, path.toStdString());
  ArtCopies sampleArt = artCopiesFor(moved, path.toStdString());
  moved = withCopiedArt(moved, path.toStdString(), sampleArt);
  auto prefabFiles = io::takeChangedPrefabFiles(moved, path.toStdString());
  return {
      path, level, moved, io::writeLevelFor(moved, path.toStdString()), std::move(prefabFiles), std::move(sampleArt)};
}

Result<> DocumentFile::save(const SerializedLevel& output) {
  document_.preview().interrupt();
  if (!changesBetween(output.source, document_.level()).empty()) return save(output.path);
  if (Result<> copied = writeArtCopies(output.sampleArt); !copied) return copied;
  for (const auto& [file, text] : output.prefabFiles) {
    if (Result<> saved = io::saveLevelText(text, file); !saved) return saved;
  }
  return io::saveLevelText(output.text, output.path.toStdString()).map([&] {
    path_ = QFileInfo(output.path).absoluteFilePath();
    fingerprint_ = fingerprintOf(output.text);
    std::ranges::copy(output.sampleArt, std::back_inserter(copiedArt_));
    isFileMissing_ = false;
    document_.setCurrent({output.level, document_.selection()});
    document_.history().setClean();
    emit saved();
    emit fileStateChanged();
  });
}

Result<> DocumentFile::save(const QString& path) {
  return save(serialize(document_.preview().committedLevel(), pathOrigin(), path));
}

DocumentFile::FileState DocumentFile::checkFileState() {
  if (path_.isEmpty()) return FileState::unchanged;
  const bool isMissing = !QFileInfo::exists(path_);
  if (std::exchange(isFileMissing_, isMissing) != isMissing) emit fileStateChanged();
  if (isMissing) return FileState::missing;
  return fingerprintOfFile(path_) == fingerprint_ ? FileState::unchanged : FileState::changed;
}

void DocumentFile::ignoreExternalChanges() {
  fingerprint_ = fingerprintOfFile(path_);
  document_.history().resetClean();
  emit fileStateChanged();
}

}  // namespace limen::inline document
