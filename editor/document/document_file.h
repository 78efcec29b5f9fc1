// The file of the open level: opening, saving, and detecting changes by other programs.
#pragma once

#include <QObject>

#include "editor/document/sample_art.h"
#include "editor/engine/scene/compiled_level.h"
#include "editor/io/yaml/level_file.h"

namespace limen::inline document {

class Document;

/// readContents(), readAndCompile() and serialize() may be called on any thread.
struct FileContents {
  QString path;
  QByteArray fingerprint;
  tl::expected<io::ParsedLevel, io::Failures> parsed;
};
/// For a copy of a level's file, `original` is the file that its paths are relative to.
FileContents readContents(const QString& path, const QString& original = {});

struct CompiledFile {
  FileContents source;
  scene::CompiledLevel compiled;
};
CompiledFile readAndCompile(const QString& path, const std::stop_token& stop = {});

struct SerializedLevel {
  QString path;
  Level source;
  Level level;  ///< `source` with its asset paths made relative to `path`
  std::string text;
  std::vector<std::pair<std::filesystem::path, std::string>> prefabFiles;  ///< those that have changed
  ArtCopies sampleArt;
};
/// `origin` is the level's pathOrigin().
SerializedLevel serialize(const Level& level, const std::filesystem::path& origin, const QString& path);

/// The level file that asset paths are relative to. An empty path gives a file in the working folder.
std::filesystem::path pathOriginOf(const QString& path);

class DocumentFile : public QObject {
  Q_OBJECT

 public:
  explicit DocumentFile(Document& document);

  /// Empty for a level that has no file yet.
  const QString& path() const { return path_; }
  std::filesystem::path pathOrigin() const { return pathOriginOf(path_); }
  std::filesystem::path assetFolder() const;
  /// The file's name, the level's, or "Untitled".
  QString title() const;
  bool isModified() const;
  /// A hash of the file as it was last read or written here.
  const QByteArray& fingerprint() const { return fingerprint_; }

  /// The sample art that saving has copied. Earlier undo steps still refer to its originals.
  const ArtCopies& copiedArt() const { return copiedArt_; }

  /// Clears the history.
  void replace(scene::CompiledLevel compiled, const QString& path = {});
  void replace(const Level& level, const QString& path = {}) { replace(scene::CompiledLevel(level), path); }
  /// Like replace(), but the level counts as unsaved. `fingerprint` is that of the file that the work started from.
  void openRecovered(scene::CompiledLevel compiled, const QString& path, const QByteArray& fingerprint);
  /// Returns the warnings. A failure leaves the open level unchanged.
  tl::expected<io::Failures, io::Failures> open(CompiledFile file);
  tl::expected<io::Failures, io::Failures> open(const QString& path) { return open(readAndCompile(path)); }
  /// Serializes again if the level has changed since `output` was made.
  Result<> save(const SerializedLevel& output);
  Result<> save(const QString& path);

  enum class FileState { unchanged, changed, missing };
  /// Compares the file with the fingerprint. An untitled level is `unchanged`. A missing file makes isModified() true.
  FileState checkFileState();
  /// Replaces the level with `source`, which must have parsed, as one undo step.
  void reload(const FileContents& source, const std::function<void()>& onReloaded,
              const std::function<void()>& onCancel);
  /// Keeps the open level although the file has changed, and marks it as modified.
  void ignoreExternalChanges();

 signals:
  void saved();
  /// path() or isModified() changed.
  void fileStateChanged();

 private:
  Document& document_;
  QString path_;
  QByteArray fingerprint_;
  ArtCopies copiedArt_;
  bool isFileMissing_ = false;
};

}  // namespace limen::inline document
