// Places the prefabs that the Prefabs dock and the Add menu offer.
#pragma once

#include <QStringList>

#include "editor/document/document.h"
#include "editor/edits/transform/surface_placement.h"

namespace limen::ui {

/// A prefab of the level, or else a file that the level does not use yet.
struct PrefabChoice {
  Id id;
  QString file;

  QString name() const;
  /// For a tile or a drag.
  QString key() const;
  static PrefabChoice fromKey(const QString& key);
};

/// The level's prefabs, then the files in the `prefabs` folder beside it and those that were used lately, by name.
std::vector<PrefabChoice> prefabChoicesOf(Document& document);

/// Empty unless the level has a file with a `prefabs` folder beside it.
QString prefabFolderOf(Document& document);
inline constexpr const char* kRecentPrefabsKey = "prefabs/known";

/// Returns its id in `level`, to which a file is added first.
Result<Id> usePrefab(Document& document, Level& level, const PrefabChoice& choice);
Result<> placePrefab(Document& document, Draft& draft, const PrefabChoice& choice, const SurfaceTarget& surface);

}  // namespace limen::ui
