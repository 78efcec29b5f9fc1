#include "tests/runtimes/external_programs.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>

#include "editor/io/yaml/level_file.h"
#include "tests/support/suite.h"

namespace limen::test {

ProgramOutput runProgram(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  const bool ended = process.waitForFinished(240000) && process.exitStatus() == QProcess::NormalExit;
  ProgramOutput result{process.readAllStandardOutput(), process.readAllStandardError()};
  if (ended && process.exitCode() == 0) return result;
  throw std::runtime_error((program + " failed: " + result.errors + result.output.right(2000)).toStdString());
}

QString runtimeFile(const std::string& name) { return sourcePath("tests/runtimes/" + name).c_str(); }

void runGodot(const QString& project, const QStringList& arguments) {
  const ProgramOutput result =
      runProgram(runtimeFile("godot"), QStringList{"--audio-driver", "Dummy", "--path", project} + arguments);
  if (result.errors.contains("ERROR")) throw std::runtime_error(result.errors.left(3000).toStdString());
}

QJsonArray scriptAsJson(const Script& script) {
  QJsonArray steps;
  for (const ScriptStep& step : script) {
    QJsonObject json{{"walk", QJsonArray{step.walk.x, step.walk.y}},
                     {"seconds", step.seconds},
                     {"turn", step.turn},
                     {"look", step.look},
                     {"jump", step.jump},
                     {"run", step.run},
                     {"crouch", step.crouch},
                     {"grab", step.grab},
                     {"throw", step.throws}};
    if (step.fire) json["fire"] = *step.fire == GunPortal::blue ? "blue" : "orange";
    steps.append(json);
  }
  return steps;
}

ExportedLevel::ExportedLevel(const std::string& level, QString runtime) : runtime_(std::move(runtime)) {
  levelFile_ = level.ends_with(".yaml") ? sourcePath("samples/" + level).c_str() : pathOf("level.yaml");
  if (!level.ends_with(".yaml")) folder_.write("level.yaml", writeLevel(loadTestLevel(level)));
  runSubcommand("export", {"--format", runtime_, "-o", pathOf(runtime_ == "web" ? "page.html" : "project")});
  if (runtime_ == "godot") runGodot(pathOf("project"), {"--headless", "--import"});
}

void ExportedLevel::addLevels(const std::vector<std::string>& texts) const {
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::string name = std::to_string(index);
    exportLevel(loadTestLevel(texts[index]), {"godot", folder_ / "project", name, false, folder_ / (name + ".yaml")})
        .value();
  }
  runGodot(pathOf("project"), {"--headless", "--import"});
}

QJsonArray ExportedLevel::run(const QJsonArray& jobs, const QString& variant) const {
  folder_.write("jobs.json", QJsonDocument(jobs).toJson().toStdString());
  const QStringList files{pathOf("jobs.json"), pathOf("results.json")};
  if (runtime_ == "web") {
    runProgram("node", QStringList{runtimeFile("drive.js"), pathOf("page.html")} + files +
                           QStringList{variant.isEmpty() ? "chromium" : variant});
  } else {
    const QString display = jobs[0]["picture"].isString() ? "--windowed" : "--headless";
    runGodot(pathOf("project"),
             QStringList{display, "--rendering-method", variant.isEmpty() ? "gl_compatibility" : variant, "--fixed-fps",
                         "120", "-s", runtimeFile("drive.gd"), "--"} +
                 files);
  }
  return QJsonDocument::fromJson(QByteArray::fromStdString(folder_.read("results.json"))).array();
}

QJsonObject ExportedLevel::runSubcommand(const QString& command, const QStringList& options) const {
  const QString program = QCoreApplication::applicationDirPath() + "/limen";
  return QJsonDocument::fromJson(runProgram(program, QStringList{command, levelFile_} + options).output).object();
}

}  // namespace limen::test
