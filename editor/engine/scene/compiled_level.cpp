#include "editor/engine/scene/compiled_level.h"

namespace limen::scene {

CompiledLevel::CompiledLevel(const Level& level, const std::stop_token& stop)
    : scene(geometry, {.showHidden = false, .showEntities = true}) {
  update(level, stop);
}

void CompiledLevel::updateScene(const Changes& changes, const std::stop_token& stop) {
  if (changes.empty()) return;
  // Evaluate CSG for hidden objects too, or showing them would be unexpectedly slow.
  for (const Ref& ref : changes) {
    const Object* object = ref.kind == Kind::object ? geometry.level().objects.find(ref.key) : nullptr;
    if (object && canBeCut(*object)) geometry.csgOf(*object, stop);
    if (stop.stop_requested()) return;
  }
  scene.update(geometry, changes);
}

Changes CompiledLevel::setLinkOverrides(LinkOverrides links) {
  LinkOverrides changed;
  std::ranges::set_symmetric_difference(links, geometry.linkOverrides(), std::inserter(changed, changed.end()));
  geometry.setLinkOverrides(std::move(links));
  Changes changes;
  for (const auto& [portal, exit] : changed) {
    if (geometry.level().portals.contains(portal)) changes.push_back({Kind::portal, portal});
  }
  if (!changes.empty()) scene.update(geometry, changes);
  return changes;
}

bool CompiledLevel::isSlowToUpdate(const LevelDiff& diff) const {
  constexpr std::size_t kSlowPolygonCount = 10000;
  const Changes dependants = scene.dependantsOf(diff.changes(), diff.before(), diff.after());
  return diff.changes().size() + dependants.size() > kSlowEntryCount ||
         geometry.estimateCsgPolygons(diff, kSlowPolygonCount) > kSlowPolygonCount;
}

}  // namespace limen::scene
