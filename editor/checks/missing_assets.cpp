// Models and pictures that did not load, or not whole. Each file is told of once, at its first use.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_binding.h"

namespace limen::checks {
namespace {

/// Wherever the level names that file. A mesh becomes the box that stands in for it.
Fix doingWithout(const PathUse& faulty) {
  const bool isModel = faulty.property->assetKind == AssetKind::model;
  return {isModel ? "Replace with a Box" : "Remove the Picture",
          [isModel, asset = faulty.property->loaded(*faulty.entry)](Level& level) {
            const Level before = level;
            for (const PathUse& use : pathsIn(before)) {
              if (use.property->loaded(*use.entry) != asset) continue;
              editEntry(level, use.ref, [&](Entry& entry) {
                if (isModel) {
                  auto& object = static_cast<Object&>(entry);
                  const Aabb box = meshBoundsOf(object);
                  object.position = tidy(transformPoint(poseOf(object), box.centre()));
                  object.size = glm::max(tidy(box.size()), kFlushTolerance);
                  object.shape = Shape::box;
                }
                use.property->set(entry, std::string());
                use.property->setLoaded(entry, nullptr);
              });
            }
          }};
}

}  // namespace

void checkAssets(const Level& level, Problems& problems) {
  std::set<const Asset*> told;
  for (const PathUse& use : pathsIn(level)) {
    const SharedAsset asset = use.property->loaded(*use.entry);
    if (!asset || !told.insert(asset.get()).second) continue;
    const char* what = use.property->assetKind == AssetKind::model ? " names the model " : " names the picture ";
    // Whole, since what tells one path from the next is its end.
    const std::string start =
        nameOf(use.ref.kind) + (" " + inQuotes(use.entry->id)) + what + "'" + onOneLine(use.path, 4096) + "', which ";
    for (const std::string& fault : asset->faults) {
      problems.push_back({Severity::warning, asset->isMissing ? "missing-asset" : "broken-asset", use.ref,
                          use.entry->id, start + fault, asset->model ? Fix() : doingWithout(use)});
    }
    if (asset->omissions.empty()) continue;
    std::string names;
    for (const std::string& name : asset->omissions) names += (names.empty() ? "" : ", ") + name;
    problems.push_back({Severity::warning, "partial-asset", use.ref, use.entry->id,
                        start + "has parts that Limen leaves out: " + names});
  }
}

}  // namespace limen::checks
