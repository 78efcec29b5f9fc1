// Checks for models and textures that failed to load, fully or in part. Each file is reported once, at its first use.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_binding.h"

namespace limen::checks {
namespace {

/// Removes every use of the file. A mesh becomes its placeholder box.
Fix removeAssetFix(const PathUse& broken) {
  const bool isModel = broken.property->assetKind == AssetKind::model;
  return {isModel ? "Replace with a Box" : "Remove the Texture",
          [isModel, asset = broken.property->getAsset(*broken.entry)](Level& level) {
            const Level before = level;
            for (const PathUse& use : pathsIn(before)) {
              if (use.property->getAsset(*use.entry) != asset || use.ref.kind == Kind::entityType) continue;
              editEntry(level, use.ref, [&](Entry& entry) {
                if (isModel) {
                  auto& object = static_cast<Object&>(entry);
                  const Aabb box = meshBoundsOf(object);
                  object.position = roundNoise(transformPoint(poseOf(object), box.centre()));
                  object.edit().size = glm::max(roundNoise(box.size()), kFlushTolerance);
                  object.edit().shape = Shape::box;
                }
                use.property->set(entry, std::string());
                use.property->setAsset(entry, nullptr);
              });
            }
          }};
}

}  // namespace

void checkAssets(const Level& level, Problems& problems) {
  std::set<const Asset*> reported;
  for (const PathUse& use : pathsIn(level)) {
    const SharedAsset asset = use.property->getAsset(*use.entry);
    if (!asset || !reported.insert(asset.get()).second) continue;
    const char* what = use.property->assetKind == AssetKind::model ? " names the model " : " names the texture ";
    // The path is not shortened, since paths often differ only at the end.
    const std::string prefix = nameOf(use.ref.kind) + (" " + inQuotes(use.entry->id)) + what + "'" +
                               toSingleLine(use.path, 4096) + "', which ";
    for (const std::string& error : asset->errors) {
      problems.push_back({Severity::warning, asset->isMissing ? "missing-asset" : "broken-asset", use.ref,
                          use.entry->id, prefix + error,
                          asset->model || use.ref.kind == Kind::entityType ? Fix() : removeAssetFix(use)});
    }
    if (asset->ignoredFeatures.empty()) continue;
    std::string names;
    for (const std::string& name : asset->ignoredFeatures) names += (names.empty() ? "" : ", ") + name;
    problems.push_back({Severity::warning, "partial-asset", use.ref, use.entry->id,
                        prefix + names.insert(0, "has parts that Limen leaves out: ")});
  }
}

}  // namespace limen::checks
