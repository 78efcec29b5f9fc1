#include "tests/support/export_folder.h"

#include <QJsonDocument>

#include "editor/edits/templates/templates.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"
#include "tests/support/suite.h"

namespace limen::test {

Level loadTestLevel(const std::string& name) {
  const std::filesystem::path file = sourcePath("samples/" + (name.ends_with(".yaml") ? name : "unsaved.yaml"));
  if (const Template* found = findTemplate(name)) return withAssetsLoaded(found->make(kDefaultLoopRooms), file);
  const auto parsed = name.ends_with(".yaml") ? loadLevel(file) : readLevel(name, "a.yaml");
  if (!parsed) throw std::runtime_error(describe(parsed.error().front()));
  return withAssetsLoaded(parsed->level, file);
}

std::string hostileLevel() {
  return R"(limen: 1
name: '</script><b>a"b\ @LEVEL@ ../x'
properties: {"</script>": 'a"b'}
spawn: {space: ../x, position: [0, 0, 4]}
materials:
  'a"b': {color: "#ff0000"}
  glass-alpha: {color: "#00ff00"}
spaces:
  ../x:
    objects:
      front_wheel: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: glass-alpha}
      shed-noimp: {shape: box, position: [0, 1.5, -1], size: [3, 3, 2], material: 'a"b'}
      spawn: {shape: box, position: [4, 0.5, 0], size: [1, 1, 1], body: {}}
    portals:
      </script>: {position: [0, 1.25, 0], size: [2, 2.5], link: 'a"b', properties: {key: '<!--'}}
  .._x:
    objects:
      walls-colonly: {shape: room, position: [0, 2, 0], size: [12, 4, 8]}
    portals:
      'a"b': {position: [6, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: </script>}
)";
}

std::filesystem::path ExportFolder::operator/(const std::string& name) const {
  return std::filesystem::path(folder_.path().toStdString()) / name;
}

Result<ExportReport> ExportFolder::tryExport(const Level& level, const std::string& name, bool cutsHoles) const {
  const ExportFormat* format = formatOf(name);
  return exportLevel(level, {format ? format->name : "godot", *this / name, "level", cutsHoles, *this / "level.yaml"});
}

QString ExportFolder::exportTo(const Level& level, const std::string& name, bool cutsHoles) const {
  const Result<ExportReport> report = tryExport(level, name, cutsHoles);
  if (!report) throw std::runtime_error(describe(report.error()));
  QString lines;
  for (const std::string& note : report->notes) lines += QString::fromStdString(note) + '\n';
  return lines;
}

std::string ExportFolder::read(const std::string& name) const { return readFile(*this / name).value(); }

QJsonObject ExportFolder::json(const std::string& name) const {
  return QJsonDocument::fromJson(QByteArray::fromStdString(read(name))).object();
}

void ExportFolder::write(const std::string& name, const std::string& bytes) const {
  create_directories((*this / name).parent_path());
  if (!writeFile(*this / name, bytes)) throw std::runtime_error("cannot write " + name);
}

std::map<std::string, std::string> ExportFolder::contents() const {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*this / "")) {
    files[relative(entry.path(), *this / "").string()] = entry.is_directory() ? "" : readFile(entry.path()).value();
  }
  return files;
}

glm::dvec3 vectorOf(const QJsonValue& list) {
  return {list[0].toDouble(NAN), list[1].toDouble(NAN), list[2].toDouble(NAN)};
}

QJsonObject entryWithId(const QJsonValue& list, const QString& id) {
  for (const QJsonValue entry : list.toArray()) {
    if (entry["id"] == id || entry["extras"]["id"] == id) return entry.toObject();
  }
  throw std::runtime_error("nothing has the id " + id.toStdString());
}

}  // namespace limen::test
