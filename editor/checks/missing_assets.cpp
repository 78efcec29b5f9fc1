// Models and pictures that did not load, or not whole. Each file is told of once, at its first use.
#include "editor/assets/binding.h"
#include "editor/checks/checks.h"

namespace limen {

void checkAssets(const Level& level, Problems& problems) {
  std::set<const Asset*> told;
  for (const PathUse& use : pathsIn(level)) {
    const Loaded& asset = use.property->loaded(*use.entry);
    if (!asset || !told.insert(asset.get()).second) continue;
    const char* what = use.property->assetKind == AssetKind::model ? " names the model " : " names the picture ";
    // Whole, since what tells one path from the next is its end.
    const std::string start =
        nameOf(use.ref.kind) + (" " + inQuotes(use.entry->id)) + what + "'" + onOneLine(use.path, 4096) + "', which ";
    for (const std::string& fault : asset->faults) {
      problems.push_back({Severity::warning, asset->isMissing ? "missing-asset" : "broken-asset", use.ref,
                          use.entry->id, start + fault, use.entry->notes.place});
    }
  }
}

}  // namespace limen
