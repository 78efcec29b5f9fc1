#include "editor/edits/selection.h"

#include <set>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {

bool exists(const Level& level, const Ref& ref) {
  return ref == spawnRef() ? level.settings.spawn.has_value() : findEntry(level, ref) != nullptr;
}

Selection withContents(const Level& level, const Selection& selection) {
  std::set<Ref> containers;
  std::ranges::copy_if(selection, std::inserter(containers, containers.end()),
                       [](const Ref& ref) { return ref.kind == Kind::space || ref.kind == Kind::group; });
  Selection all = selection;
  const auto collect = [&](const auto& entry) {
    const auto isSelected = [&](const Group* group) { return containers.contains(refOf(*group)); };
    if (containers.contains({Kind::space, entry.space}) ||
        std::ranges::any_of(ancestorGroups(level, entry), isSelected))
      all.push_back(refOf(entry));
  };
  if (!containers.empty()) forEachSpaceEntryTable([&](auto table) { (level.*table).forEach(collect); });
  std::vector<std::tuple<Kind, std::int64_t, std::string_view>> ranked;
  for (const Ref& ref : all) {
    std::optional<std::int64_t> rank;  // none for a kind that has no table
    visitTable(level, ref.kind, [&](const auto& table) { rank = table.rank(ref.key); });
    if (rank ? *rank >= 0 : exists(level, ref)) ranked.emplace_back(ref.kind, rank.value_or(0), ref.key);
  }
  std::ranges::sort(ranked);
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  Selection ordered;
  ordered.reserve(ranked.size());
  for (const auto& [kind, rank, key] : ranked) ordered.push_back({kind, Id(key)});
  return ordered;
}

Selection ofKind(const Selection& selection, Kind kind) {
  Selection matching;
  std::ranges::copy_if(selection, std::back_inserter(matching), [kind](const Ref& ref) { return ref.kind == kind; });
  return matching;
}

bool isLocked(const Level& level, const Ref& ref) {
  const SpaceEntry* entry = findSpaceEntry(level, ref);
  return entry && isLocked(level, *entry);
}

Id spaceOf(const Level& level, const Ref& ref) {
  if (ref == spawnRef()) return spawnOf(level).space;
  if (ref.kind == Kind::space) return ref.key;
  const SpaceEntry* entry = findSpaceEntry(level, ref);
  return entry ? entry->space : Id();
}

Aabb boundsOf(const Level& level, const Ref& ref) {
  Aabb bounds;
  if (ref.kind == Kind::object) {
    bounds = boundsOf(*level.objects.find(ref.key));
  } else if (ref.kind == Kind::portal) {
    for (const glm::dvec3& vertex : openingOf(*level.portals.find(ref.key)).vertices) bounds.include(vertex);
  } else if (ref.kind == Kind::volume) {
    const Volume& volume = *level.volumes.find(ref.key);
    bounds = transformed(Aabb{-volume.size / 2.0, volume.size / 2.0}, poseOf(volume));
  } else if (ref.kind == Kind::entity) {
    const Entity& entity = *level.entities.find(ref.key);
    bounds = transformed(localBoundsOf(level, entity), poseOf(entity));
  } else if (const PlacedEntry* placed = findPlaced(level, ref)) {
    bounds.include(placed->position);
  } else if (ref == spawnRef()) {
    const Spawn spawn = spawnOf(level);
    bounds.include(spawn.position);
    bounds.include(spawn.position + upOf(level, spawn.space) * level.settings.player.height);
  }
  return bounds;
}

Aabb boundsOf(const Level& level, const Selection& selection, const Id& space) {
  Aabb bounds;
  for (const Ref& ref : withContents(level, selection)) {
    if (spaceOf(level, ref) == space) bounds.include(boundsOf(level, ref));
  }
  return bounds;
}

}  // namespace limen::inline edits
