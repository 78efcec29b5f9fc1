#include "editor/ui/state/prefab_placement.h"

#include <QDir>
#include <QSettings>

#include "editor/edits/prefabs/prefab_edits.h"

namespace limen::ui {

QString PrefabChoice::name() const {
  return file.isEmpty() ? QString::fromStdString(id) : QFileInfo(file).completeBaseName();
}

QString PrefabChoice::key() const { return file.isEmpty() ? "level:" + QString::fromStdString(id) : "file:" + file; }

PrefabChoice PrefabChoice::fromKey(const QString& key) {
  const QString rest = key.section(':', 1);
  return key.startsWith("file:") ? PrefabChoice{{}, rest} : PrefabChoice{rest.toStdString()};
}

QString prefabFolderOf(Document& document) {
  const QString& level = document.file().path();
  const QFileInfo folder(QFileInfo(level).dir(), "prefabs");
  return !level.isEmpty() && folder.isDir() ? folder.absoluteFilePath() : QString();
}

std::vector<PrefabChoice> prefabChoicesOf(Document& document) {
  std::vector<PrefabChoice> choices;
  std::set<QString> listed{QFileInfo(document.file().path()).canonicalFilePath(), ""};
  for (const Prefab* prefab : document.level().prefabs.inOrder()) {
    if (prefab->owner.empty()) choices.push_back({prefab->id});
    if (prefab->owner.empty() && !prefab->file.empty())
      listed.insert(QFileInfo(document.file().assetFolder() / prefab->file).canonicalFilePath());
  }
  QStringList paths = QSettings().value(kRecentPrefabsKey).toStringList();
  if (const QString folder = prefabFolderOf(document); !folder.isEmpty()) {
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.yaml", "*.yml", "*.json"}, QDir::Files))
      paths << file.absoluteFilePath();
  }
  for (const QString& path : std::as_const(paths)) {
    if (listed.insert(QFileInfo(path).canonicalFilePath()).second) choices.push_back({{}, path});
  }
  std::ranges::stable_sort(choices, {}, [](const PrefabChoice& choice) {
    return std::pair(!choice.file.isEmpty(), choice.name().toLower());
  });
  return choices;
}

Result<Id> usePrefab(Document& document, Level& level, const PrefabChoice& choice) {
  return choice.file.isEmpty() ? choice.id
                               : linkPrefabFile(level, choice.file.toStdString(), document.file().pathOrigin());
}

Result<> placePrefab(Document& document, Draft& draft, const PrefabChoice& choice, const SurfaceTarget& surface) {
  return usePrefab(document, draft.level, choice).and_then([&](const Id& prefab) {
    return placeInstance(draft, prefab, surface, [&](const Level& level) { return document.bindAssets(level); });
  });
}

}  // namespace limen::ui
