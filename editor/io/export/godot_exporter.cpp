// A Godot 4 project: the level as a GLB, a scene that plays it, and the add-on in resources/godot/.
#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonDocument>
#include <QJsonObject>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/export/exporters.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

/// Holds a fingerprint of each file as an export left it. Any other file in the project is its user's.
constexpr const char* kLedger = ".limen-export.json";

/// The ledger's key for the level that each name in levels/ belongs to.
constexpr const char* kSourcesKey = "sources";

QString fingerprintOf(const std::string& bytes) {
  return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex();
}

class Project {
 public:
  explicit Project(std::filesystem::path folder)
      : folder_(std::move(folder)),
        ledger_(QJsonDocument::fromJson(QByteArray::fromStdString(readFile(folder_ / kLedger).value_or(""))).object()) {
  }

  /// The name under which a level's files go: `stem`, or a numbered one where that belongs to another level.
  std::string claimName(const std::string& stem, const ExportRequest& request) {
    const QString source = QString::fromStdString(
        request.unsavedId.empty() ? pathFrom(assetFolderOf(folder_ / kLedger),
                                             assetFolderOf(request.levelFile) / request.levelFile.filename())
                                  : request.unsavedId);
    QJsonObject sources = ledger_.value(kSourcesKey).toObject();
    const auto nameNumbered = [&](int number) { return number == 1 ? stem : stem + '-' + std::to_string(number); };
    // Some file systems ignore letter case.
    const auto keyNumbered = [&](int number) { return QString::fromStdString(nameNumbered(number)).toCaseFolded(); };
    const auto firstThat = [&](const std::function<bool(const QString& owner)>& accepts) {
      int number = 1;
      while (sources.contains(keyNumbered(number)) && !accepts(sources.value(keyNumbered(number)).toString())) ++number;
      return number;
    };
    int number = firstThat([&](const QString& owner) { return owner == source; });
    if (!sources.contains(keyNumbered(number))) {
      // If just one level of this file name is no longer where it was, it is taken to be this one, moved.
      const auto hasMoved = [&](const QString& owner) {
        const std::filesystem::path old = owner.toStdString();
        return request.unsavedId.empty() && old.filename() == request.levelFile.filename() && !has(old.string());
      };
      int moved = 0;
      for (const QJsonValue owner : std::as_const(sources)) moved += hasMoved(owner.toString()) ? 1 : 0;
      number = firstThat([&](const QString& owner) { return moved == 1 && hasMoved(owner); });
    }
    sources[keyNumbered(number)] = source;
    ledger_[kSourcesKey] = sources;
    if (number > 1)
      note("Another level is called " + stem + " in this project, so this one is " + nameNumbered(number) + '.');
    return nameNumbered(number);
  }

  /// For what Godot and the user go on to change. Returns whether it was not there yet.
  bool start(const std::string& name, std::string bytes) {
    if (has(name)) return false;
    output_.files.emplace_back(folder_ / name, std::move(bytes));
    return true;
  }

  /// Returns false, and leaves the file, if it is the user's.
  bool renew(const std::string& name, std::string bytes) {
    const QString key = QString::fromStdString(name);
    const QString fingerprint = fingerprintOf(bytes);
    const QString present = readFile(folder_ / name, std::size_t{1} << 32).map(fingerprintOf).value_or("");
    if (present != fingerprint && has(name) && present != ledger_.value(key).toString()) return false;
    ledger_[key] = fingerprint;
    if (present != fingerprint) output_.files.emplace_back(folder_ / name, std::move(bytes));
    return true;
  }

  void note(std::string note) { output_.notes.push_back(std::move(note)); }

  ExportFiles finish() {
    output_.files.emplace_back(folder_ / kLedger, QJsonDocument(ledger_).toJson().toStdString());
    return std::move(output_);
  }

 private:
  bool has(const std::string& name) const {
    std::error_code error;
    return exists(symlink_status(folder_ / name, error));
  }

  std::filesystem::path folder_;
  QJsonObject ledger_;
  ExportFiles output_;
};

void addAddOn(Project& project) {
  QStringList names;
  for (QDirIterator file(":/godot/addons", QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
    names << QDir(":/godot").relativeFilePath(file.next());
  }
  names.sort();
  for (const QString& entry : names) {
    const std::string name = entry.toStdString();
    if (project.renew(name, readFile(":/godot/" + name).value())) continue;
    project.note(name + " has changes of your own, so it was kept. Delete it to get Limen's.");
  }
}

}  // namespace

Result<ExportFiles> asGodotProject(const ExportScene& bundle, const ExportRequest& request) {
  const std::filesystem::path& folder = request.destination;
  Result<std::string> glb = gltfBytes(bundle, true);
  if (!glb) return tl::unexpected(glb.error());
  Project project(folder);
  const std::string level = "levels/" + project.claimName(bundle.stem, request);
  if (!project.renew(level + ".glb", std::move(*glb))) {
    return tl::unexpected(
        Failure{"this file is not as an export left it, so it will not be replaced; move it away first",
                (folder / (level + ".glb")).string()});
  }
  addAddOn(project);

  const std::string& name = bundle.level.settings.name;
  QString title = QString::fromStdString(name.empty() ? bundle.stem : name).simplified();
  title.replace('\\', "\\\\").replace('"', "\\\"");
  const auto form = [&](const std::string& file) {
    return filledIn(readFile(":/godot/" + file).value(), {{"LEVEL", level}, {"TITLE", title.toStdString()}});
  };
  project.start(level + ".glb.import", form("level.glb.import.in"));
  const bool isNewScene = project.start(level + ".tscn", form("level.tscn.in"));
  if (!project.start("project.godot", form("project.godot.in")) && isNewScene) {
    project.note("The project's settings were kept. To play this level, open " + level + ".tscn and press F6.");
  }
  return project.finish();
}

}  // namespace limen::io
