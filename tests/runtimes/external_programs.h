// Runs the programs that exports are tried in.
#pragma once

#include "tests/support/export_folder.h"

namespace limen::test {

struct Printed {
  QByteArray results;
  QString messages;
};

/// Throws, which fails the test with what it printed, unless it ends well.
Printed runProgram(const QString& program, const QStringList& arguments);

/// A file beside this one.
QString runtimeFile(const std::string& name);

/// A level that was exported to Godot or to the web, and is driven by drive.gd or drive.js.
class Exported {
 public:
  /// `level` is as for levelNamed(), and `runtime` is "godot" or "web".
  Exported(const std::string& level, QString runtime);

  /// Returns a result for each job. Throws if the runtime complains of anything.
  QJsonArray run(const QJsonArray& jobs) const;
  /// `limen COMMAND LEVEL OPTIONS`. Returns its results.
  QJsonObject limen(const QString& command, const QStringList& options) const;
  QString pathOf(const std::string& name) const { return (folder_ / name).c_str(); }
  const ExportFolder& folder() const { return folder_; }

 private:
  ExportFolder folder_;
  QString runtime_;
  QString levelFile_;
};

/// In the project. Throws if Godot reports an error.
void runGodot(const QString& project, const QStringList& arguments);

}  // namespace limen::test
