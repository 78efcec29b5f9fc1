// The file of the open level: opening, saving, and telling whether another program has changed it.
#pragma once

#include <QObject>

#include "editor/engine/scene/compiled_level.h"
#include "editor/io/yaml/level_file.h"

namespace limen::inline document {

class Document;

/// A file as it was read. These three functions may be called on any thread.
struct FileContents {
  QString path;
  QByteArray fingerprint;
  tl::expected<io::ParsedLevel, io::Failures> reading;
};
FileContents readContents(const QString& path);

struct CompiledFile {
  FileContents source;
  scene::CompiledLevel compiled;
};
CompiledFile readAndCompile(const QString& path, const std::stop_token& stop = {});

struct SerializedLevel {
  QString path;
  Level source;
  Level level;  ///< the source, with its paths starting from `path`
  std::string text;
};
/// `origin` is the level's pathOrigin().
SerializedLevel serialize(const Level& level, const std::filesystem::path& origin, const QString& path);

/// The level file that relative paths start from; one in the working folder for an empty path.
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

  /// Clears the history.
  void replace(scene::CompiledLevel compiled, const QString& path = {});
  void replace(const Level& level, const QString& path = {}) { replace(scene::CompiledLevel(level), path); }
  /// The same for work that was not saved, and that began with the file of this fingerprint.
  void resume(scene::CompiledLevel compiled, const QString& path, const QByteArray& fingerprint);
  /// Returns the warnings. After a failure the open level is as it was.
  tl::expected<io::Failures, io::Failures> open(CompiledFile file);
  tl::expected<io::Failures, io::Failures> open(const QString& path) { return open(readAndCompile(path)); }
  /// If the level has changed since, it is serialized again.
  Result<> save(const SerializedLevel& output);
  Result<> save(const QString& path);

  enum class FileState { same, changed, missing };
  /// Reads the file to find out. A level without one counts as the same; one whose file is missing, as modified.
  FileState lookAtFile();
  /// Takes the file, which must have been readable, as one undo step.
  void reload(const FileContents& source, const std::function<void()>& onReloaded,
              const std::function<void()>& onCancel);
  /// Keeps the open level in spite of the file's changes, and so has something to save.
  void keepOverFile();

 signals:
  void saved();
  /// The path changed, or whether there is something to save.
  void fileStateChanged();

 private:
  Document& document_;
  QString path_;
  QByteArray fingerprint_;
  bool isFileMissing_ = false;
};

}  // namespace limen::inline document
