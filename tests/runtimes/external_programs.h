// Runs the external programs that exports are tested in.
#pragma once

#include "tests/support/export_folder.h"

namespace limen::test {

struct ProgramOutput {
  QByteArray output;
  QString errors;
};

/// Unless the program exits with 0, throws its output, which fails the test.
ProgramOutput runProgram(const QString& program, const QStringList& arguments);

/// The path of a file in tests/runtimes/.
QString runtimeFile(const std::string& name);

/// As a job takes it.
QJsonArray scriptAsJson(const Script& script);

/// A level that was exported to Godot or to the web, and is driven by drive.gd or drive.js.
class ExportedLevel {
 public:
  /// `level` is as for loadTestLevel(), and `runtime` is "godot" or "web".
  ExportedLevel(const std::string& level, QString runtime);

  /// Adds levels to a Godot project, as the scenes `levels/0.tscn` and on.
  void addLevels(const std::vector<std::string>& texts) const;
  /// Returns a result for each job. Throws if the runtime reports an error. `variant` is a browser or one of Godot's
  /// rendering methods; the defaults are Chromium and Compatibility.
  QJsonArray run(const QJsonArray& jobs, const QString& variant = {}) const;
  /// Runs `limen SUBCOMMAND LEVEL OPTIONS`, and returns the JSON that it prints.
  QJsonObject runSubcommand(const QString& command, const QStringList& options) const;
  QString pathOf(const std::string& name) const { return (folder_ / name).c_str(); }
  const ExportFolder& folder() const { return folder_; }

 private:
  ExportFolder folder_;
  QString runtime_;
  QString levelFile_;
};

/// Runs Godot on the project. Throws if it reports an error.
void runGodot(const QString& project, const QStringList& arguments);

}  // namespace limen::test
