// A Godot 4 project: the level as a GLB, a scene that plays it, and the add-on in resources/godot/.
#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/safe_names.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

/// Holds the hash of each file as an export wrote it. Any other file in the project belongs to the user.
constexpr const char* kManifest = ".limen-export.json";

/// The manifest's map from each name in levels/ to the level file that it came from.
constexpr const char* kSourcesKey = "sources";

QString sha256Of(const std::string& bytes) {
  return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex();
}

class GodotProject {
 public:
  explicit GodotProject(std::filesystem::path folder) : folder_(std::move(folder)) {
    manifest_ = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(folder_ / kManifest).value_or(""))).object();
  }

  /// The base name for a level's files: `stem`, or a numbered one if that belongs to another level.
  std::string claimName(const std::string& stem, const ExportRequest& request) {
    const QString source = QString::fromStdString(
        request.unsavedId.empty() ? relativeAssetPath(assetFolderOf(folder_ / kManifest),
                                                      assetFolderOf(request.levelFile) / request.levelFile.filename())
                                  : request.unsavedId);
    QJsonObject sources = manifest_.value(kSourcesKey).toObject();
    const auto nameNumbered = [&](int number) { return number == 1 ? stem : stem + '-' + std::to_string(number); };
    // Some file systems ignore case.
    const auto keyNumbered = [&](int number) { return QString::fromStdString(nameNumbered(number)).toCaseFolded(); };
    const auto firstThat = [&](const std::function<bool(const QString& owner)>& accepts) {
      int number = 1;
      while (sources.contains(keyNumbered(number)) && !accepts(sources.value(keyNumbered(number)).toString())) ++number;
      return number;
    };
    int number = firstThat([&](const QString& owner) { return owner == source; });
    if (!sources.contains(keyNumbered(number))) {
      // If exactly one source with this file name no longer exists, assume that it is this level, moved.
      const auto hasMoved = [&](const QString& owner) {
        const std::filesystem::path old = owner.toStdString();
        return request.unsavedId.empty() && old.filename() == request.levelFile.filename() && !has(old.string());
      };
      int moved = 0;
      for (const QJsonValue owner : std::as_const(sources)) moved += hasMoved(owner.toString()) ? 1 : 0;
      number = firstThat([&](const QString& owner) { return moved == 1 && hasMoved(owner); });
    }
    sources[keyNumbered(number)] = source;
    manifest_[kSourcesKey] = sources;
    if (number > 1)
      addNote("Another level is called " + stem + " in this project, so this one is " + nameNumbered(number) + '.');
    return nameNumbered(number);
  }

  /// For files that Godot and the user edit later. Returns whether it was added.
  bool addIfMissing(const std::string& name, std::string bytes) {
    if (has(name)) return false;
    output_.files.emplace_back(folder_ / name, std::move(bytes));
    return true;
  }

  /// Returns false, and keeps the file, if the user made or changed it.
  bool addUnlessEdited(const std::string& name, std::string bytes) {
    const QString key = QString::fromStdString(name);
    const QString hash = sha256Of(bytes);
    const QString existing = readFile(folder_ / name, std::size_t{1} << 32).map(sha256Of).value_or("");
    if (existing != hash && has(name) && existing != manifest_.value(key).toString()) return false;
    manifest_[key] = hash;
    if (existing != hash) output_.files.emplace_back(folder_ / name, std::move(bytes));
    return true;
  }

  void addNote(std::string note) { output_.notes.push_back(std::move(note)); }

  ExportFiles takeFiles() {
    output_.files.emplace_back(folder_ / kManifest, QJsonDocument(manifest_).toJson().toStdString());
    return std::move(output_);
  }

 private:
  bool has(const std::string& name) const {
    std::error_code error;
    return exists(symlink_status(folder_ / name, error));
  }

  std::filesystem::path folder_;
  QJsonObject manifest_;
  ExportFiles output_;
};

/// Where an earlier export put each space. Empty if there is no such file.
SpaceOrigins spaceOriginsIn(const std::filesystem::path& glbFile) {
  // A GLB has a header of 12 bytes, and then the length, the type and the text of its JSON.
  constexpr std::size_t kLengthAt = 12;
  constexpr std::size_t kJsonAt = 20;
  const std::string bytes = readFile(glbFile, std::size_t{1} << 32).value_or("");
  if (bytes.size() < kJsonAt) return {};
  const std::string json = bytes.substr(kJsonAt, qFromLittleEndian<quint32>(&bytes[kLengthAt]));
  const QJsonDocument gltf = QJsonDocument::fromJson(QByteArray::fromStdString(json));
  SpaceOrigins origins;
  for (const QJsonValue node : gltf["nodes"].toArray()) {
    if (node["extras"]["kind"] != "space") continue;
    const QJsonValue at = node["translation"];
    origins[node["extras"]["id"].toString().toStdString()] = {at[0].toDouble(), at[1].toDouble(), at[2].toDouble()};
  }
  return origins;
}

void addAddOn(GodotProject& project) {
  QStringList names;
  for (QDirIterator file(":/godot/addons", QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
    names << QDir(":/godot").relativeFilePath(file.next());
  }
  names.sort();
  for (const QString& entry : names) {
    const std::string name = entry.toStdString();
    if (project.addUnlessEdited(name, readFile(":/godot/" + name).value())) continue;
    project.addNote(name + " has changes of your own, so it was kept. Delete it to get Limen's.");
  }
}

}  // namespace

Result<ExportFiles> exportGodotProject(const Level& source, const ExportRequest& request, const Progress& progress) {
  GodotProject project(request.destination);
  const std::string level = "levels/" + project.claimName(safeName(request.name), request);
  const SpaceOrigins origins = spaceOriginsIn(request.destination / (level + ".glb"));
  const auto sceneProgress = [&](double fraction) { return progress(fraction * kSceneFraction); };
  const Result<ExportScene> scene = buildExportScene(source, request, sceneProgress, origins);
  Result<std::string> glb = scene.and_then([](const ExportScene& built) { return gltfBytes(built, true); });
  if (!glb) return tl::unexpected(glb.error());
  for (const auto& [space, origin] : origins) {
    const glm::dvec3 shift =
        source.spaces.contains(space) ? glm::dvec3(scene->spaceToWorld(space)[3]) - origin : glm::dvec3(0);
    if (shift == glm::dvec3(0)) continue;
    project.addNote("The space " + inQuotes(space) + " has moved by " + numberText(shift.x) + " m along X and " +
                    numberText(shift.z) + " m along Z, because it would overlap another. Move your nodes in it too.");
  }
  if (!project.addUnlessEdited(level + ".glb", std::move(*glb))) {
    return failIn(request.destination / (level + ".glb"),
                  "this file is not as an export left it, so it will not be replaced; move it away first");
  }
  addAddOn(project);

  QString title = QString::fromStdString(scene->title()).simplified();
  title.replace('\\', "\\\\").replace('"', "\\\"");
  const auto fromTemplate = [&](const std::string& file) {
    return fillTemplate(readFile(":/godot/" + file).value(), {{"LEVEL", level}, {"TITLE", title.toStdString()}});
  };
  project.addIfMissing(level + ".glb.import", fromTemplate("level.glb.import.in"));
  const bool isNewScene = project.addIfMissing(level + ".tscn", fromTemplate("level.tscn.in"));
  if (!project.addIfMissing("project.godot", fromTemplate("project.godot.in")) && isNewScene) {
    project.addNote("The project's settings were kept. To play this level, open " + level + ".tscn and press F6.");
  }
  return project.takeFiles();
}

}  // namespace limen::io
