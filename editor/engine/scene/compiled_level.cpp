#include "editor/engine/scene/compiled_level.h"

namespace limen::scene {

CompiledLevel::CompiledLevel(const Level& level, const std::stop_token& stop)
    : scene(geometry, {.showHidden = false, .showEntities = true}) {
  update(level, stop);
}

void CompiledLevel::update(const Level& level, const std::stop_token& stop) {
  const Changes changes = geometry.update(level);
  if (changes.empty()) return;
  // Evaluate CSG for hidden objects too, or showing them would be unexpectedly slow.
  for (const Ref& ref : changes) {
    const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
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

bool CompiledLevel::isSlowToUpdate(const Level& level) const {
  constexpr std::size_t kSlowPolygonCount = 10000;
  return scene.withDependants(changesBetween(geometry.level(), level), geometry.level(), level).size() >
             kSlowEntryCount ||
         geometry.estimateCsgPolygons(level, kSlowPolygonCount) > kSlowPolygonCount;
}

}  // namespace limen::scene
