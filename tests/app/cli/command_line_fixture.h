// Runs the real executable without a display, as a script would.
#pragma once

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <optional>
#include <source_location>

#include "editor/io/file_io.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

/// A base for test classes, which call resetFolder() before each test.
class CommandLineFixture {
 protected:
  struct RunResult {
    int status = -1;  ///< stays -1 after a crash or a timeout
    QString output;
    QString errors;

    QJsonObject json() const { return QJsonDocument::fromJson(output.toUtf8()).object(); }
  };

  /// Makes a new temporary folder, with a level and a script that walks through its door.
  void resetFolder() {
    folder_.emplace();
    addedEnvironment_.clear();
    write("shed.yaml", kShedLevel);
    write("walk.yaml", "- {walk: [0, 1], seconds: 1.5}\n- {turn: 180}\n- {seconds: 0.5}\n");
  }

  /// Runs in the test's folder. Standard output goes to `outputFile` if one is given.
  RunResult run(const QString& arguments, const QString& outputFile = {}) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    environment.insert(addedEnvironment_);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder_->path());
    process.setStandardOutputFile(outputFile);
    process.start(QCoreApplication::applicationDirPath() + "/limen", QProcess::splitCommand(arguments));
    if (!process.waitForFinished(120000) || process.exitStatus() != QProcess::NormalExit) return {};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
  }

  /// Fails the test, at the caller's line, unless the program exits with `status`.
  RunResult runExpecting(int status, const QString& arguments,
                         std::source_location caller = std::source_location::current()) const {
    RunResult result = run(arguments);
    QTest::qCompare(result.status, status, qPrintable(arguments), "status", caller.file_name(), caller.line());
    return result;
  }

  void write(const QString& name, const QString& text) const {
    QVERIFY(writeFile(folder_->filePath(name).toStdString(), text.toStdString()));
  }

  QString read(const QString& name) const {
    return QString::fromStdString(readFile(folder_->filePath(name).toStdString()).value_or("(no such file)"));
  }

  void writeShedWith(const QString& before, const QString& after) const {
    QVERIFY(QString(kShedLevel).contains(before));
    write("shed.yaml", QString(kShedLevel).replace(before, after));
  }

  std::optional<QTemporaryDir> folder_;
  QProcessEnvironment addedEnvironment_;
};

}  // namespace limen::test
