// The real program, run without a display as a script would run it.
#pragma once

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <optional>

#include "editor/io/file_io.h"
#include "tests/support/levels.h"

namespace limen::test {

/// A base for suites, which call startAfresh() before each test.
class CommandLineFixture {
 protected:
  struct Outcome {
    int status = -1;  ///< stays so after a crash or a hang
    QString results;
    QString messages;

    QJsonObject json() const { return QJsonDocument::fromJson(results.toUtf8()).object(); }
  };

  /// In a new folder, with a level and a script that walks through its door.
  void startAfresh() {
    folder_.emplace();
    write("shed.yaml", kShedLevel);
    write("walk.yaml", "- {walk: [0, 1], seconds: 1.5}\n- {turn: 180}\n- {seconds: 0.5}\n");
  }

  /// Runs in the test's folder. Standard output goes to `resultsFile` where one is named.
  Outcome run(const QString& arguments, const QString& resultsFile = {}) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder_->path());
    process.setStandardOutputFile(resultsFile);
    process.start(QCoreApplication::applicationDirPath() + "/limen", QProcess::splitCommand(arguments));
    if (!process.waitForFinished(120000) || process.exitStatus() != QProcess::NormalExit) return {};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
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
};

}  // namespace limen::test
