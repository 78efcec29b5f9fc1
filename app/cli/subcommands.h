// The subcommands, and what they share: exit statuses, option parsing and reading a level.
#pragma once

#include <QCommandLineParser>
#include <optional>

#include "editor/engine/scene/bake.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {

enum ExitStatus { kSuccess = 0, kFailure = 1, kUsageError = 2 };

/// Each takes the program's arguments from the subcommand's name on.
int runCheck(const QStringList& arguments);
int runNew(const QStringList& arguments);
int runFormat(const QStringList& arguments);
int runRender(const QStringList& arguments);
int runBake(const QStringList& arguments);
int runPlay(const QStringList& arguments);
int runTest(const QStringList& arguments);
int runImport(const QStringList& arguments);
int runExport(const QStringList& arguments);
int runSchema(const QStringList& arguments);

/// Takes all the arguments, and needs a QApplication.
int runEditor(const QStringList& arguments);

/// Runs the subcommand that the arguments name, or the editor.
int runLimen(int argc, char** argv);

/// One subcommand's arguments: its options, `--help`, and the level's path.
class CommandLine {
 public:
  enum class LevelCount { none, one, several, map };

  CommandLine(const QString& summary, const QList<QCommandLineOption>& options, LevelCount levels = LevelCount::one);

  /// Returns an exit status if the subcommand should stop: `--help` was given, or the usage is wrong.
  std::optional<int> parse(const QStringList& arguments);

  bool has(const QString& option) const { return parser_.isSet(option); }
  QString value(const QString& option) const { return parser_.value(option); }
  std::string stdValue(const QString& option) const { return value(option).toStdString(); }
  std::string levelPath() const { return levelPaths().first().toStdString(); }
  QStringList levelPaths() const { return parser_.positionalArguments(); }

  QStringList values(const QString& option) const { return parser_.values(option); }

  /// Prints the cause and where to find help. Returns kUsageError.
  int usageError(const std::string& cause) const;

  /// Reads the level at `path`, and prints its errors or warnings.
  std::optional<Level> load(const std::string& path);
  /// Also loads its models and textures. Assets that fail to load are printed as warnings.
  std::optional<Level> loadWithAssets(const std::string& path);
  /// What is not stale of the baked light beside the level; null if it has none. Prints a warning if any is unusable.
  scene::SharedBake loadBake(const Level& level) const;

  /// The source map of the level that was loaded last.
  const io::SourceMap& sourceMap() const { return sourceMap_; }

  /// `--space`, `--position` and `--rotation`, for subcommands that take a start pose.
  static QList<QCommandLineOption> startOptions(const QString& subject);

  /// The spawn, overridden by the start options. On failure, prints the cause and returns the exit status.
  tl::expected<Spawn, int> startPose(const Level& level) const;
  /// `--units-per-metre`, for Quake maps.
  static QCommandLineOption unitsOption();
  /// Fails as startPose() does.
  tl::expected<double, int> unitsPerMetre() const;
  /// The walk that `--walk` names. Fails as startPose() does.
  tl::expected<const Walk*, int> walk(const Level& level) const;

 private:
  QCommandLineParser parser_;
  QList<QCommandLineOption> options_;
  QString name_;
  LevelCount levels_;
  io::SourceMap sourceMap_;
};

/// Prints the failure to standard error. Returns kFailure.
int printFailure(const Failure& failure);

}  // namespace limen::app
